//! One session: a browser context that is signed in once, and its tabs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use scout_browser::BrowserError;
use scout_model::error::Result;
use scout_model::flow::Flow;
use scout_model::step::Step;

use super::error::{MOST_TABS, SessionError};
use super::tab::AgentTab;
use crate::app::{App, Visit};
use crate::flow::{Deed, Recorder};

pub struct Session {
    pub name: String,
    /// What the agent says that it is doing.
    pub task: Option<String>,
    /// Each with its ID. The latest comes last.
    tabs: Vec<(u32, AgentTab)>,
    /// Where its tabs open.
    visit: Option<Visit>,
    recorder: Recorder,
}

impl Session {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            task: None,
            tabs: Vec::new(),
            visit: None,
            recorder: Recorder::default(),
        }
    }

    pub fn has_tabs(&self) -> bool {
        !self.tabs.is_empty()
    }

    /// Gives the new tab's ID and its first step. By default it opens on the entry, in the
    /// session's context or else in the config's first.
    pub async fn open_tab(
        &mut self,
        app: &Arc<App>,
        address: Option<&str>,
        context: Option<&str>,
    ) -> Result<(u32, Step)> {
        let url = app
            .setup
            .addresses
            .resolve(address.unwrap_or(app.setup.site.entry.as_str()))?;
        if self.tab_ids().len() >= MOST_TABS {
            return Err(SessionError::TooManyTabs.into());
        }
        let is_usable = |visit: &&Visit| Arc::ptr_eq(&visit.app, app) && visit.is_alive();
        let (driver, step) = match self.visit.as_ref().filter(is_usable) {
            Some(visit) if context.is_none_or(|name| name == visit.config.name) => {
                visit.open_tab(url.as_str()).await?
            }
            Some(visit) if self.has_tabs() => {
                return Err(SessionError::InOtherContext(visit.config.name.clone()).into());
            }
            _ => {
                let (visit, driver, step) =
                    Visit::begin(app, app.context_config(context)?, url.as_str()).await?;
                self.visit = Some(visit);
                self.recorder = Recorder::default();
                (driver, step)
            }
        };
        let id = next_tab_id();
        self.tabs.push((id, AgentTab::new(driver)));
        Ok((id, step))
    }

    /// Takes in the popups that pages have opened, and lets go of tabs that have closed themselves
    /// or lost their browser.
    pub fn tab_ids(&mut self) -> Vec<u32> {
        let room = MOST_TABS.saturating_sub(self.tabs.len());
        let popups = self
            .tabs
            .iter()
            .flat_map(|(_, opener)| opener.driver.take_popups());
        let popups: Vec<(u32, AgentTab)> = popups
            .take(room)
            .map(|driver| (next_tab_id(), AgentTab::new(driver.for_agent())))
            .collect();
        // A popup does not become the default tab behind the agent's back.
        self.tabs.splice(..0, popups);
        self.tabs.retain(|(_, tab)| {
            let fault = tab.driver.tab.fault();
            !matches!(fault, Some(BrowserError::Gone | BrowserError::BrowserGone))
        });
        self.tabs.iter().map(|(id, _)| *id).collect()
    }

    /// The tab with this ID, and by default the latest.
    pub fn tab(&mut self, id: Option<u32>) -> Result<(u32, &mut AgentTab), SessionError> {
        let open = self.tab_ids();
        match open
            .iter()
            .rposition(|&other| id.is_none_or(|id| id == other))
        {
            Some(index) => Ok((open[index], &mut self.tabs[index].1)),
            None => Err(self.why_missing(id, open)),
        }
    }

    pub fn close_tab(&mut self, id: u32) {
        self.tabs.retain(|(other, _)| *other != id);
    }

    /// Writes down an action of one of its tabs.
    pub fn record(&mut self, tab: u32, deed: &Deed) {
        if let Some(visit) = &self.visit {
            self.recorder.note(&visit.app, tab, deed);
        }
    }

    pub fn recorded_flow(&self) -> Result<Flow> {
        let steps = self.recorder.steps()?;
        let visit = self.visit.as_ref();
        let one_of_several = visit.filter(|visit| visit.app.project.config.contexts.len() > 1);
        let context = one_of_several.map(|visit| visit.config.name.clone());
        Ok(Flow { context, steps })
    }

    fn why_missing(&self, id: Option<u32>, open: Vec<u32>) -> SessionError {
        if self.visit.as_ref().is_some_and(|visit| !visit.is_alive()) {
            return SessionError::BrowserExited;
        }
        let session = self.name.clone();
        match id {
            Some(id) if !open.is_empty() => SessionError::NoSuchTab { session, id, open },
            _ => SessionError::NoTab { session },
        }
    }
}

/// No two tabs of a server share an ID, so one session's is never mistaken for another's.
fn next_tab_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
