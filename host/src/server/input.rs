//! Checks what an agent passes to a tool, before any plugin sees it.

use miette::Diagnostic;
use scout_model::text::{nearest, shorten};
use serde_json::{Map, Value};

use crate::plugins::ToolInfo;

const LARGEST_INPUT: usize = 1 << 20;
const LONGEST_SHOWN_NAME: usize = 80;
const MOST_NAMED_INPUTS: usize = 20;
const DEFAULT_SESSION: &str = "default";

/// Agents bring these from other tools, and they are never taken for a misspelling.
const CUSTOMARY_NAMES: [&str; 7] = [
    "task",
    "session",
    "session_id",
    "ref",
    "index",
    "objective",
    "tab_id",
];

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum InputError {
    #[error("the input is not a JSON object")]
    #[diagnostic(help("pass one, such as {{}}"))]
    NotAnObject,

    #[error("{tool} has no parameter \"{name}\"")]
    #[diagnostic(help("did you mean \"{meant}\"?"))]
    Misspelt {
        tool: String,
        name: String,
        meant: String,
    },

    #[error("the input has {0} bytes, past the limit of 1 MiB")]
    #[diagnostic(help("send less"))]
    TooLarge(usize),

    #[error("`session_id` is not a string")]
    #[diagnostic(help("give the session a name, such as \"admin\""))]
    SessionNotNamed,
}

/// The input as the plugin gets it.
pub fn checked_input(tool: &ToolInfo, input: &Value) -> Result<String, InputError> {
    let fields = input.as_object().ok_or(InputError::NotAnObject)?;
    check_spelling(tool, fields)?;
    // Some clients send null for whatever they leave out.
    let mut given = fields.clone();
    given.retain(|_, value| !value.is_null());
    let text = Value::Object(given).to_string();
    if text.len() > LARGEST_INPUT {
        return Err(InputError::TooLarge(text.len()));
    }
    Ok(text)
}

/// The names in an input that its tool has no use for.
pub fn ignored_inputs(tool: &ToolInfo, input: &Value) -> Vec<String> {
    let takes = |name: &str| tool.schema["properties"].get(name).is_some();
    let is_used = |name: &str| match name {
        "session" | "session_id" => takes("session") || takes("session_id"),
        "ref" | "index" => takes("ref") || takes("index"),
        "objective" => takes("task"),
        // The upload tools take it without listing it.
        "tab_id" => takes("tab_id") || takes("session"),
        _ => takes(name),
    };
    let fields = input.as_object().into_iter().flatten();
    fields
        .filter(|(name, value)| !value.is_null() && !is_used(name))
        .take(MOST_NAMED_INPUTS)
        .map(|(name, _)| shorten(name, LONGEST_SHOWN_NAME))
        .collect()
}

pub fn session_name(input: &Value) -> Result<&str, InputError> {
    let given = [&input["session_id"], &input["session"]]
        .into_iter()
        .find(|name| !name.is_null());
    match given {
        Some(name) => name.as_str().ok_or(InputError::SessionNotNamed),
        None => Ok(DEFAULT_SESSION),
    }
}

/// A misspelt parameter would be ignored, and the tool would do something else than was meant.
fn check_spelling(tool: &ToolInfo, fields: &Map<String, Value>) -> Result<(), InputError> {
    let properties = tool.schema["properties"].as_object().into_iter().flatten();
    let known: Vec<&str> = properties.map(|(name, _)| name.as_str()).collect();
    for name in fields.keys().map(String::as_str) {
        if known.contains(&name) || CUSTOMARY_NAMES.contains(&name) {
            continue;
        }
        if let Some(meant) = nearest(name, known.iter().copied()) {
            return Err(InputError::Misspelt {
                tool: tool.name.clone(),
                name: shorten(name, LONGEST_SHOWN_NAME),
                meant: meant.into(),
            });
        }
    }
    Ok(())
}
