//! A browser context that is signed in once, and whose actions an agent or a flow chooses.

use std::sync::Arc;

use scout_model::error::Result;
use scout_model::step::Step;

use super::context::OpenContext;
use super::instance::App;
use super::setup_steps::enter_app;
use crate::project::config::ContextConfig;
use crate::step::{Actor, Driver, Manner, Pace};

pub struct Visit {
    pub app: Arc<App>,
    pub config: Arc<ContextConfig>,
    context: OpenContext,
}

impl Visit {
    /// Signs in, and opens a first tab at `url`.
    pub async fn begin(
        app: &Arc<App>,
        config: ContextConfig,
        url: &str,
    ) -> Result<(Self, Driver, Step)> {
        let state = app.signed_in(&config, None).await?;
        let visit = Self {
            app: app.clone(),
            context: app.open_context(&config).await?,
            config: Arc::new(config),
        };
        visit.context.in_browser.keep_logs();
        let mut driver = visit.context.new_tab().await?.for_agent();
        visit.context.start_over(&mut driver, &state, url).await?;
        let mut step = visit.enter(&mut driver, url).await?;

        let has_expired = state.is_asked_for(step.page()) && step.page().url != url;
        if has_expired {
            let state = app.signed_in(&visit.config, Some(&state)).await?;
            visit.context.start_over(&mut driver, &state, url).await?;
            step = visit.enter(&mut driver, url).await?;
        }
        Ok((visit, driver, step))
    }

    pub fn is_alive(&self) -> bool {
        self.context.is_alive()
    }

    pub async fn open_tab(&self, url: &str) -> Result<(Driver, Step)> {
        let mut driver = self.context.new_tab().await?.for_agent();
        let step = self.enter(&mut driver, url).await?;
        Ok((driver, step))
    }

    async fn enter(&self, driver: &mut Driver, url: &str) -> Result<Step> {
        let manner = Manner::new(Actor::Agent, Pace::brief(&self.app.project.config));
        Ok(enter_app(driver, url, &self.config, &manner).await?)
    }
}
