//! Knows which context each tab, frame and worker is in, and which tab each session belongs to.

use std::collections::HashMap;
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use crate::cdp::events::target::{Attached, TargetKind};
use crate::cdp::ids::Session;
use crate::error::BrowserError;
use crate::state::tab_state::TabState;

#[derive(Default)]
pub struct Targets {
    /// The contexts that Scout made, by their IDs. It leaves the tabs of all others alone.
    checkpoints: HashMap<String, Arc<Checkpoint>>,
    /// By the ID of the target, which is also that of its main frame.
    tabs: HashMap<String, Arc<TabState>>,
    tabs_by_session: HashMap<Session, Arc<TabState>>,
    /// The context of each frame and worker. An entry outlives its frame, whose last requests come
    /// late.
    contexts_by_frame: HashMap<String, String>,
}

impl Targets {
    pub fn add_context(&mut self, context_id: String, checkpoint: Arc<Checkpoint>) {
        self.checkpoints.insert(context_id, checkpoint);
    }

    pub fn remove_context(&mut self, context_id: &str) {
        self.checkpoints.remove(context_id);
        self.contexts_by_frame
            .retain(|_, context| context != context_id);
    }

    pub fn add_frame(&mut self, frame_id: &str, context_id: &str) {
        self.contexts_by_frame
            .insert(frame_id.to_owned(), context_id.to_owned());
    }

    /// Where the requests of a frame or a worker are decided, if it is in a context of Scout's.
    pub fn checkpoint_of(&self, frame_id: &str) -> Option<Arc<Checkpoint>> {
        let context_id = self.contexts_by_frame.get(frame_id)?;
        self.checkpoints.get(context_id).cloned()
    }

    pub fn tab(&self, target_id: &str) -> Option<Arc<TabState>> {
        self.tabs.get(target_id).cloned()
    }

    pub fn tab_of(&self, session: &Session) -> Option<Arc<TabState>> {
        self.tabs_by_session.get(session).cloned()
    }

    /// Takes note of a new target, and gives the tab that it is or is part of.
    pub fn attach(&mut self, parent: &Session, attached: &Attached) -> Option<Arc<TabState>> {
        let target = &attached.target_info;
        let is_ours = self.checkpoints.contains_key(&target.browser_context_id);
        if is_ours {
            self.add_frame(&target.target_id, &target.browser_context_id);
        }
        let tab = match target.kind {
            TargetKind::Page if is_ours => self.add_tab(attached),
            TargetKind::Iframe | TargetKind::Worker => self.tab_of(parent)?,
            TargetKind::Page | TargetKind::Other => return None,
        };
        self.tabs_by_session
            .insert(attached.session_id.clone(), tab.clone());
        Some(tab)
    }

    fn add_tab(&mut self, attached: &Attached) -> Arc<TabState> {
        let target = &attached.target_info;
        let tab = Arc::new(TabState::new(
            target.target_id.clone(),
            attached.session_id.clone(),
            target.browser_context_id.clone(),
        ));
        if let Some(opener) = self.tabs.get(&target.opener_id) {
            opener.popups.lock().push(tab.clone());
        }
        self.tabs.insert(target.target_id.clone(), tab.clone());
        tab
    }

    pub fn detach(&mut self, session: &Session) {
        let Some(tab) = self.tabs_by_session.remove(session) else {
            return;
        };
        if tab.session == *session {
            self.tabs.remove(&tab.target_id);
            self.tabs_by_session
                .retain(|_, other| !Arc::ptr_eq(other, &tab));
            tab.fail(BrowserError::Gone);
        } else {
            tab.observed.lock().frames.end_session(session);
            tab.changed.notify_waiters();
        }
    }

    pub fn fail_all_tabs(&mut self, fault: &BrowserError) {
        for (_, tab) in self.tabs.drain() {
            tab.fail(fault.clone());
        }
    }
}
