//! Events about requests: those that are paused for a decision, and those under way.

use std::collections::BTreeMap;

use scout_model::network::ResourceKind;
use serde::{Deserialize, Deserializer};

use crate::cdp::remote_object::StackTrace;

#[derive(Debug, PartialEq)]
pub enum NetworkEvent {
    /// A request starts, or follows a redirect under the same ID.
    WillBeSent(RequestWillBeSent),
    Answered(ResponseReceived),
    Finished(LoadingFinished),
    Failed(LoadingFailed),
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestWillBeSent {
    pub request_id: String,
    #[serde(default)]
    pub loader_id: String,
    pub request: RequestSummary,
    #[serde(rename = "type")]
    #[serde(default = "unknown_kind", deserialize_with = "resource_kind")]
    pub kind: ResourceKind,
    #[serde(default)]
    pub initiator: Initiator,
    #[serde(default)]
    pub redirect_response: ResponseSummary,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RequestSummary {
    pub method: String,
    pub url: String,
    pub has_post_data: bool,
    pub headers: BTreeMap<String, String>,
    pub post_data: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Initiator {
    #[serde(rename = "type")]
    pub kind: InitiatorKind,
    pub stack: StackTrace,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum InitiatorKind {
    /// The browser itself, among others.
    #[serde(rename = "other")]
    Unnamed,
    /// The parser, a script or anything else that has a name.
    #[default]
    #[serde(other)]
    Named,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ResponseSummary {
    #[serde(deserialize_with = "status")]
    pub status: Option<u16>,
    /// The browser passes names on as the server spelt them.
    pub headers: BTreeMap<String, String>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ResponseReceived {
    pub request_id: String,
    pub response: ResponseSummary,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LoadingFinished {
    pub request_id: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LoadingFailed {
    pub request_id: String,
    pub error_text: String,
    pub canceled: bool,
    pub blocked_reason: String,
    pub cors_error_status: CorsErrorStatus,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CorsErrorStatus {
    pub cors_error: String,
}

/// A request that waits to leave, or whose response waits to reach the page. What a decision
/// rests on is required, so that none is made on a guess.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestPaused {
    pub request_id: String,
    pub request: PausedRequest,
    #[serde(default)]
    pub frame_id: String,
    #[serde(deserialize_with = "resource_kind")]
    pub resource_type: ResourceKind,
    /// Its ID in the events of its tab.
    pub network_id: Option<String>,
    pub response_status_code: Option<i64>,
    pub response_error_reason: Option<String>,
    #[serde(default)]
    pub response_headers: Vec<Header>,
}

impl RequestPaused {
    pub fn has_response(&self) -> bool {
        self.response_status_code.is_some() || self.response_error_reason.is_some()
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PausedRequest {
    pub method: String,
    pub url: String,
    pub headers: BTreeMap<String, String>,
    #[serde(default)]
    pub post_data: String,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Header {
    pub name: String,
    pub value: String,
}

/// A server or a proxy asks who is there.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AuthRequired {
    pub request_id: String,
    #[serde(default)]
    pub request: RequestSummary,
    #[serde(default)]
    pub frame_id: String,
    #[serde(default)]
    pub auth_challenge: Challenge,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Challenge {
    /// `Server` or `Proxy`.
    pub source: String,
}

/// A paused request of which only the ID can be read.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UnreadablePause {
    pub request_id: String,
}

fn unknown_kind() -> ResourceKind {
    ResourceKind::Other(String::new())
}

fn resource_kind<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ResourceKind, D::Error> {
    let name = String::deserialize(deserializer)?.to_lowercase();
    Ok(ResourceKind::from(name.as_str()))
}

fn status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u16>, D::Error> {
    Ok(u16::try_from(i64::deserialize(deserializer)?).ok())
}
