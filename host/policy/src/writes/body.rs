//! Reads a request's body as named values, whichever way it is encoded.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

/// One value that a request carries.
#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    /// In JSON, the key of the nearest object around it. Empty for a bare argument.
    pub name: String,
    /// For a file, its name.
    pub value: String,
}

pub enum Body {
    Json(Value),
    Parameters(Vec<Parameter>),
    /// Bytes, or text in no form that Scout knows.
    Opaque,
}

impl Body {
    /// It goes by the text, since `fetch` labels a string as plain text whatever it holds.
    pub fn read(text: &str) -> Self {
        if text.is_empty() {
            Self::Parameters(Vec::new())
        } else if let Ok(json) = serde_json::from_str(text) {
            Self::Json(json)
        } else if text.starts_with("--") {
            Self::Parameters(parts_of(text))
        } else if text.starts_with('<') {
            Self::Parameters(elements_of(text))
        } else if text.contains('=') && !text.contains(char::is_control) {
            Self::Parameters(pairs_of(text))
        } else {
            Self::Opaque
        }
    }
}

impl Parameter {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }
}

/// Every value in the JSON but its nulls.
pub fn leaves_of(json: &Value) -> Vec<Parameter> {
    let mut leaves = Vec::new();
    add_leaves("", json, &mut leaves);
    leaves
}

/// The parameters of a query, or of a URL-encoded form.
pub fn pairs_of(text: &str) -> Vec<Parameter> {
    let mut pairs = Vec::new();
    for (name, value) in url::form_urlencoded::parse(text.as_bytes()) {
        add_text(&name, &value, &mut pairs);
    }
    pairs
}

fn add_leaves(name: &str, json: &Value, leaves: &mut Vec<Parameter>) {
    match json {
        Value::Null => {}
        Value::Object(fields) => {
            for (name, field) in fields {
                add_leaves(name, field, leaves);
            }
        }
        Value::Array(items) => {
            for item in items {
                add_leaves(name, item, leaves);
            }
        }
        Value::String(text) => add_text(name, text, leaves),
        Value::Bool(_) | Value::Number(_) => leaves.push(Parameter::new(name, json.to_string())),
    }
}

/// A field often holds JSON of its own.
fn add_text(name: &str, text: &str, parameters: &mut Vec<Parameter>) {
    match serde_json::from_str(text) {
        Ok(json @ (Value::Object(_) | Value::Array(_))) => add_leaves(name, &json, parameters),
        _ => parameters.push(Parameter::new(name, text)),
    }
}

/// The browser leaves the bytes of files out of a multipart body, which a strict parser refuses.
fn parts_of(text: &str) -> Vec<Parameter> {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"; name="([^"]*)"(?:; filename="([^"]*)")?"#).expect("the pattern is valid")
    });
    let boundary = text.lines().next().unwrap_or_default();
    let mut parameters = Vec::new();
    for part in text.split(boundary) {
        let (head, content) = part.split_once("\r\n\r\n").unwrap_or((part, ""));
        let Some(names) = NAMES.captures(head) else {
            continue;
        };
        let content = content.strip_suffix("\r\n").unwrap_or(content);
        let value = names.get(2).map_or(content, |file| file.as_str());
        add_text(&names[1], value, &mut parameters);
    }
    parameters
}

/// Each XML element's name, with the text that follows its start.
fn elements_of(text: &str) -> Vec<Parameter> {
    static ELEMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"<(?:[\w-]+:)?([\w.-]+)[^>]*>([^<]*)").expect("the pattern is valid")
    });
    let elements = ELEMENT.captures_iter(text);
    elements
        .map(|element| match element[2].trim() {
            // An element with no text of its own says something by being there.
            "" => Parameter::new(&element[1], "true"),
            content => Parameter::new(&element[1], content),
        })
        .collect()
}
