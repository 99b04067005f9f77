//! What every call into a plugin starts with: its options, and the reading of JSON.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::log;

const MOST_SUSPECTS: usize = 30;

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
            "." => match key_at_fault::<T>(json, &cause) {
                Some(key) => Error::new(format!("bad {what} `{key}`: {cause}")),
                None => Error::new(format!("bad {what}: {cause}")),
            },
            path => Error::new(format!("bad {what} `{path}`: {cause}")),
        }
    })
}

/// Serde loses the key of a field in a flattened struct. It is the one without which the error goes.
fn key_at_fault<T: DeserializeOwned>(json: &str, cause: &str) -> Option<String> {
    let fields: Map<String, Value> = serde_json::from_str(json).ok()?;
    let is_at_fault = |key: &&String| {
        let mut rest = fields.clone();
        rest.remove(*key);
        match serde_json::from_str::<T>(&Value::Object(rest).to_string()) {
            Ok(_) => true,
            Err(error) => {
                let other = without_position(&error);
                other != cause && !other.starts_with("missing field")
            }
        }
    };
    fields.keys().take(MOST_SUSPECTS).find(is_at_fault).cloned()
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
        #[serde(flatten)]
        more: More,
    }

    #[derive(Debug, serde::Deserialize)]
    #[allow(dead_code)]
    struct More {
        tab: Option<u32>,
    }

    #[test]
    fn an_error_names_the_key_and_no_position() {
        for (json, expected) in [
            ("{}", "bad input: missing field `count`"),
            (
                r#"{"count": 1, "tab": "1"}"#,
                r#"bad input `tab`: invalid type: string "1", expected u32"#,
            ),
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
