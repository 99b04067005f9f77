//! Knows which context each tab, frame and worker is in, and which tab each session belongs to.

use std::collections::HashMap;
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use super::instrument::Profile;
use crate::cdp::events::target::{Attached, TargetKind};
use crate::cdp::ids::Session;
use crate::device::Device;
use crate::error::BrowserError;
use crate::state::log::TabLog;
use crate::state::tab_state::TabState;

#[derive(Default)]
pub struct Targets {
    /// The contexts that Scout made, by their IDs. It leaves the tabs of all others alone.
    contexts: HashMap<String, OwnContext>,
    /// By the ID of the target, which is also that of its main frame.
    tabs: HashMap<String, Arc<TabState>>,
    tabs_by_session: HashMap<Session, Arc<TabState>>,
    /// The context of each frame and worker. An entry outlives its frame, whose last requests come
    /// late.
    contexts_by_frame: HashMap<String, String>,
    /// The context of each shared or service worker, which outlives the tab that started it.
    contexts_by_worker: HashMap<Session, String>,
}

struct OwnContext {
    checkpoint: Arc<Checkpoint>,
    profile: Profile,
    /// The target of the tab that began a step last, which hears what the shared workers do.
    active_tab: String,
}

impl Targets {
    pub fn add_context(&mut self, context_id: String, checkpoint: Arc<Checkpoint>, device: Device) {
        let context = OwnContext {
            checkpoint,
            profile: Profile {
                device,
                keeps_logs: false,
            },
            active_tab: String::new(),
        };
        self.contexts.insert(context_id, context);
    }

    /// Holds for the tabs that the context gets from now on.
    pub fn keep_logs(&mut self, context_id: &str) {
        if let Some(context) = self.contexts.get_mut(context_id) {
            context.profile.keeps_logs = true;
        }
    }

    /// Gives the session of each of the context's tabs and frames, with its tab.
    pub fn change_device(
        &mut self,
        context_id: &str,
        device: &Device,
    ) -> Vec<(Session, Arc<TabState>)> {
        if let Some(context) = self.contexts.get_mut(context_id) {
            context.profile.device = device.clone();
        }
        let sessions = self.tabs_by_session.iter();
        sessions
            .filter(|(_, tab)| tab.context_id == context_id)
            .map(|(session, tab)| (session.clone(), tab.clone()))
            .collect()
    }

    pub fn is_mobile(&self, context_id: &str) -> bool {
        let context = self.contexts.get(context_id);
        context.is_some_and(|context| context.profile.device.is_mobile)
    }

    pub fn activate(&mut self, tab: &TabState) {
        if let Some(context) = self.contexts.get_mut(&tab.context_id) {
            context.active_tab.clone_from(&tab.target_id);
        }
    }

    pub fn remove_context(&mut self, context_id: &str) {
        self.contexts.remove(context_id);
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
        Some(self.contexts.get(context_id)?.checkpoint.clone())
    }

    pub fn tab(&self, target_id: &str) -> Option<Arc<TabState>> {
        self.tabs.get(target_id).cloned()
    }

    pub fn tabs_in(&self, context_id: &str) -> Vec<Arc<TabState>> {
        let tabs = self.tabs.values();
        tabs.filter(|tab| tab.context_id == context_id)
            .cloned()
            .collect()
    }

    pub fn tab_of(&self, session: &Session) -> Option<Arc<TabState>> {
        match self.contexts_by_worker.get(session) {
            Some(context_id) => self.tab(&self.contexts.get(context_id)?.active_tab),
            None => self.tabs_by_session.get(session).cloned(),
        }
    }

    /// Takes note of a new target. If it is one to be watched, gives what it is to be given.
    pub fn attach(&mut self, parent: &Session, attached: &Attached) -> Option<Profile> {
        let target = &attached.target_info;
        let is_ours = self.contexts.contains_key(&target.browser_context_id);
        if is_ours {
            self.add_frame(&target.target_id, &target.browser_context_id);
        }
        let tab = match target.kind {
            TargetKind::Page if is_ours => self.add_tab(attached),
            TargetKind::Iframe | TargetKind::Worker => self.tab_of(parent)?,
            // A service worker is announced again by each tab that it serves.
            TargetKind::SharedWorker | TargetKind::ServiceWorker
                if is_ours && parent.is_browser() =>
            {
                let context_id = &target.browser_context_id;
                self.contexts_by_worker
                    .insert(attached.session_id.clone(), context_id.clone());
                return self.profile_of(context_id);
            }
            _ => return None,
        };
        self.tabs_by_session
            .insert(attached.session_id.clone(), tab.clone());
        self.profile_of(&tab.context_id)
    }

    pub fn is_lasting_worker(&self, session: &Session) -> bool {
        self.contexts_by_worker.contains_key(session)
    }

    pub fn profile_of(&self, context_id: &str) -> Option<Profile> {
        Some(self.contexts.get(context_id)?.profile.clone())
    }

    fn add_tab(&mut self, attached: &Attached) -> Arc<TabState> {
        let target = &attached.target_info;
        let tab = Arc::new(TabState::new(
            target.target_id.clone(),
            attached.session_id.clone(),
            target.browser_context_id.clone(),
        ));
        if self
            .profile_of(&tab.context_id)
            .is_some_and(|profile| profile.keeps_logs)
        {
            *tab.log.lock() = Some(TabLog::default());
        }
        if let Some(opener) = self.tabs.get(&target.opener_id) {
            opener.popups.lock().push(tab.clone());
        } else {
            self.activate(&tab);
        }
        self.tabs.insert(target.target_id.clone(), tab.clone());
        tab
    }

    pub fn detach(&mut self, session: &Session) {
        self.contexts_by_worker.remove(session);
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
