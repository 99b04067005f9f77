//! Events that tell of something which a page does once.

use serde::Deserialize;

use crate::cdp::ids::NodeId;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DialogOpening {
    #[serde(rename = "type")]
    pub kind: DialogKind,
    pub message: String,
    pub default_prompt: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    BeforeUnload,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FileChooserOpened {
    pub frame_id: String,
    /// The input that opened it.
    pub backend_node_id: Option<NodeId>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct WindowOpen {
    pub url: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DownloadWillBegin {
    pub guid: String,
    pub suggested_filename: String,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DownloadProgress {
    pub guid: String,
    pub received_bytes: f64,
    pub state: DownloadState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DownloadState {
    InProgress,
    Completed,
    Canceled,
}

/// The page script has sent a message.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BindingCalled {
    pub payload: String,
    pub execution_context_id: Option<i64>,
}
