//! The place where a caller decides what becomes of each request.

use scout_model::network::{HoldReason, OutgoingRequest, Response};

/// Decides on each HTTP request before it leaves the browser.
pub trait Gate: Send + Sync {
    /// No event or reply is handled while this runs, so it must not wait for anything.
    fn admit(&self, request: &OutgoingRequest) -> Passage;
}

/// Takes the response to a request, before the page gets it.
pub type ResponseReceiver = Box<dyn FnOnce(Response) + Send>;

/// What becomes of a request.
pub enum Passage {
    Allow,
    /// It is allowed, and its response is handed over. That happens only for a `fetch` or an XHR
    /// in a browser that `captures_responses`, and never for a stream of events or a failure.
    Capture(ResponseReceiver),
    /// It does not leave.
    Hold(HoldReason),
    /// It does not leave, and the page gets this response exactly as it is.
    Fulfil(Response),
}
