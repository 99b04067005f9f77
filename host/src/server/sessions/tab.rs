//! An agent's tab, with what it takes to make another like it.

use scout_model::action::Action;
use scout_model::control::Flag;
use scout_model::step::Step;

use crate::step::{Actor, Driver, Manner, Pace, StepError};

const LONGEST_TRAIL: usize = 50;

pub struct AgentTab {
    pub driver: Driver,
    /// The project's paths of the files that it has downloaded.
    pub downloads: Vec<String>,
    /// What has been done since the URL last changed, leaving out whatever wrote.
    trail: Vec<Action>,
}

impl AgentTab {
    pub fn new(driver: Driver) -> Self {
        Self {
            driver,
            downloads: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// `action` is as the agent gave it: the step's own has its text shortened and redacted.
    pub fn remember(&mut self, action: &Action, step: &Step) {
        let after = step.page();
        let has_stayed = step.before.as_ref().is_some_and(|before| {
            before.url == after.url && before.live.document == after.live.document
        });
        let can_be_repeated = matches!(
            action,
            Action::Click { .. }
                | Action::Fill { .. }
                | Action::Type { .. }
                | Action::Select { .. }
                | Action::Press { .. }
                | Action::Hover { .. }
                | Action::Scroll { .. }
        );
        if !has_stayed || self.trail.len() == LONGEST_TRAIL {
            self.trail.clear();
        } else if can_be_repeated && !step.wrote() {
            self.trail.push(action.clone());
        }
    }

    /// A new tab with the same cookies and storage, in the same state as far as getting there
    /// writes nothing.
    pub async fn fork(&self, pace: Pace) -> Result<Self, StepError> {
        let url = self.driver.tab.main_frame()?.url;
        let storage = self.driver.read_storage().await?;
        let manner = Manner::new(Actor::Agent, pace);
        let mut driver = self.driver.open_sibling().await?;
        driver.replace_storage(&storage).await?;
        driver.perform(&Action::load(url), &manner).await?;
        for action in &self.trail {
            if is_possible(&driver, action) {
                driver.perform(action, &manner).await?;
            }
        }
        Ok(Self::new(driver))
    }
}

/// A control may be gone for good, like a banner that was dismissed, or wait for a write that is
/// not repeated.
fn is_possible(driver: &Driver, action: &Action) -> bool {
    let Some(target) = action.target() else {
        return true;
    };
    let control = driver.page().and_then(|page| page.control(target));
    control.is_some_and(|control| !control.is(Flag::Disabled | Flag::Readonly))
}
