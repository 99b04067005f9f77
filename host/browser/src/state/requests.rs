//! Follows each request of a step from its start to its end.

use std::collections::HashMap;
use std::time::Instant;

use scout_model::network::ResourceKind;

use super::events::{MOST_EVENTS, SeenRequest, push_bounded};
use super::held::HeldRequests;
use crate::cdp::events::network::{
    InitiatorKind, LoadingFailed, NetworkEvent, RequestWillBeSent, ResponseReceived,
};
use crate::script::types::Arrivals;

/// The browser's error for a request that the page or the person called off.
pub const ABORTED: &str = "net::ERR_ABORTED";
/// Once the bodies of a step's requests add up to this, later ones are not kept.
const MOST_BODY_BYTES: usize = 16 << 20;

/// Its methods take `seen`, which is the step's list of requests.
#[derive(Default)]
pub struct RequestTracker {
    /// The step's requests that have not ended, by the browser's ID.
    open: HashMap<String, OpenRequest>,
    /// URLs that a timer from before the step is about to request.
    announced: Vec<String>,
    arrivals: Arrivals,
    body_bytes: usize,
}

struct OpenRequest {
    /// Its place among the step's requests.
    index: usize,
    started_at: Instant,
    /// Names the load of the document that made it.
    loader: String,
}

/// When an event came, among the tab's other events and on the clock.
#[derive(Clone, Copy)]
pub struct Moment {
    pub order: u32,
    pub time: Instant,
}

impl RequestTracker {
    pub fn apply(
        &mut self,
        event: NetworkEvent,
        moment: Moment,
        held: &HeldRequests,
        seen: &mut Vec<SeenRequest>,
    ) {
        match event {
            NetworkEvent::WillBeSent(sent) => self.start(sent, moment, seen),
            NetworkEvent::Answered(answer) => self.answer(&answer, moment.order, seen),
            NetworkEvent::Finished(finished) => {
                if let Some(request) = self.close(&finished.request_id, seen) {
                    self.arrivals.script |= request.kind == ResourceKind::Script;
                }
            }
            NetworkEvent::Failed(failed) => self.fail(&failed, moment.order, held, seen),
        }
    }

    fn start(&mut self, sent: RequestWillBeSent, moment: Moment, seen: &mut Vec<SeenRequest>) {
        let mut background = false;
        if let Some(redirected) = self.close(&sent.request_id, seen) {
            redirected.status = sent.redirect_response.status;
            redirected.order = moment.order;
            background = redirected.background;
        }
        if is_incidental(&sent) || seen.len() >= MOST_EVENTS {
            return;
        }
        background |= self.take_announcement(&sent.request.url);
        let open = OpenRequest {
            index: seen.len(),
            started_at: moment.time,
            loader: sent.loader_id,
        };
        self.open.insert(sent.request_id, open);
        seen.push(SeenRequest {
            method: sent.request.method,
            url: sent.request.url,
            kind: sent.kind,
            body: self.keep_body(sent.request.post_data),
            background,
            status: None,
            failure: None,
            held: None,
            order: moment.order,
        });
    }

    fn answer(&mut self, answer: &ResponseReceived, order: u32, seen: &mut [SeenRequest]) {
        let open = self.open.get(&answer.request_id);
        if let Some(request) = open.and_then(|open| seen.get_mut(open.index)) {
            request.status = answer.response.status;
            request.order = order;
            self.arrivals.answer |= is_caused_fetch(request);
        }
    }

    fn fail(
        &mut self,
        failed: &LoadingFailed,
        order: u32,
        held: &HeldRequests,
        seen: &mut [SeenRequest],
    ) {
        let Some(request) = self.close(&failed.request_id, seen) else {
            return;
        };
        self.arrivals.answer |= is_caused_fetch(request);
        // A status that arrived outranks whatever then happened to the body.
        if request.status.is_some() {
            return;
        }
        request.order = order;
        request.held = held.reason(&request.method, &request.url);
        let cause = cause_of(failed);
        if request.held.is_none() && !failed.canceled && cause != ABORTED {
            request.failure = Some(cause);
        }
    }

    fn close<'a>(&mut self, id: &str, seen: &'a mut [SeenRequest]) -> Option<&'a mut SeenRequest> {
        seen.get_mut(self.open.remove(id)?.index)
    }

    fn keep_body(&mut self, body: String) -> String {
        if self.body_bytes >= MOST_BODY_BYTES {
            return String::new();
        }
        self.body_bytes += body.len();
        body
    }

    /// Notes that the next request for this URL is not the step's doing.
    pub fn announce_background(&mut self, mut url: String) {
        if let Some(fragment) = url.find('#') {
            url.truncate(fragment);
        }
        push_bounded(&mut self.announced, url);
    }

    fn take_announcement(&mut self, url: &str) -> bool {
        let Some(index) = self.announced.iter().position(|announced| announced == url) else {
            return false;
        };
        self.announced.remove(index);
        true
    }

    /// Stops following the requests of other documents, which are not always reported as ended.
    pub fn keep_only_load(&mut self, loader: &str) {
        self.open.retain(|_, open| open.loader == loader);
    }

    /// The requests that have not ended, each with the time at which it started.
    pub fn open<'a>(
        &'a self,
        seen: &'a [SeenRequest],
    ) -> impl Iterator<Item = (&'a SeenRequest, Instant)> {
        let open = self.open.values();
        open.filter_map(|open| Some((seen.get(open.index)?, open.started_at)))
    }

    /// Stops following the open requests, and gives their places among the step's requests.
    pub fn give_up(&mut self) -> Vec<usize> {
        let mut indexes: Vec<usize> = self.open.drain().map(|(_, open)| open.index).collect();
        indexes.sort_unstable();
        indexes
    }

    /// What has arrived since this was last called.
    pub fn take_arrivals(&mut self, seen: &[SeenRequest]) -> Arrivals {
        let unanswered = self
            .open(seen)
            .filter(|(request, _)| request.status.is_none() && is_caused_fetch(request))
            .count();
        Arrivals {
            unanswered,
            ..std::mem::take(&mut self.arrivals)
        }
    }

    pub fn has_new_answer(&self) -> bool {
        self.arrivals.answer
    }

    /// Forgets the step's requests. Arrivals stay, since the page has still to take them in.
    pub fn end_step(&mut self) {
        self.open.clear();
        self.announced.clear();
        self.body_bytes = 0;
    }
}

fn is_caused_fetch(request: &SeenRequest) -> bool {
    request.kind == ResourceKind::Fetch && !request.background
}

/// Whether a request says nothing about the app. A browser with tabs asks for icons whenever it
/// likes.
fn is_incidental(sent: &RequestWillBeSent) -> bool {
    let url = &sent.request.url;
    let is_icon = matches!(&sent.kind, ResourceKind::Other(name) if name == "other")
        && sent.initiator.kind == InitiatorKind::Unnamed
        && url.contains("icon");
    is_icon || sent.kind == ResourceKind::Preflight || url.starts_with("data:")
}

fn cause_of(failed: &LoadingFailed) -> String {
    let cors_error = &failed.cors_error_status.cors_error;
    if !cors_error.is_empty() {
        format!("CORS {cors_error}")
    } else if !failed.error_text.is_empty() {
        failed.error_text.clone()
    } else {
        format!("blocked by {}", failed.blocked_reason)
    }
}
