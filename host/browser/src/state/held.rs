//! Remembers why requests were held, until their tabs hear that they failed.

use std::collections::VecDeque;

use parking_lot::Mutex;
use scout_model::network::HoldReason;

const MOST_REMEMBERED: usize = 256;

/// The latest requests that were held. They go by method and URL, because a service worker's
/// request has an ID of its own.
#[derive(Default)]
pub struct HeldRequests(Mutex<VecDeque<Held>>);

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
        let mut latest = self.0.lock();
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
        self.0.lock().retain(|held| !held.is(method, url));
    }

    pub fn reason(&self, method: &str, url: &str) -> Option<HoldReason> {
        let latest = self.0.lock();
        let held = latest.iter().find(|held| held.is(method, url))?;
        Some(held.reason)
    }
}
