//! Commands about single elements.

use serde::{Deserialize, Serialize};

use super::command::command;
use crate::cdp::ids::NodeId;
use crate::cdp::remote_object::RemoteObject;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResolveNode {
    pub backend_node_id: NodeId,
    pub execution_context_id: i64,
}
command!(ResolveNode, "DOM.resolveNode", ResolvedNode);

#[derive(Deserialize)]
pub struct ResolvedNode {
    pub object: RemoteObject,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GetFrameOwner<'a> {
    pub frame_id: &'a str,
}
command!(GetFrameOwner<'_>, "DOM.getFrameOwner", FrameOwner);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameOwner {
    pub backend_node_id: NodeId,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SetFileInputFiles<'a> {
    pub files: Vec<String>,
    pub object_id: &'a str,
}
command!(SetFileInputFiles<'_>, "DOM.setFileInputFiles");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GetPartialAxTree<'a> {
    pub object_id: &'a str,
    pub fetch_relatives: bool,
}
command!(
    GetPartialAxTree<'_>,
    "Accessibility.getPartialAXTree",
    AxTree
);

#[derive(Deserialize)]
pub struct AxTree {
    pub nodes: Vec<AxNode>,
}

#[derive(Deserialize)]
pub struct AxNode {
    pub name: Option<AxName>,
}

#[derive(Deserialize)]
pub struct AxName {
    pub value: Option<String>,
}
