//! A state of the app, known by how to get there from a clean start.

use std::sync::Arc;

use scout_model::action::{Action, ActionKey};
use scout_model::control::Control;
use scout_model::page::Page;
use scout_policy::actions::Visitor;

use crate::summary::StepSummary;

/// One of the config's contexts, as far as planning goes.
#[derive(Debug, Clone, PartialEq)]
pub struct Context {
    pub name: String,
    pub visitor: Visitor,
    /// Whether the config has others, so that reports have to name this one.
    pub is_one_of_several: bool,
}

#[derive(Debug, Clone)]
pub struct Position {
    pub context: Arc<Context>,
    /// What each action on the way was seen to do. There are none before the first load.
    pub steps: Vec<Arc<StepSummary>>,
}

/// Equal for positions that are reached in the same way.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PositionKey {
    context: String,
    way: Vec<ActionKey>,
}

impl Context {
    /// Its name, where reports give it.
    pub fn label(&self) -> Option<String> {
        self.is_one_of_several.then(|| self.name.clone())
    }

    /// A text about this context, after its name where reports give that.
    pub fn labelled(&self, text: impl std::fmt::Display) -> String {
        match self.label() {
            Some(name) => format!("[{name}] {text}"),
            None => text.to_string(),
        }
    }
}

impl Position {
    /// Before the first load.
    pub fn start(context: Arc<Context>) -> Self {
        let steps = Vec::new();
        Self { context, steps }
    }

    #[must_use]
    pub fn after(&self, step: Arc<StepSummary>) -> Self {
        let mut next = self.clone();
        next.steps.push(step);
        next
    }

    /// Nothing before the first load.
    pub fn page(&self) -> Option<&Arc<Page>> {
        Some(self.steps.last()?.page())
    }

    /// The control that an action here would act on.
    pub fn control_for(&self, action: &Action) -> Option<&Control> {
        self.page()?.control(action.target()?)
    }

    /// Whether the last step came to a page that loading its address would give too.
    pub fn has_own_address(&self) -> bool {
        let Some((step, earlier)) = self.steps.split_last() else {
            return false;
        };
        let page = step.page();
        let has_moved = earlier
            .last()
            .is_none_or(|before| before.page().url != page.url);
        has_moved && page.is_html && page.overlay.is_none() && !step.traffic.ends_on_posted_page
    }

    pub fn way(&self) -> Vec<Action> {
        self.steps.iter().map(|step| step.action.clone()).collect()
    }

    pub fn way_keys(&self) -> Vec<ActionKey> {
        self.steps.iter().map(|step| step.action.key()).collect()
    }

    pub fn key(&self) -> PositionKey {
        PositionKey {
            context: self.context.name.clone(),
            way: self.way_keys(),
        }
    }
}

impl PositionKey {
    #[must_use]
    pub fn after(&self, action: &Action) -> Self {
        let mut next = self.clone();
        next.way.push(action.key());
        next
    }
}
