//! A step that is under way: the tab, with the means to look at it and to let it settle.

use std::sync::Arc;

use scout_browser::Tab;
use scout_model::control::Control;
use scout_model::form::Field;
use scout_model::page::Page;
use scout_model::step::{FIRST_LOOK_MS, Look};
use scout_policy::forms::{Candidates, candidates_for};
use vec1::Vec1;

use super::draft::Draft;
use super::error::Result;
use super::exploration::Exploration;
use super::manner::Pace;
use super::observe::{Element, Observer, is_own_frame};
use super::settle::{Horizon, Network, Settler};
use super::setup::StepSetup;

pub struct LiveStep<'a> {
    pub setup: &'a StepSetup,
    pub tab: &'a Tab,
    pub exploration: &'a Exploration,
    pub observer: &'a mut Observer,
    pub settler: &'a mut Settler,
    pub pace: Pace,
    pub draft: Draft,
    /// Whether the page has just settled for the first look, and need not do so again.
    pub is_at_rest: bool,
}

impl LiveStep<'_> {
    pub fn locate(&self, control: &Control) -> Result<Element> {
        self.observer.locate(self.tab, control)
    }

    /// The values that Scout would type into a field.
    pub fn candidates_for(&self, field: &Field) -> Candidates {
        let policy = &self.setup.policy;
        let usual = candidates_for(policy, field);
        self.made_unique(usual, field)
    }

    /// The same values, after a unique one if this step is to have those.
    pub fn made_unique(&self, usual: Candidates, field: &Field) -> Candidates {
        match &self.draft.tag {
            Some(tag) => usual.with_tag(&self.setup.policy, field, tag),
            None => usual,
        }
    }

    pub fn is_own(&self, element: &Element) -> bool {
        is_own_frame(&self.setup.site, self.tab, &element.frame)
    }

    /// Runs the page until nothing that the step caused is due within `ms` of its action.
    pub async fn settle(&mut self, ms: u64, network: Network) -> Result<()> {
        self.is_at_rest = false;
        let horizon = Horizon {
            ms,
            clock: self.pace.clock,
            network,
        };
        let activity = &mut self.draft.activity;
        self.settler
            .settle(self.setup, self.tab, horizon, activity)
            .await
    }

    /// Settles for the first look, without taking it yet.
    pub async fn come_to_rest(&mut self) -> Result<()> {
        if !self.is_at_rest {
            self.settle(self.pace.first_look_ms, Network::Await).await?;
            self.is_at_rest = true;
        }
        Ok(())
    }

    /// Lets the page react to the first half of an action, and gives the page as it then is.
    pub async fn pause(&mut self) -> Result<Arc<Page>> {
        self.settle(FIRST_LOOK_MS, Network::Await).await?;
        let page = self.observer.look(self.tab).await?;
        self.draft.midway = Some(page.clone());
        self.tab.continue_step();
        Ok(page)
    }

    /// The control as it is after the latest pause. A framework may have replaced its element.
    pub fn refreshed(&self, control: &Control) -> Option<Control> {
        let Some(page) = &self.draft.midway else {
            return Some(control.clone());
        };
        let same = page.control_by_number(control.number);
        same.or_else(|| page.control_by_id(&control.id)).cloned()
    }

    /// Takes the looks that the pace asks for.
    pub async fn take_looks(&mut self) -> Result<Vec1<Look>> {
        self.come_to_rest().await?;
        let mut looks = Vec1::new(Look {
            after_ms: self.pace.first_look_ms,
            page: self.observer.look(self.tab).await?,
        });
        if self.pace.last_look_ms > self.pace.first_look_ms {
            looks.push(
                self.look_later(looks.last(), self.pace.last_look_ms)
                    .await?,
            );
        }
        Ok(looks)
    }

    /// A page that has nothing more to do, or that never settled, is not looked at again.
    pub async fn look_later(&mut self, previous: &Look, after_ms: u64) -> Result<Look> {
        let mut page = previous.page.clone();
        if self.settler.has_more_due(self.pace) && self.draft.activity.unsettled.is_none() {
            self.settle(after_ms, Network::Await).await?;
            page = self.observer.look(self.tab).await?;
        }
        Ok(Look { after_ms, page })
    }
}
