//! Builds the graph from the outcomes of actions, and plans to walk what each one reveals.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use scout_model::action::Action;
use scout_model::control::Flag;
use scout_model::finding::Subject;
use scout_model::page::Page;

use super::arrival::Arrival;
use super::covered::CoveredControls;
use super::jobs::{add_picture, jobs_at, most_promising_first};
use super::result::{MapResult, suggest_routes};
use super::screens::{ScreenKey, Screens};
use super::selection::Selector;
use super::settings::MapSettings;
use crate::graph::{Edge, Safety, SkipReason};
use crate::outcome::{Ending, Outcome};
use crate::planner::{Job, Planner, Tally};
use crate::position::{Position, PositionKey};
use crate::run::{Inconclusive, Run, Uncovered};
use crate::scope::Scope;
use crate::states::StateRecorder;
use crate::summary::StepSummary;

pub struct MapPlanner<'a> {
    settings: &'a MapSettings,
    selector: Selector<'a>,
    screens: Screens,
    covered: CoveredControls,
    next_jobs: Vec<Job>,
    /// All of the result but its screens.
    run: Run,
    states: StateRecorder,
    /// The index among the recorded states of the step that led to each position.
    state_indices: HashMap<PositionKey, usize>,
    triggered_rules: HashSet<String>,
    broken_rules: HashSet<String>,
    /// The message of each error that was only glimpsed, with the action at which it first was.
    glimpsed: BTreeMap<String, String>,
}

impl Planner for MapPlanner<'_> {
    fn next_round(&mut self) -> Vec<Job> {
        self.retry_covered_controls();
        if self.next_jobs.is_empty() {
            self.plan_lookalikes();
        }
        let jobs = std::mem::take(&mut self.next_jobs);
        if self.settings.is_timed {
            return most_promising_first(jobs);
        }
        jobs
    }

    fn absorb(&mut self, start: &Position, action: &Action, outcome: Option<Outcome>) {
        let Some(outcome) = outcome else {
            return self.screens.mark_skipped(start, action, SkipReason::Budget);
        };
        self.run.findings.extend(outcome.findings(start, action));
        if let Some(why) = outcome.why_inconclusive() {
            let at = outcome
                .attempt(start, action)
                .place(&Subject::Action)
                .to_string();
            let why = why.to_string();
            self.run.inconclusive.push(Inconclusive { at, why });
            self.screens
                .mark_skipped(start, action, SkipReason::Inconclusive);
        }
        let defects = outcome.defects.into_iter();
        self.broken_rules
            .extend(defects.filter_map(|confirmed| confirmed.occurrence.defect.rule));
        self.triggered_rules.extend(outcome.triggered);
        let label = start.context.labelled(action);
        if let Some(what) = outcome.flaky {
            self.run.flaky.push(format!("{label} ({what})"));
        }
        for defect in outcome.glimpsed {
            self.glimpsed
                .entry(defect.message)
                .or_insert_with(|| label.clone());
        }
        match outcome.ending {
            Ending::Inconclusive(_) => {}
            Ending::Taken(step) => self.absorb_step(start, Arc::new(step)),
            Ending::SignsOut => self
                .screens
                .mark_skipped(start, action, SkipReason::Destructive),
            Ending::Failed(_) if start.page().is_some() => {
                self.screens
                    .mark_skipped(start, action, SkipReason::NotFound);
            }
            // A load has no control to be marked, and an error of Scout's own is never silent.
            Ending::Failed(why) | Ending::ScriptFailed(why) => {
                self.screens
                    .mark_skipped(start, action, SkipReason::NotFound);
                let cause = why.cause.lines().next().unwrap_or_default();
                self.run.notes.push(format!("{label} failed: {cause}"));
            }
        }
    }

    fn will_return_to(&self, position: &PositionKey) -> bool {
        self.selector.lookalikes.wait_at(position)
    }

    fn tally(&self) -> Tally {
        Tally {
            screens: self.screens.count() as u32,
            planned: self.selector.planned,
        }
    }
}

impl<'a> MapPlanner<'a> {
    /// With a scope, it plans only what falls to that.
    pub fn new(settings: &'a MapSettings, scope: Option<&'a dyn Scope>) -> Self {
        let mut loads = Vec::new();
        for context in &settings.contexts {
            let start = Position::start(context.clone());
            for (index, load) in settings.starts.iter().map(Action::load).enumerate() {
                if index == 0 || scope.is_none_or(|scope| scope.loads(&context.name, &load)) {
                    loads.extend(jobs_at(&start, &[load]));
                }
            }
        }
        Self {
            settings,
            selector: Selector::new(settings, scope),
            screens: Screens::default(),
            covered: CoveredControls::default(),
            next_jobs: loads,
            run: Run::default(),
            states: StateRecorder::default(),
            state_indices: HashMap::new(),
            triggered_rules: HashSet::new(),
            broken_rules: HashSet::new(),
            glimpsed: BTreeMap::new(),
        }
    }

    /// Ends the map. Whatever is still planned counts as left for lack of budget.
    pub fn finish(mut self) -> MapResult {
        for job in std::mem::take(&mut self.next_jobs) {
            for action in &job.actions {
                self.absorb(&job.start, action, None);
            }
        }
        let mut run = self.run;
        run.graph.depth = self.settings.depth;
        run.graph.edition = self.settings.policy.edition;
        run.graph.screens = self.screens.to_vec();
        run.graph.sort();
        self.selector.shell.link(&mut run.graph, &self.screens);
        run.list_glimpses(self.glimpsed);
        run.repeats.sort();
        run.repeats.dedup();
        run.out_of_steps = self.selector.out_of_steps;
        MapResult {
            run,
            states: self.states,
            triggered_rules: self.triggered_rules,
            broken_rules: self.broken_rules,
            max_steps: self.settings.max_steps,
            route_suggestions: suggest_routes(&self.screens),
        }
    }

    fn absorb_step(&mut self, start: &Position, step: Arc<StepSummary>) {
        let end = start.after(step.clone());
        let parent = self.state_indices.get(&start.key()).copied();
        // A draft rule is not tried on a failure that Scout made up, either.
        let state =
            (!step.mishaps.cut_short).then(|| self.states.add(parent, &start.context.name, &step));
        self.note_state(&end, state);
        self.note_mishaps(&step);

        let Some(from) = start.page() else {
            return self.absorb_load(&end, &step);
        };
        self.run.steps += 1;
        if step.mishaps.covered {
            return self.absorb_covered(start, from, &step.action);
        }

        self.run.graph.edges.push(edge(start, from, &step));
        if step.mishaps.cut_short {
            return;
        }
        if has_dismissed_itself(from, &step) {
            self.covered
                .note_dismissal(ScreenKey::new(start, from), end.clone());
        }
        self.explore(&end);

        // Suggestions show while typing and are gone after Enter, so they lie behind the typing.
        if let Some(typing) = step.first_half() {
            if !self.screens.contains(&ScreenKey::new(start, typing.page())) {
                self.run.graph.edges.push(edge(start, from, &typing));
            }
            let midway = start.after(Arc::new(typing));
            self.note_state(&midway, state);
            self.explore(&midway);
        }
    }

    fn note_state(&mut self, position: &Position, state: Option<usize>) {
        if let Some(state) = state {
            self.state_indices.entry(position.key()).or_insert(state);
        }
    }

    fn absorb_load(&mut self, end: &Position, step: &StepSummary) {
        if self.run.graph.entry.as_str().is_empty() {
            self.run.graph.entry = step.page().screen.clone();
        }
        if !step.mishaps.setup_failed {
            self.explore(end);
        }
    }

    fn absorb_covered(&mut self, start: &Position, from: &Page, action: &Action) {
        if let Some(target) = action.target() {
            self.covered
                .note_covered(ScreenKey::new(start, from), target.id.clone());
        }
        self.screens
            .mark_skipped(start, action, SkipReason::NotFound);
    }

    /// The same one is apt to come at every step, and is worth one note.
    fn note_mishaps(&mut self, step: &StepSummary) {
        let failures = step.mishaps.script_failures.iter();
        let failures =
            failures.map(|failure| format!("Scout may have missed something: {failure}"));
        let polls = step.mishaps.long_polls.iter();
        let polls = polls
            .map(|request| format!("{request} looks like a long poll, and was not waited for"));
        for note in failures.chain(polls) {
            if !self.run.notes.contains(&note) {
                self.run.notes.push(note);
            }
        }
    }

    /// Notes the controls at a position that its screen does not have yet, and plans to walk them.
    fn explore(&mut self, position: &Position) {
        let Some(arrival) = Arrival::at(position) else {
            return;
        };
        let is_new = !self.screens.contains(&arrival.key);
        // A known screen that is met again, past the depth, has nothing to add.
        if !is_new && !arrival.is_within(self.settings.depth) && !arrival.has_stayed() {
            return;
        }
        let screen = self.screens.enter(position, arrival.page);
        if self.settings.policy.ignores(&screen.id) {
            screen.unsteady = true;
            return;
        }
        let selection = self.selector.select(&arrival, screen);
        let mut jobs = jobs_at(position, &selection.actions);
        if is_new {
            self.run
                .repeats
                .extend(selection.repeats.iter().map(|control| Uncovered {
                    reason: SkipReason::Repeat,
                    screen: arrival.key.id.clone(),
                    element: control.id.clone(),
                }));
            if self.selector.wants_picture(&arrival) {
                add_picture(&mut jobs, position);
            }
        }
        self.next_jobs.extend(jobs);
    }

    fn plan_lookalikes(&mut self) {
        let mut released = self.selector.lookalikes.release();
        released.retain(|postponed| self.selector.spend(postponed.actions.len()));
        for group in released.chunk_by(|one, next| one.position.key() == next.position.key()) {
            let position = &group[0].position;
            let actions: Vec<Action> = group.iter().flat_map(|one| one.actions.clone()).collect();
            for action in &actions {
                self.screens.mark_planned(position, action);
            }
            self.next_jobs.extend(jobs_at(position, &actions));
        }
    }

    fn retry_covered_controls(&mut self) {
        for (position, covered) in self.covered.take_second_chances() {
            let Some(page) = position.page() else {
                continue;
            };
            let screen = self.screens.enter(&position, page);
            screen.controls.retain(|known| {
                !covered.contains(&known.id) || page.control_by_id(&known.id).is_none()
            });
            self.selector.shell.release(&covered);
            self.explore(&position);
        }
    }
}

/// Whether the step stayed on its screen and its control is gone, as a banner's button is.
fn has_dismissed_itself(from: &Page, step: &StepSummary) -> bool {
    let to = step.page();
    let is_still_there = step
        .action
        .target()
        .and_then(|target| to.control(target))
        .is_some();
    to.screen == from.screen && !is_still_there
}

fn edge(start: &Position, from: &Page, step: &StepSummary) -> Edge {
    let control = start.control_for(&step.action);
    let looks_destructive = control.is_some_and(|control| control.is(Flag::Destructive));
    let safety = if looks_destructive || step.traffic.deletes {
        Safety::Destructive
    } else if step.traffic.writes {
        Safety::Mutating
    } else {
        Safety::Safe
    };
    // What a page does with a failure that Scout made up says nothing about where an action leads.
    let (first_page, last_page) = if step.mishaps.cut_short {
        (from, from)
    } else {
        (&*step.looks.first().1, &**step.page())
    };
    Edge {
        from: from.screen.clone(),
        context: start.context.name.clone(),
        action: step.action.key(),
        to: last_page.screen.clone(),
        api: step.traffic.calls.iter().cloned().collect(),
        held: step.traffic.held.iter().cloned().collect(),
        saved: step.traffic.saved.iter().cloned().collect(),
        unsteady: step.mishaps.unsettled.is_some(),
        delayed: first_page.screen != last_page.screen,
        safety,
    }
}
