//! Events about tabs, frames and workers that Scout is attached to.

use serde::Deserialize;

use crate::cdp::ids::Session;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attached {
    pub session_id: Session,
    pub target_info: TargetInfo,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TargetInfo {
    pub target_id: String,
    #[serde(rename = "type")]
    pub kind: TargetKind,
    pub browser_context_id: String,
    /// The tab that opened it, if it is a popup.
    pub opener_id: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    Page,
    /// A frame in a process of its own.
    Iframe,
    /// A dedicated worker.
    Worker,
    SharedWorker,
    ServiceWorker,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Detached {
    pub session_id: Session,
}
