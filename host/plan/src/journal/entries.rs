//! A journal in the form in which it is stored.

use std::collections::HashMap;
use std::sync::Arc;

use scout_model::action::{Action, ActionKey};
use scout_model::id::ScreenId;
use scout_model::page::Page;
use scout_model::text::digest;
use serde::{Deserialize, Serialize};

use crate::outcome::Outcome;
use crate::position::Position;
use crate::summary::StepSummary;

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    pub(super) entries: Vec<Entry>,
    /// Each distinct page once. Entries refer to them by index.
    pub(super) pages: Vec<Arc<Page>>,
    /// The index of each page, by the digest of its JSON.
    #[serde(skip)]
    pub(super) indices: HashMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub at: EntryKey,
    /// The way to where the action was taken.
    pub way: Vec<ActionKey>,
    pub outcome: Outcome<StepSummary<usize>>,
}

/// An action on a screen, by whichever way that was reached.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryKey {
    pub context: String,
    /// Nothing for a first load.
    pub screen: Option<ScreenId>,
    pub action: ActionKey,
}

impl EntryKey {
    pub fn new(start: &Position, action: &Action) -> Self {
        Self {
            context: start.context.name.clone(),
            screen: start.page().map(|page| page.screen.clone()),
            action: action.key(),
        }
    }
}

impl Journal {
    pub fn note(&mut self, start: &Position, action: &Action, outcome: &Outcome) {
        let stored = outcome.map_step(|step| step.map_pages(|page| self.index_of(page)));
        self.entries.extend(stored.map(|outcome| Entry {
            at: EntryKey::new(start, action),
            way: start.way_keys(),
            outcome,
        }));
    }

    /// An entry's outcome with its pages; nothing if the file was edited so that one is missing.
    pub(super) fn outcome_of(&self, entry: &Entry) -> Option<Outcome> {
        let page = |&index: &usize| self.pages.get(index).cloned();
        entry.outcome.map_step(|step| step.map_pages(page))
    }

    fn index_of(&mut self, page: &Arc<Page>) -> Option<usize> {
        let json = serde_json::to_vec(page).ok()?;
        let index = self.indices.entry(digest(json)).or_insert_with(|| {
            self.pages.push(page.clone());
            self.pages.len() - 1
        });
        Some(*index)
    }
}
