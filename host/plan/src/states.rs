//! The states that a run passed through, kept so that a draft rule can be tried without a browser.

use std::collections::HashMap;
use std::sync::Arc;

use scout_model::action::ActionKey;
use scout_model::control::Control;
use scout_model::page::Page;
use scout_model::step::{Look, Step};
use scout_model::text::digest;
use serde::{Deserialize, Serialize};

use crate::summary::StepSummary;

/// Builds a tree of steps, in which each distinct page is kept once.
#[derive(Default)]
pub struct StateRecorder {
    /// As JSON.
    pages: Vec<String>,
    /// The index of each page, by the digest of its JSON.
    indices: HashMap<String, usize>,
    steps: Vec<RecordedStep>,
}

/// What a [`StateRecorder`] wrote.
#[derive(Deserialize)]
pub struct States {
    pages: Vec<Arc<Page>>,
    steps: Vec<RecordedStep>,
}

#[derive(Serialize, Deserialize)]
struct RecordedStep {
    /// The step before it, which has a lower index.
    parent: Option<usize>,
    context: String,
    action: ActionKey,
    /// The time of each look, and the index of its page.
    looks: Vec<(u64, usize)>,
}

impl StateRecorder {
    /// Gives the step's index.
    pub fn add(&mut self, parent: Option<usize>, context: &str, step: &StepSummary) -> usize {
        let looks = step.looks.iter();
        let looks = looks
            .map(|(after_ms, page)| (*after_ms, self.index_of(page)))
            .collect();
        self.steps.push(RecordedStep {
            parent,
            context: context.into(),
            action: step.action.key(),
            looks,
        });
        self.steps.len() - 1
    }

    /// The whole file, with a page on each line.
    pub fn to_json(&self) -> String {
        let steps = serde_json::json!(self.steps);
        let pages = self.pages.join(",\n");
        format!("{{\"version\":1,\"steps\":{steps},\"pages\":[\n{pages}\n]}}\n")
    }

    fn index_of(&mut self, page: &Page) -> usize {
        let json = serde_json::to_string(&as_rules_see_it(page)).unwrap_or_default();
        *self.indices.entry(digest(&json)).or_insert_with(|| {
            self.pages.push(json);
            self.pages.len() - 1
        })
    }
}

impl States {
    /// Whether any page had an element with this test ID, or a control with this ID.
    pub fn has_element(&self, id: &str) -> bool {
        self.pages.iter().any(|page| {
            page.marked.iter().any(|marked| marked.test_id == id)
                || page
                    .controls
                    .iter()
                    .any(|control| control.id.as_str() == id)
        })
    }
}

/// A rule's `state` has no use for what only planning needs, which would double the file.
fn as_rules_see_it(page: &Page) -> Page {
    let mut page = page.clone();
    for control in &mut page.controls {
        *control = Control {
            id: std::mem::take(&mut control.id),
            test_id: control.test_id.take(),
            flags: control.flags,
            ..Control::new(control.role, std::mem::take(&mut control.name))
        };
    }
    page
}

impl States {
    /// How many steps there are. Each is the end of one path.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// The actions from a clean start to the step with this index.
    pub fn way(&self, last: usize) -> Vec<&ActionKey> {
        self.lineage(last)
            .into_iter()
            .map(|step| &step.action)
            .collect()
    }

    /// The steps from a clean start to the one with this index, if the file has all of them.
    pub fn path(&self, last: usize) -> Option<Vec<Arc<Step>>> {
        self.steps.get(last)?;
        self.lineage(last)
            .into_iter()
            .map(|step| self.restore(step))
            .collect()
    }

    fn lineage(&self, last: usize) -> Vec<&RecordedStep> {
        let mut lineage = Vec::new();
        let mut next = Some(last);
        while let Some(index) = next
            && let Some(step) = self.steps.get(index)
        {
            lineage.push(step);
            // In a file that was edited, a later parent could make a loop.
            next = step.parent.filter(|&parent| parent < index);
        }
        lineage.reverse();
        lineage
    }

    fn restore(&self, step: &RecordedStep) -> Option<Arc<Step>> {
        let look = |&(after_ms, index): &(u64, usize)| {
            let page = self.pages.get(index)?.clone();
            Some(Look { after_ms, page })
        };
        let looks: Vec<Look> = step.looks.iter().map(look).collect::<Option<_>>()?;
        let action = step.action.to_action()?;
        Some(Arc::new(Step::quiet(
            &step.context,
            action,
            looks.try_into().ok()?,
        )))
    }
}
