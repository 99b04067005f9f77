//! Commands that make, attach to and end contexts and tabs.

use serde::{Deserialize, Serialize};

use super::command::command;
use crate::cdp::ids::Session;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAutoAttach {
    pub auto_attach: bool,
    pub wait_for_debugger_on_start: bool,
    pub flatten: bool,
}
command!(SetAutoAttach, "Target.setAutoAttach");

impl SetAutoAttach {
    /// Frames, popups and workers start paused, so that nothing they do is missed.
    pub const PAUSED: Self = Self {
        auto_attach: true,
        wait_for_debugger_on_start: true,
        flatten: true,
    };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DetachFromTarget<'a> {
    pub session_id: &'a Session,
}
command!(DetachFromTarget<'_>, "Target.detachFromTarget");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CreateBrowserContext<'a> {
    pub dispose_on_detach: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proxy_server: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proxy_bypass_list: Option<&'a str>,
}
command!(
    CreateBrowserContext<'_>,
    "Target.createBrowserContext",
    CreatedContext
);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CreatedContext {
    pub browser_context_id: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DisposeBrowserContext<'a> {
    pub browser_context_id: &'a str,
}
command!(DisposeBrowserContext<'_>, "Target.disposeBrowserContext");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CreateTarget<'a> {
    pub url: &'a str,
    pub browser_context_id: &'a str,
}
command!(CreateTarget<'_>, "Target.createTarget", CreatedTarget);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CreatedTarget {
    pub target_id: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CloseTarget<'a> {
    pub target_id: &'a str,
}
command!(CloseTarget<'_>, "Target.closeTarget");
