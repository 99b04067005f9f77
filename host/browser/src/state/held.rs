//! Remembers why requests were held, and what failed inside their answers, until their tabs hear
//! that they have ended.

use std::collections::VecDeque;

use parking_lot::Mutex;
use scout_model::network::{HoldReason, InnerError};

const MOST_REMEMBERED: usize = 256;

#[derive(Default)]
pub struct HeldRequests {
    /// They go by method and URL, because a service worker's request has an ID of its own.
    latest: Mutex<VecDeque<Held>>,
    /// By the request's ID in its tab.
    errors: Mutex<VecDeque<(String, InnerError)>>,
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

    pub fn remember_error(&self, request_id: Option<String>, error: Option<InnerError>) {
        let mut errors = self.errors.lock();
        errors.extend(request_id.zip(error));
        if errors.len() > MOST_REMEMBERED {
            errors.pop_front();
        }
    }

    pub fn take_error(&self, request_id: &str) -> Option<InnerError> {
        let mut errors = self.errors.lock();
        let index = errors.iter().position(|(id, _)| id == request_id)?;
        errors.remove(index).map(|(_, error)| error)
    }

    pub fn reason(&self, method: &str, url: &str) -> Option<HoldReason> {
        let latest = self.latest.lock();
        let held = latest.iter().find(|held| held.is(method, url))?;
        Some(held.reason)
    }
}
