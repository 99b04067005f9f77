//! A tab's requests, console and downloads across its steps, for an agent to look through.
//!
//! Nothing in it has been redacted.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use scout_model::evidence::StackFrame;
use scout_model::network::{HoldReason, ResourceKind};

use super::held::HeldRequests;
use super::requests::{cause_of, is_incidental};
use crate::cdp::events::console::{ConsoleEvent, ConsoleLevel};
use crate::cdp::events::network::{NetworkEvent, ResponseSummary};
use crate::cdp::events::page::{DownloadProgress, DownloadState, DownloadWillBegin};
use crate::console::{format_call, format_exception};
use crate::stacks::{frames_of_error, frames_of_exception};

/// Of each kind. The oldest give way.
const MOST_ENTRIES: usize = 1000;
/// Likewise for the bodies of all answers together.
const MOST_BODY_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct TabLog {
    pub requests: VecDeque<LoggedRequest>,
    pub console: VecDeque<LoggedLine>,
    pub downloads: VecDeque<LoggedDownload>,
    /// How many requests there have been.
    count: u32,
}

pub type Body = Arc<[u8]>;

#[derive(Debug, Clone)]
pub struct LoggedRequest {
    /// From 1.
    pub number: u32,
    pub method: String,
    pub url: String,
    pub kind: ResourceKind,
    pub sent_headers: BTreeMap<String, String>,
    /// Nothing if it has a body that the browser does not show.
    pub sent_body: Option<String>,
    pub status: Option<u16>,
    pub headers: BTreeMap<String, String>,
    /// Only that of a call or a document is kept.
    pub body: Option<Body>,
    pub failure: Option<String>,
    pub held: Option<HoldReason>,
    /// The browser's, which each hop of a redirect shares.
    id: String,
}

#[derive(Debug, Clone)]
pub struct LoggedLine {
    pub level: LogLevel,
    pub text: String,
    pub stack: Vec<StackFrame>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogLevel {
    Debug,
    Info,
    Warning,
    Error,
}

pub struct LoggedDownload {
    pub guid: String,
    pub name: String,
    pub state: DownloadState,
}

impl TabLog {
    /// Gives the ID of a request whose body can now be asked for, if that is worth keeping.
    pub fn note_request(&mut self, event: &NetworkEvent, held: &HeldRequests) -> Option<String> {
        match event {
            NetworkEvent::WillBeSent(sent) => {
                if let Some(redirected) = self.latest(&sent.request_id) {
                    redirected.answer(&sent.redirect_response);
                }
                if is_incidental(sent) {
                    return None;
                }
                self.count = self.count.wrapping_add(1);
                let request = &sent.request;
                let hides_body = request.has_post_data && request.post_data.is_empty();
                let logged = LoggedRequest {
                    number: self.count,
                    method: request.method.clone(),
                    url: request.url.clone(),
                    kind: sent.kind.clone(),
                    sent_headers: request.headers.clone(),
                    sent_body: (!hides_body).then(|| request.post_data.clone()),
                    status: None,
                    headers: BTreeMap::new(),
                    body: None,
                    failure: None,
                    held: None,
                    id: sent.request_id.clone(),
                };
                append(&mut self.requests, logged);
            }
            NetworkEvent::Answered(answer) => {
                self.latest(&answer.request_id)?.answer(&answer.response);
                // The browser has no body for an answer that the page never reads.
                let body = held.failed_body(&answer.request_id)?;
                self.keep_body(&answer.request_id, body.into());
            }
            NetworkEvent::Finished(finished) => {
                let request = self.latest(&finished.request_id)?;
                let has_data = request.kind.is_call() || request.kind == ResourceKind::Document;
                return has_data.then(|| request.id.clone());
            }
            NetworkEvent::Failed(failed) => {
                let request = self.latest(&failed.request_id)?;
                if request.status.is_none() {
                    request.held = held.reason(&request.method, &request.url);
                    request.failure = Some(cause_of(failed));
                }
            }
        }
        None
    }

    pub fn keep_body(&mut self, id: &str, body: Body) {
        if let Some(request) = self.latest(id) {
            request.body = Some(body);
        }
        let mut bytes = 0;
        for request in self.requests.iter_mut().rev() {
            bytes += request.body.as_ref().map_or(0, |body| body.len());
            if bytes > MOST_BODY_BYTES {
                request.body = None;
            }
        }
    }

    pub fn note_console(&mut self, event: &ConsoleEvent) {
        let line = match event {
            ConsoleEvent::Called(call) => LoggedLine {
                level: match call.level {
                    ConsoleLevel::Error | ConsoleLevel::Assert => LogLevel::Error,
                    ConsoleLevel::Warning => LogLevel::Warning,
                    ConsoleLevel::Other => LogLevel::Info,
                    ConsoleLevel::Debug => LogLevel::Debug,
                },
                text: format_call(&call.args),
                stack: frames_of_error(&call.args, &call.stack_trace),
            },
            ConsoleEvent::Thrown(thrown) => LoggedLine {
                level: LogLevel::Error,
                text: format!("Uncaught {}", format_exception(&thrown.exception_details)),
                stack: frames_of_exception(&thrown.exception_details),
            },
            ConsoleEvent::Revoked(_) => return,
        };
        append(&mut self.console, line);
    }

    pub fn note_download(&mut self, begun: &DownloadWillBegin) {
        let download = LoggedDownload {
            guid: begun.guid.clone(),
            name: begun.suggested_filename.clone(),
            state: DownloadState::InProgress,
        };
        append(&mut self.downloads, download);
    }

    pub fn note_progress(&mut self, progress: &DownloadProgress) {
        let mut downloads = self.downloads.iter_mut();
        if let Some(download) = downloads.find(|download| download.guid == progress.guid) {
            download.state = progress.state;
        }
    }

    fn latest(&mut self, id: &str) -> Option<&mut LoggedRequest> {
        self.requests.iter_mut().rfind(|request| request.id == id)
    }
}

impl LoggedRequest {
    fn answer(&mut self, response: &ResponseSummary) {
        self.status = response.status;
        self.headers = response.headers.clone();
    }
}

fn append<T>(entries: &mut VecDeque<T>, entry: T) {
    if entries.len() == MOST_ENTRIES {
        entries.pop_front();
    }
    entries.push_back(entry);
}
