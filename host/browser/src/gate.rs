//! The place where a caller decides what becomes of each request.

use std::time::Duration;

use scout_model::network::{
    Credentials, Headers, HoldReason, InnerError, OutgoingRequest, Response,
};
use url::Url;

/// Decides on each HTTP request, and each message on a WebSocket, before it leaves the browser.
pub trait Gate: Send + Sync {
    /// No event or reply is handled while this runs, so it must not wait for anything.
    fn admit(&self, request: &OutgoingRequest) -> Passage;

    /// Headers to add to a request that leaves.
    fn headers_for(&self, _url: &Url) -> Headers {
        Headers::new()
    }

    /// The answer to a server's challenge.
    fn credentials_for(&self, _url: &Url) -> Option<Credentials> {
        None
    }

    /// Whether the body of a captured or fulfilled response stays with its request, if it is text.
    fn keeps_bodies(&self) -> bool {
        false
    }

    /// The failure that a captured or fulfilled response reports in its body, if any.
    fn error_inside(&self, _response: &Response) -> Option<InnerError> {
        None
    }
}

/// Takes the response to a request, before the page gets it.
pub type ResponseReceiver = Box<dyn FnOnce(Response) + Send>;

/// When a response is handed over with its body. The page then gets none of it before its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyWanted {
    Always,
    IfJsonOrFailed,
    IfFailed,
}

/// What becomes of a request.
pub enum Passage {
    Allow,
    /// It is allowed, and its response is handed over. That never happens for a stream,
    /// a failure or a message.
    Capture(BodyWanted, ResponseReceiver),
    /// It does not leave.
    Hold(HoldReason),
    /// It does not leave, and the page gets this response exactly as it is.
    Fulfil(Response),
    /// It does not leave, and the page is told that its connection broke.
    Fail,
    /// It waits this long first.
    Late(Duration, Box<Passage>),
}
