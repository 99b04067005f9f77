//! Commands that watch requests, and that decide on those which are paused.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::command::command;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EnableNetwork {
    pub max_total_buffer_size: usize,
    pub max_resource_buffer_size: usize,
    pub max_post_data_size: usize,
}
command!(EnableNetwork, "Network.enable");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EnableFetch {
    pub patterns: Vec<RequestPattern>,
    pub handle_auth_requests: bool,
}
command!(EnableFetch, "Fetch.enable");

/// Which requests are paused before they leave.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestPattern {
    url_pattern: &'static str,
}

pub const EVERY_REQUEST: RequestPattern = RequestPattern { url_pattern: "*" };

/// Lets a request go on. Naming its body again would lose the files in it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContinueRequest<'a> {
    pub request_id: &'a str,
    /// Whether its response is to be paused too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub intercept_response: bool,
    /// All of its headers, if they are to differ from the page's. A redirect does not keep them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub headers: Vec<HeaderEntry<'a>>,
}
command!(ContinueRequest<'_>, "Fetch.continueRequest");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FailRequest<'a> {
    pub request_id: &'a str,
    pub error_reason: ErrorReason,
}
command!(FailRequest<'_>, "Fetch.failRequest");

#[derive(Clone, Copy, Serialize)]
pub enum ErrorReason {
    Aborted,
    BlockedByClient,
    ConnectionFailed,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FulfillRequest<'a> {
    pub request_id: &'a str,
    pub response_code: u16,
    pub response_phrase: &'a str,
    pub response_headers: Vec<HeaderEntry<'a>>,
    /// In base64.
    pub body: String,
}
command!(FulfillRequest<'_>, "Fetch.fulfillRequest");

#[derive(Serialize)]
pub struct HeaderEntry<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl<'a> HeaderEntry<'a> {
    pub fn all(headers: &'a [(String, String)]) -> Vec<Self> {
        let entries = headers.iter().map(|(name, value)| Self { name, value });
        entries.collect()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GetResponseBody<'a> {
    pub request_id: &'a str,
}
command!(GetResponseBody<'_>, "Fetch.getResponseBody", ResponseBody);

/// For a request that has ended, by the ID that its tab knows it by.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GetKeptBody<'a> {
    pub request_id: &'a str,
}
command!(GetKeptBody<'_>, "Network.getResponseBody", ResponseBody);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ResponseBody {
    pub body: String,
    pub base64_encoded: bool,
}

impl ResponseBody {
    pub fn into_bytes(self) -> Vec<u8> {
        if self.base64_encoded {
            BASE64.decode(self.body).unwrap_or_default()
        } else {
            self.body.into_bytes()
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContinueWithAuth<'a> {
    pub request_id: &'a str,
    pub auth_challenge_response: ChallengeResponse,
}
command!(ContinueWithAuth<'_>, "Fetch.continueWithAuth");

#[derive(Serialize)]
#[serde(tag = "response")]
pub enum ChallengeResponse {
    /// The browser does what it would without Scout.
    Default,
    /// The page gets the 401, where a whole browser would wait for a person.
    CancelAuth,
    ProvideCredentials {
        username: String,
        password: String,
    },
}

#[derive(Serialize)]
pub struct SetIgnoreCertificateErrors {
    pub ignore: bool,
}
command!(
    SetIgnoreCertificateErrors,
    "Security.setIgnoreCertificateErrors"
);
