//! The writes that pages have made while Scout chose the actions, in every tab and on every try.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use scout_model::write::Write;
use scout_policy::secrets::Secrets;

/// Of those that were sent, and of those that were held. An app may put anything into its paths.
const MOST_WRITES: usize = 1000;

#[derive(Default)]
pub struct WriteLog {
    sent: Mutex<BTreeSet<Write>>,
    held: Mutex<BTreeSet<Write>>,
    has_altered: AtomicBool,
}

impl WriteLog {
    pub fn add(&self, write: Write) {
        if !write.held && write.effect.may_alter() {
            self.has_altered.store(true, Ordering::Relaxed);
        }
        let mut list = if write.held { &self.held } else { &self.sent }.lock();
        if list.len() < MOST_WRITES {
            list.insert(write);
        }
    }

    /// Whether a write has left that may have changed or destroyed what was there, since the data
    /// was last put back.
    pub fn has_altered(&self) -> bool {
        self.has_altered.load(Ordering::Relaxed)
    }

    pub fn note_reset(&self) {
        self.has_altered.store(false, Ordering::Relaxed);
    }

    /// Each different write once, sorted and without secrets.
    pub fn all(&self, secrets: &Secrets) -> Vec<Write> {
        let redacted = |write: &Write| {
            let mut write = write.clone();
            secrets.redact_name(&mut write.name.request);
            if let Some(operation) = &mut write.name.operation {
                secrets.redact_name(operation);
            }
            write
        };
        let (sent, held) = (self.sent.lock(), self.held.lock());
        let all: BTreeSet<Write> = sent.iter().chain(held.iter()).map(redacted).collect();
        all.into_iter().collect()
    }
}
