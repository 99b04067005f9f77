//! What every call into a plugin starts with: its options, and the reading of JSON.

use std::cell::RefCell;

use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::log;

thread_local! {
    /// A JSON object, or nothing where the call has no options.
    static OPTIONS: RefCell<String> = const { RefCell::new(String::new()) };
}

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
pub fn options<T: DeserializeOwned>() -> Result<T> {
    OPTIONS.with_borrow(|text| parse("option", if text.is_empty() { "{}" } else { text }))
}

/// Prepares a fresh instance for a call.
pub(crate) fn enter(options: String) {
    std::panic::set_hook(Box::new(|panic| log::panic(&panic.to_string())));
    OPTIONS.set(options);
}

/// An error names the key that is wrong, and calls it a `what`.
pub(crate) fn parse<T: DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
        let cause = without_position(error.inner());
        match error.path().to_string().as_str() {
            "." => Error::new(format!("bad {what}: {cause}")),
            path => Error::new(format!("bad {what} `{path}`: {cause}")),
        }
    })
}

/// A position in JSON that Scout wrote would mean nothing to the reader.
fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&position).unwrap_or(&message).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[allow(dead_code)]
    struct Input {
        count: u8,
    }

    #[test]
    fn an_error_names_the_key_and_no_position() {
        for (json, expected) in [
            ("{}", "bad input: missing field `count`"),
            (
                r#"{"count": -1}"#,
                "bad input `count`: invalid value: integer `-1`, expected u8",
            ),
        ] {
            let error = parse::<Input>("input", json).unwrap_err();
            assert_eq!(error.message(), expected);
        }
    }
}
