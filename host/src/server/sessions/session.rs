//! One session: a browser context that is signed in once, and its tabs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use scout_browser::BrowserError;
use scout_model::error::Result;
use scout_model::step::Step;

use super::error::{MOST_TABS, SessionError};
use super::tab::AgentTab;
use crate::app::{App, OpenContext, enter_app};
use crate::project::config::ContextConfig;
use crate::step::{Actor, Driver, Manner, Pace};

pub struct Session {
    pub name: String,
    /// What the agent says that it is doing.
    pub task: Option<String>,
    /// Each with its ID. The latest comes last.
    tabs: Vec<(u32, AgentTab)>,
    home: Option<Home>,
}

/// Where a session's tabs open.
struct Home {
    app: Arc<App>,
    config: ContextConfig,
    context: OpenContext,
}

impl Session {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            task: None,
            tabs: Vec::new(),
            home: None,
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
        let is_usable = |home: &&Home| Arc::ptr_eq(&home.app, app) && home.context.is_alive();
        let (driver, step) = match self.home.as_ref().filter(is_usable) {
            Some(home) if context.is_none_or(|name| name == home.config.name) => {
                let mut driver = home.context.new_tab().await?;
                let step = home.enter(&mut driver, url.as_str()).await?;
                (driver, step)
            }
            Some(home) if self.has_tabs() => {
                return Err(SessionError::InOtherContext(home.config.name.clone()).into());
            }
            _ => {
                self.move_in(app, app.context_config(context)?, url.as_str())
                    .await?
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
            .map(|driver| (next_tab_id(), AgentTab::new(driver)))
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

    /// Signs in, and makes a new browser context the session's home.
    async fn move_in(
        &mut self,
        app: &Arc<App>,
        config: ContextConfig,
        url: &str,
    ) -> Result<(Driver, Step)> {
        let state = app.signed_in(&config, None).await?;
        let home = Home {
            app: app.clone(),
            context: app.open_context(&config).await?,
            config,
        };
        let mut driver = home.context.new_tab().await?;
        home.context.start_over(&mut driver, &state, url).await?;
        let mut step = home.enter(&mut driver, url).await?;

        let has_expired = state.is_asked_for(step.page()) && step.page().url != url;
        if has_expired {
            let state = app.signed_in(&home.config, Some(&state)).await?;
            home.context.start_over(&mut driver, &state, url).await?;
            step = home.enter(&mut driver, url).await?;
        }
        self.home = Some(home);
        Ok((driver, step))
    }

    fn why_missing(&self, id: Option<u32>, open: Vec<u32>) -> SessionError {
        if self
            .home
            .as_ref()
            .is_some_and(|home| !home.context.is_alive())
        {
            return SessionError::BrowserExited;
        }
        let session = self.name.clone();
        match id {
            Some(id) if !open.is_empty() => SessionError::NoSuchTab { session, id, open },
            _ => SessionError::NoTab { session },
        }
    }
}

impl Home {
    async fn enter(&self, driver: &mut Driver, url: &str) -> Result<Step> {
        let pace = Pace::brief(&self.app.project.config);
        Ok(enter_app(driver, url, &self.config, &Manner::new(Actor::Agent, pace)).await?)
    }
}

/// No two tabs of a server share an ID, so one session's is never mistaken for another's.
fn next_tab_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
