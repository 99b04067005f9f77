//! A walker's tab. Each load in it is a clean start, signed in; one that has died is replaced.

use std::sync::Arc;

use scout_browser::BrowserError;
use scout_model::action::Action;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_policy::probes::Probe;

use super::error::Result;
use super::shared::Walk;
use crate::app::{OpenContext, SignedIn, enter_app};
use crate::project::config::ContextConfig;
use crate::step::{Actor, Driver, Manner, Pace};

pub struct WalkTab {
    pub walk: Arc<Walk>,
    pub context: Arc<ContextConfig>,
    /// The sign-in of the latest clean start.
    pub signed_in: Arc<SignedIn>,
    open: Option<OpenTab>,
}

struct OpenTab {
    driver: Driver,
    context: OpenContext,
}

impl WalkTab {
    /// Opens nothing until the first load.
    pub fn new(walk: &Arc<Walk>, context: &Arc<ContextConfig>) -> Self {
        Self {
            walk: walk.clone(),
            context: context.clone(),
            signed_in: Arc::default(),
            open: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn driver(&mut self) -> Result<&mut Driver> {
        Ok(&mut self.open.as_mut().ok_or(BrowserError::Gone)?.driver)
    }

    pub fn into_driver(self) -> Result<Driver> {
        Ok(self.open.ok_or(BrowserError::Gone)?.driver)
    }

    /// The page as it was last seen, if the tab can still be used.
    pub fn page(&self) -> Option<&Arc<Page>> {
        let driver = &self.open.as_ref()?.driver;
        driver.page().filter(|_| driver.tab.fault().is_none())
    }

    /// The pace of a check.
    pub fn pace(&self) -> Pace {
        Pace::thorough(self.walk.config())
    }

    pub async fn perform(
        &mut self,
        action: &Action,
        probe: Option<&Probe>,
        pace: Pace,
    ) -> Result<Step> {
        let performed = match action {
            Action::Load { url } => self.start_at(url, pace).await,
            _ => self.act(action, probe, pace).await,
        };
        if performed
            .as_ref()
            .is_err_and(|error| error.is_dead_page() || error.is_lost_browser())
        {
            self.open = None;
        }
        // A check does not follow popups, and dropping them closes them.
        if let Some(open) = &self.open {
            open.driver.tab.take_popups();
        }
        performed
    }

    async fn act(&mut self, action: &Action, probe: Option<&Probe>, pace: Pace) -> Result<Step> {
        let fixtures = self.walk.registry.clone();
        let manner = Manner {
            probe: probe.cloned(),
            ..Manner::new(Actor::Scout { fixtures }, pace)
        };
        Ok(self.driver()?.perform(action, &manner).await?)
    }

    async fn start_at(&mut self, address: &str, pace: Pace) -> Result<Step> {
        let app = &self.walk.app;
        self.signed_in = app.signed_in(&self.context, None).await?;
        let mut open = match self
            .open
            .take()
            .filter(|open| open.driver.tab.fault().is_none())
        {
            Some(open) => open,
            None => {
                let context = app.open_context(&self.context).await?;
                let driver = context.new_tab().await?;
                OpenTab { driver, context }
            }
        };
        open.context
            .start_over(&mut open.driver, &self.signed_in, address)
            .await?;
        let driver = &mut self.open.insert(open).driver;
        Ok(enter_app(driver, address, &self.context, pace).await?)
    }
}
