//! Events about frames and the documents in them.

use serde::Deserialize;

#[derive(Debug, PartialEq)]
pub enum FrameEvent {
    Attached(FrameAttached),
    Detached(FrameDetached),
    RequestedNavigation(RequestedNavigation),
    StartedLoading(Loading),
    StoppedLoading(Loading),
    Navigated(FrameNavigated),
    NavigatedWithinDocument(NavigatedWithinDocument),
    ContextCreated(ContextCreated),
    ContextDestroyed(ContextDestroyed),
    /// All of the session's documents have ended.
    ContextsCleared,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FrameAttached {
    pub frame_id: String,
    pub parent_frame_id: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FrameDetached {
    pub frame_id: String,
    pub reason: DetachReason,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DetachReason {
    /// The frame goes on in another process.
    Swap,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RequestedNavigation {
    pub frame_id: String,
    pub disposition: Disposition,
}

/// Where a navigation is to happen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Disposition {
    CurrentTab,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Loading {
    pub frame_id: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct FrameNavigated {
    pub frame: NavigatedFrame,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NavigatedFrame {
    pub id: String,
    pub parent_id: Option<String>,
    /// Names the load that brought the document, as its requests do too.
    pub loader_id: String,
    pub url: String,
    pub url_fragment: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NavigatedWithinDocument {
    pub frame_id: String,
    pub url: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ContextCreated {
    pub context: ExecutionContext,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExecutionContext {
    pub id: i64,
    pub unique_id: String,
    pub origin: String,
    pub aux_data: ContextPlace,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContextPlace {
    pub frame_id: String,
    /// Whether it is where the page's own scripts run.
    pub is_default: bool,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContextDestroyed {
    pub execution_context_unique_id: Option<String>,
}
