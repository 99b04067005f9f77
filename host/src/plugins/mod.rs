//! Loads and runs plugins. No other module builds a wasmtime store.
//!
//! A component's bytes are its [`Code`], which can be asked for its [`Description`]. The
//! [`Registry`] finds a project's components, and admits each as a [`Plugin`]. The [`Judge`] puts
//! steps before those that are rules, and the [`Prober`] before those that are probes. Every call
//! runs in a fresh [`guest`].
//!
//! Nothing here knows a built-in by name, except `v1_0`, for the rules of that version.

pub mod bindings;
pub mod built_in;
mod cache;
mod candidate;
mod code;
pub mod convert;
mod describe;
mod description;
mod engine;
mod error;
pub mod guest;
mod judge;
mod layout;
mod plugin;
mod probe_subject;
mod prober;
pub mod records;
mod registry;
mod rule;
mod schema;
#[cfg(test)]
mod tests;
pub mod toolchain;
mod v1_0;
mod version;

pub use self::candidate::LARGEST_COMPONENT;
pub use self::code::Code;
pub use self::description::{Description, FixtureKind, Offers, ToolInfo};
pub use self::judge::{Judge, Judgement};
pub use self::plugin::Plugin;
pub use self::prober::{Prober, Proposals};
pub use self::registry::Registry;
pub use self::rule::{Extent, Rule};
