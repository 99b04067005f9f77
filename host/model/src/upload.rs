//! Files that were handed to a page, and the controls that take them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileInfo {
    pub name: String,
    pub mime_type: String,
    #[ts(type = "number")]
    pub size: u64,
}

/// A control that takes files.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct FileInput {
    pub name: String,
    #[ts(optional)]
    pub accept: Option<String>,
    pub multiple: bool,
    pub directory: bool,
}

/// How files reach a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Delivery {
    /// They are set on a file input, with no mouse or key.
    Input,
    /// A click opened the file chooser of an input.
    Chooser,
    /// The page called `showOpenFilePicker`.
    Picker,
    Drop,
    Paste,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Attachment {
    pub via: Delivery,
    pub input: FileInput,
    /// The files as the page saw them.
    pub files: Vec<FileInfo>,
    /// Whether the app emptied the input afterwards.
    pub cleared: bool,
    /// Whether an earlier step on this document attached them.
    pub earlier: bool,
}
