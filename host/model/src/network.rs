//! Requests and responses: as they are about to leave the browser, and as a step saw them end.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::evidence::StackFrame;

/// An empty page on any of the app's origins, from which that origin's storage is reached. Scout
/// answers for it, so the app is never asked.
pub const BLANK_PATH: &str = "/__scout/blank";

/// Names and values, in order.
pub type Headers = Vec<(String, String)>;

/// The browser's name for what a request is for.
#[derive(Debug, Clone, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ResourceKind {
    Document,
    Script,
    Media,
    Fetch,
    Xhr,
    EventSource,
    WebSocket,
    /// A beacon, or a link's `ping`.
    Ping,
    Prefetch,
    Preflight,
    /// In lower case: `image`, `stylesheet`, `font`...
    #[strum(default)]
    Other(String),
}

impl ResourceKind {
    /// Whether a script makes it to get or send one piece of data.
    pub fn is_call(&self) -> bool {
        matches!(self, Self::Fetch | Self::Xhr)
    }

    /// Whether it is a call or a stream of events.
    pub fn is_api(&self) -> bool {
        self.is_call() || *self == Self::EventSource
    }
}

/// The method of an [`OutgoingRequest`] that is a message on a WebSocket.
pub const SOCKET_METHOD: &str = "WS";

/// A request that waits for Scout to let it out.
#[derive(Debug, Clone, PartialEq)]
pub struct OutgoingRequest {
    pub method: String,
    pub url: Url,
    pub kind: ResourceKind,
    pub headers: Headers,
    /// Its first MiB, without the bytes of any file.
    pub body: String,
    /// Whether it comes from a tab's main frame.
    pub is_main_frame: bool,
}

impl OutgoingRequest {
    pub fn header(&self, wanted: &str) -> Option<&str> {
        header_among(&self.headers, wanted)
    }
}

impl Response {
    pub fn header(&self, wanted: &str) -> Option<&str> {
        header_among(&self.headers, wanted)
    }
}

fn header_among<'a>(headers: &'a Headers, wanted: &str) -> Option<&'a str> {
    let mut headers = headers.iter();
    let (_, value) = headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(value)
}

/// Whether HTTP defines the method as one that changes nothing.
pub fn is_read_method(method: &str) -> bool {
    matches!(method, "GET" | "HEAD" | "OPTIONS")
}

#[derive(Debug, Clone, PartialEq)]
pub struct Response {
    pub status: u16,
    pub headers: Headers,
    pub body: Vec<u8>,
}

/// Why Scout kept a request from leaving.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum HoldReason {
    /// It asks for something to be deleted.
    Delete,
    /// It is a write that the config's `writes` does not let out.
    Write,
    /// Likewise, but the page made it by itself, and it is not what the action was for.
    #[strum(serialize = "write")]
    PageWrite,
    /// It matches the config's `block`.
    Block,
    /// It goes to another origin, and the config is `sealed`.
    Sealed,
    /// It would take the tab away from the app.
    Origin,
    /// The recording that is being replayed has no answer to it.
    NotRecorded,
    /// More requests were waiting for Scout's decision than the browser has room for.
    Overload,
}

/// A request of a finished step. `wit/observation.wit` documents the fields.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub route: String,
    pub kind: ResourceKind,
    pub own_origin: bool,
    pub write: bool,
    pub background: bool,
    pub status: Option<u16>,
    pub failure: Option<String>,
    pub held: Option<HoldReason>,
    pub body_digest: Option<String>,
    pub order: u32,
    pub detail: RequestDetail,
}

/// What is true of only a few requests. The default is none of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RequestDetail {
    pub inner_error: Option<InnerError>,
    /// The answer's `Retry-After`.
    pub retry_after_seconds: Option<u64>,
    /// Whether the app or a navigation called it off.
    pub cancelled: bool,
    /// Whether it has a body that the browser does not show, such as a file or a stream.
    pub hides_body: bool,
    /// Whether it began with the second half of a double click.
    pub follows_second_click: bool,
    /// Whether it holds a file or a text that the step entered.
    pub carries_input: bool,
    /// Whether Scout made up its answer or its failure, because an agent or a flow asked for that.
    pub mocked: bool,
    /// The scripts that made it, the innermost first.
    pub callers: Vec<StackFrame>,
    /// Its body, which has not been redacted.
    pub sent: String,
    /// Its answer, if that was a failure. It has not been redacted.
    pub failed_answer: Option<Arc<Response>>,
    /// The JSON that it was answered with, redacted, where that is kept.
    pub answer: Option<String>,
    /// Its answer, if a rule wants those. In a finished step it is redacted.
    pub kept_answer: Option<KeptAnswer>,
}

/// The body of an answer, as it is kept for rules.
#[derive(Debug, Clone, PartialEq)]
pub enum KeptAnswer {
    Text(Arc<str>),
    TooLarge,
}

impl KeptAnswer {
    pub const LARGEST: usize = 2 << 20;

    /// There is none for a body that is empty or is no text.
    pub fn of(body: &[u8]) -> Option<Self> {
        match str::from_utf8(body).ok()? {
            "" => None,
            text if text.len() > Self::LARGEST => Some(Self::TooLarge),
            text => Some(Self::Text(text.into())),
        }
    }
}

/// A failure that GraphQL, tRPC or JSON-RPC reports inside an answer that HTTP calls a success.
#[derive(Debug, Clone, PartialEq)]
pub struct InnerError {
    /// The HTTP status that its code stands for, if it has a known code.
    pub status: Option<u16>,
    pub message: String,
}

/// A user's name and password, for HTTP's own authentication.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    pub username: String,
    pub password: String,
}

impl Request {
    /// Whether it is a DELETE, or was held for asking for one.
    pub fn deletes(&self) -> bool {
        self.method == "DELETE" || self.held == Some(HoldReason::Delete)
    }

    /// Whether it was held for what it would do to the app's data.
    pub fn is_held_write(&self) -> bool {
        use HoldReason::{Delete, PageWrite, Write};
        matches!(self.held, Some(Delete | Write | PageWrite))
    }

    /// `METHOD ROUTE`
    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.route)
    }

    /// The status, or the one that an error inside the answer stands for.
    pub fn true_status(&self) -> Option<u16> {
        match &self.detail.inner_error {
            Some(inner) => inner.status,
            None => self.status,
        }
    }

    /// Whether the server took it.
    pub fn has_succeeded(&self) -> bool {
        matches!(self.status, Some(..400)) && self.detail.inner_error.is_none()
    }

    /// Whether it is a write that the server turned down.
    pub fn is_refused_write(&self) -> bool {
        self.write && matches!(self.true_status(), Some(400..500))
    }
}

/// A write that the server took, and with which status.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Saved {
    /// `METHOD ROUTE`
    pub request: String,
    pub status: u16,
}
