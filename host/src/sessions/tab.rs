//! An agent's tab, with what it takes to make another like it.

use std::sync::Arc;

use anyhow::Result;

use crate::model::step::{Move, Step, Verb};
use crate::sandbox::Registry;
use crate::step::Driver;

const LONGEST_TRAIL: usize = 50;

pub struct Tab {
    pub id: u32,
    pub driver: Driver,
    /// What has been done since the URL last changed, leaving out whatever wrote.
    trail: Vec<Move>,
}

impl Tab {
    pub fn new(id: u32, driver: Driver) -> Self {
        Self {
            id,
            driver,
            trail: Vec::new(),
        }
    }

    pub fn remember(&mut self, step: &Step) {
        let is_same_page = |before: &Arc<crate::model::page::Page>| {
            before.url == step.page().url && before.document == step.page().document
        };
        if !step.before.as_ref().is_some_and(is_same_page) || self.trail.len() == LONGEST_TRAIL {
            self.trail.clear();
        } else if !step.wrote()
            && matches!(
                step.action.verb,
                Verb::Click | Verb::Fill | Verb::Type | Verb::Select | Verb::Press
            )
        {
            self.trail.push(Move {
                value: step.typed.clone().or(step.action.value.clone()),
                ..step.action.clone()
            });
        }
    }

    /// A new tab with the same cookies and storage, brought to the same state as far as that writes nothing.
    pub async fn fork(&mut self, registry: &Arc<Registry>) -> Result<Self> {
        let source = &mut self.driver;
        let (url, stored) = (source.tab.main_frame()?.url, source.stored().await?);
        let mut driver = Driver::open(&source.app, &source.tab.context, source.persona()).await?;
        driver.replace_storage(&stored).await?;
        driver.load(&url).await?;
        for action in &self.trail {
            // A control may be gone for good, like a banner that was dismissed.
            if driver.page().is_some_and(|page| {
                action.verb == Verb::Press || page.control_by_id(&action.target).is_some()
            }) {
                driver.perform(action, None, registry).await?;
            }
        }
        Ok(Self::new(0, driver))
    }
}
