//! What a tool answers, once it has been checked.

use miette::Diagnostic;
use serde_json::Value;

use crate::plugins::bindings::tool_exports;

const LARGEST_TEXT: usize = 1 << 20;

pub enum Reply {
    /// An object.
    Json(Value),
    Text(String),
    Png {
        bytes: Vec<u8>,
        note: Option<String>,
    },
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ReplyError {
    #[error("{tool} answered with {size} bytes, past the limit of 1 MiB")]
    #[diagnostic(help("the plugin should give its result a page at a time"))]
    TooLarge { tool: String, size: usize },

    #[error("{tool} answered with something other than a JSON object")]
    #[diagnostic(help("the plugin should return an object, or text"))]
    NotAnObject { tool: String },
}

impl Reply {
    pub(super) fn checked(tool: &str, reply: tool_exports::Reply) -> Result<Self, ReplyError> {
        use tool_exports::Reply::{Json, Png, Text};
        let tool = tool.to_owned();
        match reply {
            Json(text) | Text(text) if text.len() > LARGEST_TEXT => {
                let size = text.len();
                Err(ReplyError::TooLarge { tool, size })
            }
            Json(text) => match serde_json::from_str(&text) {
                Ok(object @ Value::Object(_)) => Ok(Self::Json(object)),
                _ => Err(ReplyError::NotAnObject { tool }),
            },
            Text(text) => Ok(Self::Text(text)),
            Png(bytes) => Ok(Self::Png { bytes, note: None }),
        }
    }

    /// Names the inputs that the tool had no use for.
    #[must_use]
    pub(super) fn with_ignored(mut self, names: &[String]) -> Self {
        if names.is_empty() {
            return self;
        }
        let line = format!(
            "Ignored, since the tool has no such input: {}",
            Value::from(names)
        );
        match &mut self {
            Self::Json(object) => object["ignoredInputs"] = names.into(),
            Self::Text(text) => *text += &format!("\n{line}"),
            Self::Png { note, .. } => *note = Some(line),
        }
        self
    }
}
