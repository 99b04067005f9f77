//! Write a Scout plugin: implement one trait and call one macro.
//!
//! | To add | Implement | Export with |
//! | --- | --- | --- |
//! | a kind of file to upload | [`fixture::Fixture`] | [`export_fixture!`] |
//! | a judge of each step | [`rule::Rule`] | [`export_rule!`] |
//! | something else to try after a step | [`probe::Probe`] | [`export_probe!`] |
//! | a tool for agents | [`tool::Tool`] | [`export_tools!`] |
//!
//! A plugin has no clock, files or network, and keeps nothing between calls. What a tool may do
//! beyond computing is in [`host`], where each module needs a grant.
//!
//! The crates in `kits/` hold what the built-in plugins share, and any plugin may use them.

mod call;
mod error;
mod expectation;
pub mod fixture;
pub mod host;
pub mod layout;
pub mod log;
pub mod observation;
pub mod probe;
pub mod rule;
mod schema;
pub mod tool;

#[doc(hidden)]
pub mod bindings;

pub use call::options;
pub use error::{Error, Result};
pub use serde_json::{Value, json};
