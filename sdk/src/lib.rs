//! Write a Scout plugin: implement one trait and call one macro.
//!
//! | To add | Implement | Export with |
//! | --- | --- | --- |
//! | a kind of file to upload | [`fixture::Fixture`] | [`export_fixture!`] |
//! | a judge of each step | [`rule::Rule`] | [`export_rule!`] |
//! | a tool for agents | [`tool::Tool`] | [`export_tools!`] |
//!
//! A plugin has no clock, files or network, and keeps nothing between calls. What a tool may do beyond computing is
//! in [`host`], where each module needs a grant.

mod error;
pub mod fixture;
pub mod host;
pub mod log;
pub mod observation;
pub mod rule;
mod schema;
pub mod tool;

#[doc(hidden)]
pub mod bindings;

pub use error::{Error, Result};
pub use serde_json::{Value, json};

/// The plugin's `options` from the project's config, as your own type.
///
/// ```
/// #[derive(serde::Deserialize)]
/// struct Options {
///     limit: Option<u32>,
/// }
/// assert_eq!(scout_sdk::options::<Options>()?.limit, None);
/// # Ok::<(), scout_sdk::Error>(())
/// ```
pub fn options<T: serde::de::DeserializeOwned>() -> Result<T> {
    OPTIONS.with_borrow(|text| parse("option", if text.is_empty() { "{}" } else { text }))
}

thread_local! {
    static OPTIONS: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) };
}

/// Prepares a fresh instance for a call.
fn enter(options: String) {
    std::panic::set_hook(Box::new(|panic| log::panic(&panic.to_string())));
    OPTIONS.set(options);
}

fn parse<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
        |error| {
            let cause = error.inner().to_string();
            let cause = cause
                .rsplit_once(" at line ")
                .map_or(cause.as_str(), |(cause, _)| cause);
            match error.path().to_string().as_str() {
                "." => Error::new(format!("bad {what}: {cause}")),
                path => Error::new(format!("bad {what} `{path}`: {cause}")),
            }
        },
    )
}
