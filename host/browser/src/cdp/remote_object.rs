//! JavaScript values and exceptions, as both replies and events describe them.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RemoteObject {
    /// A primitive's value. It is `Some` for `null`, and `None` for `undefined`.
    #[serde(deserialize_with = "present")]
    pub value: Option<Value>,
    pub object_id: Option<String>,
    pub class_name: String,
    pub description: Option<String>,
    pub preview: Option<Preview>,
}

/// The first few properties of an object.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Preview {
    pub properties: Vec<PreviewProperty>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PreviewProperty {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExceptionDetails {
    pub exception_id: Option<i64>,
    /// Such as `Uncaught` or `Uncaught (in promise)`.
    pub text: String,
    pub url: String,
    /// From 0, as is the column.
    pub line_number: i64,
    pub column_number: i64,
    pub stack_trace: StackTrace,
    pub exception: Option<RemoteObject>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StackTrace {
    pub call_frames: Vec<CallFrame>,
    /// The calls that led to this task, where the browser has been asked to keep them.
    pub parent: Option<Box<StackTrace>>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CallFrame {
    pub function_name: String,
    pub url: String,
    /// From 0, as is the column.
    pub line_number: i64,
    pub column_number: i64,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
