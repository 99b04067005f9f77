//! What the router, which applies a tab's events, shares with the `Tab` that reads them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::log::TabLog;
use super::observed::Observed;
use crate::cdp::ids::Session;
use crate::error::BrowserError;

pub struct TabState {
    /// The main frame has the same ID.
    pub target_id: String,
    pub session: Session,
    pub context_id: String,
    pub observed: Mutex<Observed>,
    /// The tabs that this one has opened, until somebody takes them.
    pub popups: Mutex<Vec<Arc<TabState>>>,
    pub accepts_dialogs: Switch,
    /// What an accepted `prompt` is answered with, in place of its default.
    pub prompt_text: Mutex<Option<String>>,
    /// Only a tab whose context is an agent's has one.
    pub log: Mutex<Option<TabLog>>,
    pub forbids_leaving: Switch,
    /// Wakes those who wait, after each event.
    pub changed: Notify,
}

/// Counts those who want a mode. It is on until the last of them has let go.
#[derive(Default)]
pub struct Switch(AtomicUsize);

impl TabState {
    pub fn new(target_id: String, session: Session, context_id: String) -> Self {
        Self {
            observed: Mutex::new(Observed::new(target_id.clone())),
            target_id,
            session,
            context_id,
            popups: Mutex::default(),
            accepts_dialogs: Switch::default(),
            prompt_text: Mutex::default(),
            log: Mutex::default(),
            forbids_leaving: Switch::default(),
            changed: Notify::new(),
        }
    }

    /// For a call that nobody awaits. A document that has gone, or that has no script, has nothing
    /// to be told.
    pub fn note_script_failure(&self, error: Option<BrowserError>) {
        if let Some(BrowserError::ScriptFailed { call, message }) = error {
            let failure = format!("{call}: {message}");
            self.observed.lock().events.add_script_failure(&failure);
        }
    }

    /// Marks the tab as one that can no longer be used.
    pub fn fail(&self, fault: BrowserError) {
        self.observed.lock().fault = Some(fault);
        self.changed.notify_waiters();
    }
}

impl Switch {
    pub fn hold(&self) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }

    pub fn release(&self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }

    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::SeqCst) > 0
    }
}
