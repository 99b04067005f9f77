//! Follows each request of a step from its start to its end.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Instant;

use scout_model::network::{HoldReason, RequestDetail, ResourceKind};

use super::events::{MOST_EVENTS, SeenRequest, push_bounded};
use super::held::HeldRequests;
use crate::cdp::events::network::{
    InitiatorKind, LoadingFailed, NetworkEvent, RequestWillBeSent, ResponseReceived,
};
use crate::script::types::Arrivals;
use crate::stacks::frames_of;

/// The browser's error for a request that the page or the person called off.
pub const ABORTED: &str = "net::ERR_ABORTED";
/// A paused request takes more of the browser's room than one that is under way.
const OUT_OF_ROOM: &str = "net::ERR_INSUFFICIENT_RESOURCES";
/// Once the bodies of a step's requests add up to this, later ones are not kept.
const MOST_BODY_BYTES: usize = 16 << 20;

/// Its methods take `seen`, which is the step's list of requests.
#[derive(Default)]
pub struct RequestTracker {
    /// The step's requests that have not ended, by the browser's ID.
    open: HashMap<String, Followed>,
    /// URLs that a timer from before the step is about to request.
    announced: Vec<String>,
    arrivals: Arrivals,
    body_bytes: usize,
    /// How many calls have been answered, by their method and their URL without its query.
    answered: HashMap<(String, String), usize>,
    has_arrived: bool,
    /// It outlasts the step, as the document does.
    holds_up_load: bool,
    /// The `order` of the latest request for a document.
    navigation_began: Option<u32>,
}

struct Followed {
    /// Its place among the step's requests.
    index: usize,
    started_at: Instant,
    /// Names the load of the document that made it.
    loader: String,
    /// Whether the step goes on without it. Its answer still counts if it comes.
    is_set_aside: bool,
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
            NetworkEvent::Answered(answer) => self.answer(&answer, moment.order, held, seen),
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
        if sent.kind == ResourceKind::Document {
            self.navigation_began = Some(moment.order);
        }
        let earlier = self
            .answered
            .get(&call_key(&sent.request.method, &sent.request.url));
        let repeats = earlier.copied().unwrap_or(0);
        let detail = RequestDetail {
            hides_body: sent.request.has_post_data && sent.request.post_data.is_empty(),
            callers: frames_of(&sent.initiator.stack),
            ..RequestDetail::default()
        };
        let open = Followed {
            is_set_aside: false,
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
            repeats,
            follows_arrival: self.has_arrived,
            detail,
        });
    }

    fn answer(
        &mut self,
        answer: &ResponseReceived,
        order: u32,
        held: &HeldRequests,
        seen: &mut [SeenRequest],
    ) {
        let open = self.open.get(&answer.request_id);
        if let Some(request) = open.and_then(|open| seen.get_mut(open.index)) {
            request.status = answer.response.status;
            request.order = order;
            if let Some(failed) = held.take_failure(&answer.request_id) {
                request.detail.inner_error = failed.inner_error;
                request.detail.failed_answer = Some(Arc::new(failed.answer));
            }
            request.detail.kept_answer = held.take_body(&answer.request_id);
            request.detail.retry_after_seconds = retry_after(&answer.response.headers);
            self.arrivals.answer |= is_caused_fetch(request);
            if request.kind.is_call() {
                *self
                    .answered
                    .entry(call_key(&request.method, &request.url))
                    .or_default() += 1;
            }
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
        let cause = cause_of(failed);
        if let Some(reason) = held.reason(&request.method, &request.url) {
            request.held = Some(reason);
            if matches!(request.kind, ResourceKind::Fetch | ResourceKind::Document) {
                request.order = order;
            }
        } else if cause == OUT_OF_ROOM {
            request.held = Some(HoldReason::Overload);
        } else if failed.canceled || cause == ABORTED {
            request.detail.cancelled = true;
        } else {
            request.order = order;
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
    /// Gives the `order` at which the tab began to leave for this one.
    pub fn keep_only_load(&mut self, loader: &str) -> Option<u32> {
        self.open.retain(|_, open| open.loader == loader);
        self.answered.clear();
        self.holds_up_load = false;
        self.note_arrival();
        self.navigation_began.take()
    }

    pub fn note_arrival(&mut self) {
        self.has_arrived = true;
    }

    /// Goes on without the requests that are open now.
    pub fn set_aside(&mut self, seen: &[SeenRequest]) {
        for open in self.open.values_mut() {
            open.is_set_aside = true;
            let request = seen.get(open.index);
            self.holds_up_load |= request.is_some_and(|request| !request.kind.is_api());
        }
    }

    /// Whether one of those that were set aside keeps its document from ever finishing its load.
    pub fn holds_up_load(&self) -> bool {
        self.holds_up_load
    }

    /// The requests that have not ended and have not been set aside, each with the time at which it started.
    pub fn open<'a>(
        &'a self,
        seen: &'a [SeenRequest],
    ) -> impl Iterator<Item = (&'a SeenRequest, Instant)> {
        let open = self.open.values().filter(|open| !open.is_set_aside);
        open.filter_map(|open| Some((seen.get(open.index)?, open.started_at)))
    }

    /// Stops following the open requests, and gives their places among the step's requests.
    pub fn give_up(&mut self) -> Vec<usize> {
        let awaited = self.open.drain().filter(|(_, open)| !open.is_set_aside);
        let mut indexes: Vec<usize> = awaited.map(|(_, open)| open.index).collect();
        indexes.sort_unstable();
        indexes
    }

    /// What has arrived since this was last called.
    pub fn take_arrivals(&mut self, seen: &[SeenRequest]) -> Arrivals {
        let unanswered = self
            .open
            .values()
            .filter_map(|open| seen.get(open.index))
            .filter(|request| request.status.is_none() && is_caused_fetch(request))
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
        self.answered.clear();
        self.has_arrived = false;
    }
}

fn call_key(method: &str, url: &str) -> (String, String) {
    let path = url.split('?').next().unwrap_or_default();
    (method.to_owned(), path.to_owned())
}

/// A date in its place is rare, and counts as no advice.
fn retry_after(headers: &BTreeMap<String, String>) -> Option<u64> {
    let mut headers = headers.iter();
    let (_, value) = headers.find(|(name, _)| name.eq_ignore_ascii_case("retry-after"))?;
    value.trim().parse().ok()
}

fn is_caused_fetch(request: &SeenRequest) -> bool {
    request.kind == ResourceKind::Fetch && !request.background
}

/// Whether a request says nothing about the app. A browser with tabs asks for icons whenever it
/// likes.
pub(super) fn is_incidental(sent: &RequestWillBeSent) -> bool {
    let url = &sent.request.url;
    let is_icon = matches!(&sent.kind, ResourceKind::Other(name) if name == "other")
        && sent.initiator.kind == InitiatorKind::Unnamed
        && url.contains("icon");
    is_icon || sent.kind == ResourceKind::Preflight || url.starts_with("data:")
}

pub(super) fn cause_of(failed: &LoadingFailed) -> String {
    let cors_error = &failed.cors_error_status.cors_error;
    if !cors_error.is_empty() {
        format!("CORS {cors_error}")
    } else if !failed.error_text.is_empty() {
        failed.error_text.clone()
    } else {
        format!("blocked by {}", failed.blocked_reason)
    }
}
