//! Remembers why requests were held, and the answers that failed or are wanted, until their tabs hear
//! that they have ended.

use std::collections::VecDeque;

use parking_lot::Mutex;
use scout_model::network::{HoldReason, InnerError, KeptAnswer, Response};

const MOST_REMEMBERED: usize = 256;
const LARGEST_KEPT_BODY: usize = 512 << 10;

#[derive(Default)]
pub struct HeldRequests {
    /// They go by method and URL, because a service worker's request has an ID of its own.
    latest: Mutex<VecDeque<Held>>,
    /// By the request's ID in its tab.
    failures: Mutex<VecDeque<(String, FailedAnswer)>>,
    /// Likewise.
    bodies: Mutex<VecDeque<(String, KeptAnswer)>>,
}

pub struct FailedAnswer {
    pub answer: Response,
    pub inner_error: Option<InnerError>,
}

struct Held {
    method: String,
    url: String,
    reason: HoldReason,
}

impl Held {
    fn is(&self, method: &str, url: &str) -> bool {
        self.method == method && self.url == url
    }
}

impl HeldRequests {
    pub fn remember(&self, method: &str, url: &str, reason: HoldReason) {
        self.forget(method, url);
        let mut latest = self.latest.lock();
        if latest.len() == MOST_REMEMBERED {
            latest.pop_front();
        }
        latest.push_back(Held {
            method: method.to_owned(),
            url: url.to_owned(),
            reason,
        });
    }

    /// For a request that is let out, whose failure would then be a real one.
    pub fn forget(&self, method: &str, url: &str) {
        self.latest.lock().retain(|held| !held.is(method, url));
    }

    /// The body that `note_answer` kept for a request, which stays there.
    pub fn failed_body(&self, request_id: &str) -> Option<Vec<u8>> {
        let failures = self.failures.lock();
        let (_, failed) = failures.iter().find(|(id, _)| id == request_id)?;
        Some(failed.answer.body.clone())
    }

    /// Keeps the start of an answer that is a failure, by its status or by `inner_error`.
    pub fn note_answer(
        &self,
        request_id: Option<String>,
        answer: &Response,
        inner_error: Option<InnerError>,
    ) {
        let has_failed = answer.status >= 400 || inner_error.is_some();
        let Some(request_id) = request_id.filter(|_| has_failed) else {
            return;
        };
        let answer = Response {
            status: answer.status,
            headers: answer.headers.clone(),
            body: answer
                .body
                .iter()
                .copied()
                .take(LARGEST_KEPT_BODY)
                .collect(),
        };
        let mut failures = self.failures.lock();
        if failures.len() == MOST_REMEMBERED {
            failures.pop_front();
        }
        failures.push_back((
            request_id,
            FailedAnswer {
                answer,
                inner_error,
            },
        ));
    }

    pub fn keep_body(&self, request_id: Option<String>, answer: &Response) {
        let mut bodies = self.bodies.lock();
        if bodies.len() == MOST_REMEMBERED {
            bodies.pop_front();
        }
        bodies.extend(request_id.zip(KeptAnswer::of(&answer.body)));
    }

    pub fn take_body(&self, request_id: &str) -> Option<KeptAnswer> {
        let mut bodies = self.bodies.lock();
        let index = bodies.iter().position(|(id, _)| id == request_id)?;
        bodies.remove(index).map(|(_, body)| body)
    }

    pub fn take_failure(&self, request_id: &str) -> Option<FailedAnswer> {
        let mut failures = self.failures.lock();
        let index = failures.iter().position(|(id, _)| id == request_id)?;
        failures.remove(index).map(|(_, failed)| failed)
    }

    pub fn reason(&self, method: &str, url: &str) -> Option<HoldReason> {
        let latest = self.latest.lock();
        let held = latest.iter().find(|held| held.is(method, url))?;
        Some(held.reason)
    }
}
