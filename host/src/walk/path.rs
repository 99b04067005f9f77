//! The whole steps that led to a position, which walkers and rules need and planners never see.

use std::sync::Arc;

use scout_model::action::Action;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_plan::outcome::Outcome;
use scout_plan::position::{Context, Position};
use scout_plan::summary::StepSummary;
use scout_policy::actions::Visitor;

use crate::project::config::{Config, ContextConfig};

/// The steps since a clean start. The default is none, before the first load.
#[derive(Clone, Default)]
pub struct StepPath {
    pub steps: Vec<Arc<Step>>,
}

impl StepPath {
    /// Nothing before the first load.
    pub fn page(&self) -> Option<&Arc<Page>> {
        Some(self.steps.last()?.page())
    }

    pub fn way(&self) -> Vec<Action> {
        self.steps.iter().map(|step| step.action.clone()).collect()
    }

    #[must_use]
    pub fn after(&self, step: Arc<Step>) -> Self {
        let mut next = self.clone();
        next.steps.push(step);
        next
    }

    /// The same place as a planner knows it.
    pub fn position(&self, context: Arc<Context>) -> Position {
        let steps = self
            .steps
            .iter()
            .map(|step| Arc::new(StepSummary::of(step)));
        Position {
            context,
            steps: steps.collect(),
        }
    }
}

/// A context of the config as a planner knows it.
pub fn plan_context(config: &Config, context: &ContextConfig) -> Arc<Context> {
    Arc::new(Context {
        name: context.name.clone(),
        visitor: match context.auth() {
            Some(_) => Visitor::SignedIn,
            None => Visitor::Guest,
        },
        is_one_of_several: config.contexts.len() > 1,
    })
}

/// An outcome as a planner knows it.
pub fn summarise(outcome: &Outcome<Arc<Step>>) -> Outcome {
    let summary = outcome.map_step(|step| Some(StepSummary::of(step)));
    summary.expect("every step has a summary")
}
