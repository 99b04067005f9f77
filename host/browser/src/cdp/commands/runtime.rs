//! Commands that run JavaScript.

use serde::{Deserialize, Serialize};

use super::command::command;
use crate::cdp::remote_object::{ExceptionDetails, RemoteObject};

#[derive(Serialize)]
pub struct EnableRuntime {}
command!(EnableRuntime, "Runtime.enable");

#[derive(Serialize)]
pub struct RunIfWaitingForDebugger {}
command!(RunIfWaitingForDebugger, "Runtime.runIfWaitingForDebugger");

#[derive(Serialize)]
pub struct AddBinding<'a> {
    pub name: &'a str,
}
command!(AddBinding<'_>, "Runtime.addBinding");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluate<'a> {
    pub expression: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique_context_id: Option<&'a str>,
    pub await_promise: bool,
}
command!(Evaluate<'_>, "Runtime.evaluate", Evaluated);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CallFunctionOn<'a> {
    pub function_declaration: &'a str,
    pub object_id: &'a str,
    pub await_promise: bool,
}
command!(CallFunctionOn<'_>, "Runtime.callFunctionOn", Evaluated);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluated {
    pub result: RemoteObject,
    pub exception_details: Option<ExceptionDetails>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReleaseObject<'a> {
    pub object_id: &'a str,
}
command!(ReleaseObject<'_>, "Runtime.releaseObject");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetAsyncCallStackDepth {
    pub max_depth: u32,
}
command!(SetAsyncCallStackDepth, "Runtime.setAsyncCallStackDepth");
