//! The steps and the screens that some changed files can reach.

use std::collections::{BTreeSet, HashSet};

use scout_model::action::{Action, ActionKey};
use scout_model::control::Control;
use scout_model::id::ScreenId;

use super::usage::{StepUsage, Usage};
use crate::graph::{Graph, Screen, SkipReason};
use crate::journal::EntryKey;
use crate::scope::Scope;

/// Why a changed file could reach anything.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unplaced {
    #[error("{0} has changed, and the browser was not seen to load it by that name")]
    NeverUsed(String),
    #[error("no function of {0} has run, so any screen may read it")]
    OnlyData(String),
    #[error(
        "the top-level statements or global styles of {0} have changed since the last plain check"
    )]
    SideEffects(String),
    #[error("{file} is used on {screen}, which the baseline does not have")]
    UnknownScreen { file: String, screen: ScreenId },
}

pub struct Reach<'a> {
    pub(super) baseline: &'a Graph,
    /// Indices into the baseline's screens, of those that are walked in full.
    pub(super) owned: BTreeSet<usize>,
    /// The context and the target of each action that is taken on other screens.
    needed: HashSet<(String, String)>,
}

impl<'a> Reach<'a> {
    pub fn of(files: &[String], usage: &Usage, baseline: &'a Graph) -> Result<Self, Unplaced> {
        let mut reach = Self {
            baseline,
            owned: BTreeSet::new(),
            needed: HashSet::new(),
        };
        for file in files {
            reach.add_file(file, usage)?;
        }
        reach.add_unrecorded(usage);
        Ok(reach)
    }

    /// For a file that now acts differently on each page that loads it.
    pub fn add_side_effects(&mut self, file: &str, usage: &Usage) -> Result<(), Unplaced> {
        for step in usage.steps.iter().filter(|step| step.loaded.contains(file)) {
            if !step.new_document {
                return Err(Unplaced::SideEffects(file.into()));
            }
            self.own_within_document(step, usage);
        }
        Ok(())
    }

    /// Each once.
    pub fn screens(&self) -> Vec<ScreenId> {
        let screens = self
            .owned
            .iter()
            .map(|&index| &self.baseline.screens[index]);
        let mut ids: Vec<ScreenId> = screens.map(|screen| screen.id.clone()).collect();
        ids.dedup();
        ids
    }

    fn add_file(&mut self, file: &str, usage: &Usage) -> Result<(), Unplaced> {
        let uses = |step: &&StepUsage| step.files().any(|used| used == file);
        let steps: Vec<&StepUsage> = usage.steps.iter().filter(uses).collect();
        if steps.is_empty() {
            return Err(Unplaced::NeverUsed(file.into()));
        }
        let calls = |step: &StepUsage| step.functions.contains_key(file);
        let is_only_at_start = !steps.iter().any(|step| calls(step) && !step.new_document);

        for step in &steps {
            let context = &step.at.context;
            let is_unknown = |id: &&ScreenId| self.baseline.screen(id, context).is_none();
            if let Some(screen) = step.at.screen.iter().find(is_unknown).cloned() {
                let file = file.into();
                return Err(Unplaced::UnknownScreen { file, screen });
            }
            if step.shown.contains(file) {
                self.own(&step.to, context);
                continue;
            }
            self.take(&step.at);
            if calls(step) {
                self.own_if_made_by(&step.at, &step.to);
            }
            // What a script leaves behind as it starts can matter for as long as its document.
            if is_only_at_start && step.new_document {
                self.own_within_document(step, usage);
            } else if is_only_at_start {
                return Err(Unplaced::OnlyData(file.into()));
            }
        }
        Ok(())
    }

    /// A step of which nothing is known may have used any file.
    fn add_unrecorded(&mut self, usage: &Usage) {
        let recorded = usage.steps.iter().map(|step| &step.at);
        let recorded: HashSet<_> = recorded
            .map(|at| (&at.context, at.screen.as_ref(), &at.action.target))
            .collect();
        for edge in &self.baseline.edges {
            if !recorded.contains(&(&edge.context, Some(&edge.from), &edge.action.target))
                && !self.comes_and_goes(&edge.from, &edge.context, &edge.action)
            {
                let at = EntryKey {
                    context: edge.context.clone(),
                    screen: Some(edge.from.clone()),
                    action: edge.action.clone(),
                };
                self.take(&at);
                self.own_if_made_by(&at, &edge.to);
            }
        }
    }

    /// Whether a whole check may well not meet the action either.
    fn comes_and_goes(&self, from: &ScreenId, context: &str, action: &ActionKey) -> bool {
        self.baseline.screen(from, context).is_none_or(|screen| {
            let mut controls = screen.controls.iter();
            let control = controls.find(|control| control.id.as_str() == action.target);
            screen.unsteady || control.is_some_and(|control| control.row)
        })
    }

    fn take(&mut self, at: &EntryKey) {
        self.need(&at.context, [&at.action]);
        let from = at.screen.as_ref();
        let Some(screen) = from.and_then(|id| self.baseline.screen(id, &at.context)) else {
            return;
        };
        let controls = screen.controls.iter();
        let controls = controls.filter(|control| control.id.as_str() == at.action.target);
        self.need(&at.context, controls.flat_map(|control| &control.behind));
        self.need(&at.context, &screen.way);
    }

    /// Owns the screen that a step led to, if it stayed there or is the one that first came there.
    fn own_if_made_by(&mut self, at: &EntryKey, to: &ScreenId) {
        let screen = self.baseline.screen(to, &at.context);
        let arrival = screen.and_then(|screen| screen.way.last());
        if at.screen.as_ref() == Some(to)
            || arrival.is_some_and(|last| last.target == at.action.target)
        {
            self.own(to, &at.context);
        }
    }

    /// Owns the screen that a step led to, and all that can follow without another document.
    fn own_within_document(&mut self, first: &StepUsage, usage: &Usage) {
        let context = &first.at.context;
        let mut seen = HashSet::new();
        let mut waiting = vec![&first.to];
        while let Some(screen) = waiting.pop() {
            if seen.insert(screen) {
                self.own(screen, context);
                let onward = usage.steps.iter().filter(|step| {
                    !step.new_document
                        && step.at.context == *context
                        && step.at.screen.as_ref() == Some(screen)
                });
                waiting.extend(onward.map(|step| &step.to));
            }
        }
    }

    fn own(&mut self, id: &ScreenId, context: &str) {
        let index = self.baseline.index_of(id, context);
        let Some(index) = index.filter(|&index| self.owned.insert(index)) else {
            return;
        };
        let screen = &self.baseline.screens[index];
        self.need(
            context,
            screen.controls.iter().flat_map(|control| &control.behind),
        );
        self.need(context, &screen.way);
    }

    fn need<'k>(&mut self, context: &str, actions: impl IntoIterator<Item = &'k ActionKey>) {
        let targets = actions.into_iter().map(|action| action.target.clone());
        self.needed
            .extend(targets.map(|target| (context.to_owned(), target)));
    }

    fn needs(&self, context: &str, target: &str) -> bool {
        self.needed
            .contains(&(context.to_owned(), target.to_owned()))
    }

    /// Whether the baseline reaches no screen by this load, so that it may be a new seed.
    fn is_new_load(&self, context: &str, load: &ActionKey) -> bool {
        let starts_so =
            |screen: &Screen| screen.context == context && screen.way.first() == Some(load);
        !self.baseline.screens.iter().any(starts_so)
    }
}

impl Scope for Reach<'_> {
    fn covers(&self, screen: &ScreenId, context: &str) -> bool {
        let index = self.baseline.index_of(screen, context);
        index.is_none_or(|index| self.owned.contains(&index))
    }

    fn walks(
        &self,
        id: &ScreenId,
        context: &str,
        control: Option<&Control>,
        actions: &[Action],
    ) -> bool {
        let is_needed = |action: &Action| self.needs(context, &action.key().target);
        if actions.iter().any(is_needed) {
            return true;
        }
        let Some((screen, control)) = self.baseline.screen(id, context).zip(control) else {
            return self.covers(id, context);
        };
        // Another row may stand for its list by now.
        let mut known = screen.controls.iter();
        let Some(twin) = known.find(|known| known.family == control.family) else {
            return true;
        };
        let was_left = matches!(twin.skipped, Some(SkipReason::Budget | SkipReason::Repeat));
        !was_left && (self.covers(id, context) || self.needs(context, twin.id.as_str()))
    }

    fn loads(&self, context: &str, load: &Action) -> bool {
        let key = load.key();
        self.needs(context, &key.target) || self.is_new_load(context, &key)
    }
}
