//! Asks the gate about each paused request, and does what it says.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::network::{Headers, OutgoingRequest, ResourceKind, Response, is_read_method};
use url::Url;

use super::checkpoint::{Admitted, Checkpoint, let_through};
use crate::cdp::commands::network::{
    ErrorReason, FailRequest, FulfillRequest, GetResponseBody, HeaderEntry, ResponseBody,
};
use crate::cdp::connection::Connection;
use crate::cdp::events::network::RequestPaused;
use crate::cdp::ids::Session;
use crate::gate::{BodyWanted, Passage};
use crate::state::held::HeldRequests;

/// The browser refuses a status that it has no phrase for, unless it is given one.
const STATUS_PHRASE: &str = "Recorded";

/// Headers that a request has without the page's doing.
const BROWSERS_HEADERS: [&str; 3] = ["user-agent", "accept-language", "referer"];
/// Parts of the content types of bodies that come piece by piece.
const STREAM_TYPES: [&str; 7] = [
    "event-stream",
    "ndjson",
    "jsonl",
    "stream+json",
    "json-seq",
    "x-mixed-replace",
    "grpc",
];

/// What is needed to decide on one paused request.
pub struct Interception<'a> {
    pub connection: &'a Connection,
    pub checkpoint: &'a Arc<Checkpoint>,
    pub held: &'a Arc<HeldRequests>,
    /// Whether the request comes from a tab's main frame.
    pub is_main_frame: bool,
}

/// A paused request that has been read.
struct Waiting {
    request_id: String,
    /// Its ID in the events of its tab.
    network_id: Option<String>,
    request: OutgoingRequest,
    browser_url: String,
}

impl Interception<'_> {
    pub fn handle(&self, paused: RequestPaused) {
        if paused.has_response() {
            self.capture(paused);
        } else if paused.request.url.starts_with("http") {
            self.decide(paused);
        } else {
            let_through(self.connection, &paused.request_id);
        }
    }

    fn decide(&self, paused: RequestPaused) {
        let request_id = paused.request_id;
        // A tab knows the request by the browser's spelling of its URL.
        let browser_url = paused.request.url;
        let Ok(url) = Url::parse(&browser_url) else {
            return fail_unreadable(self.connection, &request_id);
        };
        let request = OutgoingRequest {
            method: paused.request.method,
            url,
            kind: paused.resource_type,
            headers: paused.request.headers.into_iter().collect(),
            body: paused.request.post_data,
            is_main_frame: self.is_main_frame,
        };
        let passage = self.checkpoint.gate.admit(&request);
        let waiting = Waiting {
            request_id,
            network_id: paused.network_id,
            request,
            browser_url,
        };
        self.carry_out(passage, waiting);
    }

    fn carry_out(&self, passage: Passage, waiting: Waiting) {
        let Waiting {
            request_id,
            request,
            browser_url,
            ..
        } = &waiting;
        match passage {
            Passage::Late(delay, passage) => self.carry_out_after(delay, *passage, waiting),
            Passage::Fail => {
                self.held.forget(&request.method, browser_url);
                fail(self.connection, request_id, ErrorReason::ConnectionFailed);
            }
            Passage::Allow => self.allow(request_id.clone(), request, browser_url),
            Passage::Capture(wanted, receiver) => {
                self.checkpoint
                    .expect_response(request_id.clone(), (wanted, receiver));
                self.allow(request_id.clone(), request, browser_url);
            }
            Passage::Hold(reason) => {
                self.held.remember(&request.method, browser_url, reason);
                self.hold(request_id, &request.kind);
            }
            Passage::Fulfil(response) => {
                if self.checkpoint.gate.keeps_bodies() {
                    self.held.keep_body(waiting.network_id.clone(), &response);
                }
                let error = self.checkpoint.gate.error_inside(&response);
                self.held
                    .note_answer(waiting.network_id.clone(), &response, error);
                self.fulfil(request_id, &response);
            }
        }
    }

    fn carry_out_after(&self, delay: Duration, passage: Passage, waiting: Waiting) {
        let connection = self.connection.clone();
        let checkpoint = self.checkpoint.clone();
        let held = self.held.clone();
        let is_main_frame = self.is_main_frame;
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            let later = Interception {
                connection: &connection,
                checkpoint: &checkpoint,
                held: &held,
                is_main_frame,
            };
            later.carry_out(passage, waiting);
        });
    }

    fn allow(&self, request_id: String, request: &OutgoingRequest, browser_url: &str) {
        self.held.forget(&request.method, browser_url);
        let admitted = Admitted {
            request_id,
            headers: self.headers_of(request),
        };
        if request.kind.is_call() && !is_read_method(&request.method) {
            self.checkpoint.let_write_through(self.connection, admitted);
        } else {
            self.checkpoint.send_on(self.connection, &admitted);
        }
    }

    /// None, unless the gate adds some. A header that the page has set itself stays.
    fn headers_of(&self, request: &OutgoingRequest) -> Headers {
        let mut headers = self.checkpoint.gate.headers_for(&request.url);
        let is_the_browsers = |name: &str| {
            BROWSERS_HEADERS
                .iter()
                .any(|own| name.eq_ignore_ascii_case(own))
        };
        headers.retain(|(name, _)| is_the_browsers(name) || request.header(name).is_none());
        if headers.is_empty() {
            return headers;
        }
        for (name, value) in &request.headers {
            if !headers
                .iter()
                .any(|(added, _)| added.eq_ignore_ascii_case(name))
            {
                headers.push((name.clone(), value.clone()));
            }
        }
        headers
    }

    fn hold(&self, request_id: &str, kind: &ResourceKind) {
        // An aborted navigation leaves the page as it was, where a blocked one would show an error
        // page.
        let reason = match kind {
            ResourceKind::Document => ErrorReason::Aborted,
            _ => ErrorReason::BlockedByClient,
        };
        fail(self.connection, request_id, reason);
    }

    fn fulfil(&self, request_id: &str, response: &Response) {
        let command = FulfillRequest {
            request_id,
            response_code: response.status,
            response_phrase: STATUS_PHRASE,
            response_headers: HeaderEntry::all(&response.headers),
            body: BASE64.encode(&response.body),
        };
        self.connection.send(&Session::BROWSER, &command);
    }

    /// Hands a response to whoever asked for it, and only then to the page.
    fn capture(&self, paused: RequestPaused) {
        let request_id = paused.request_id;
        let receiver = self.checkpoint.take_receiver(&request_id);
        let status = paused
            .response_status_code
            .and_then(|code| u16::try_from(code).ok());
        let headers = paused.response_headers.into_iter();
        let headers: Headers = headers.map(|header| (header.name, header.value)).collect();
        let (Some((wanted, receiver)), Some(status)) = (receiver, status) else {
            return let_through(self.connection, &request_id);
        };
        let mut response = Response {
            status,
            headers,
            body: Vec::new(),
        };
        // The body of a stream never ends.
        if is_stream(&response) {
            return let_through(self.connection, &request_id);
        }
        let is_wanted = is_body_wanted(wanted, &response);
        let is_kept = self.checkpoint.gate.keeps_bodies() && is_text(&response);
        if !is_wanted && !is_kept {
            receiver(response);
            return let_through(self.connection, &request_id);
        }

        let connection = self.connection.clone();
        let (gate, held) = (self.checkpoint.gate.clone(), self.held.clone());
        let command = GetResponseBody {
            request_id: &request_id,
        };
        let sent = connection.send(&Session::BROWSER, &command);
        tokio::spawn(async move {
            // The browser gives no body for a redirect, whose status and headers still count.
            response.body = sent
                .reply()
                .await
                .map(ResponseBody::into_bytes)
                .unwrap_or_default();
            if is_kept {
                held.keep_body(paused.network_id.clone(), &response);
            }
            let may_fail_inside = is_wanted && wanted != BodyWanted::IfFailed;
            let error = may_fail_inside.then(|| gate.error_inside(&response));
            held.note_answer(paused.network_id, &response, error.flatten());
            receiver(response);
            let_through(&connection, &request_id);
        });
    }
}

fn is_body_wanted(wanted: BodyWanted, response: &Response) -> bool {
    let content_type = response.header("content-type").unwrap_or_default();
    let is_json = content_type.contains("/json") || content_type.contains("+json");
    // The body of a challenge is never read if the browser answers that.
    let has_failed = response.status >= 400 && response.header("www-authenticate").is_none();
    match wanted {
        BodyWanted::Always => true,
        BodyWanted::IfJsonOrFailed => is_json || has_failed,
        BodyWanted::IfFailed => has_failed,
    }
}

/// The body of a challenge is never read if the browser answers that.
fn is_text(response: &Response) -> bool {
    let content_type = response.header("content-type").unwrap_or("text/plain");
    let kinds = ["text/", "json", "xml"];
    kinds.iter().any(|kind| content_type.contains(kind))
        && response.header("www-authenticate").is_none()
}

fn is_stream(response: &Response) -> bool {
    let content_type = response.header("content-type").unwrap_or_default();
    STREAM_TYPES.iter().any(|kind| content_type.contains(kind))
        && response.header("content-length").is_none()
}

/// No gate can judge a request that cannot be read, so it must not leave.
pub fn fail_unreadable(connection: &Connection, request_id: &str) {
    tracing::warn!("failed a request that cannot be read");
    fail(connection, request_id, ErrorReason::BlockedByClient);
}

fn fail(connection: &Connection, request_id: &str, error_reason: ErrorReason) {
    let command = FailRequest {
        request_id,
        error_reason,
    };
    connection.send(&Session::BROWSER, &command);
}
