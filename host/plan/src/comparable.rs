//! Leaves out of a comparison whatever differs between two walks for reasons that are Scout's.
//!
//! - A baseline may have been made at another level of `writes`. Where it saved a form and went on
//!   to a receipt, a walk that holds that write never sees the receipt, which is not gone for that.
//! - What lies behind a step that never settled may just not have come yet.
//! - What is marked as unsteady comes and goes with Scout's own writes.
//! - What the config ignores is nobody's concern.

use std::collections::HashSet;

use scout_model::action::ActionKey;
use scout_model::id::ScreenId;

use crate::graph::{Edge, Graph, KnownControl, Screen, SkipReason, Variance};

/// A baseline as it is fit to be compared with one walk.
pub struct Comparable {
    /// What is left out is as that walk has it.
    pub graph: Graph,
    /// How many of the baseline's screens and controls that walk lacks because of held writes.
    pub unseen: usize,
    /// How many it lacks because of steps that never settled.
    pub unsure: usize,
}

/// Actions, each by its context and its target.
#[derive(Default)]
struct Actions<'a>(HashSet<(&'a str, &'a str)>);

/// The actions behind which the walks may differ.
#[derive(Default)]
struct Excuses<'a> {
    withheld: Actions<'a>,
    unsettled: Actions<'a>,
    unsteady: Actions<'a>,
}

struct Comparison<'a> {
    excuses: Excuses<'a>,
    result: Comparable,
    /// The screens, by their context, and the controls whose edges are not compared.
    screens: HashSet<(&'a ScreenId, &'a str)>,
    controls: Actions<'a>,
}

pub fn comparable(baseline: &Graph, current: &Graph) -> Comparable {
    let graph = Graph {
        entry: baseline.entry.clone(),
        depth: baseline.depth,
        edition: baseline.edition,
        screens: Vec::new(),
        edges: Vec::new(),
    };
    let mut comparison = Comparison {
        excuses: Excuses::between(baseline, current),
        result: Comparable {
            graph,
            unseen: 0,
            unsure: 0,
        },
        screens: HashSet::new(),
        controls: Actions::default(),
    };
    for screen in &baseline.screens {
        comparison.add_screen(screen, current.screen(&screen.id, &screen.context));
    }
    for now in current.screens.iter().filter(|now| now.unsteady) {
        if baseline.screen(&now.id, &now.context).is_none() {
            comparison.take_as_it_is(now);
        }
    }
    let is_left_out = |edge: &&Edge| comparison.leaves_out(edge);
    let as_before = baseline.edges.iter().filter(|edge| !is_left_out(edge));
    let as_now = current.edges.iter().filter(is_left_out);
    let edges = as_before.chain(as_now).cloned().collect();

    let mut result = comparison.result;
    result.graph.edges = edges;
    result.graph.sort();
    result
}

impl<'a> Comparison<'a> {
    fn add_screen(&mut self, before: &'a Screen, now: Option<&'a Screen>) {
        let context = &before.context;
        match now {
            Some(now)
                if before.unsteady
                    || now.unsteady
                    || self.excuses.withheld.is_on(context, &before.way) =>
            {
                self.take_as_it_is(now);
            }
            Some(now) => self.add_controls(before, now),
            None if before.unsteady || self.excuse_absence(context, &before.way) => {
                self.screens.insert((&before.id, context));
            }
            None => self.result.graph.screens.push(before.clone()),
        }
    }

    fn take_as_it_is(&mut self, now: &'a Screen) {
        self.screens.insert((&now.id, &now.context));
        self.result.graph.screens.push(now.clone());
    }

    fn add_controls(&mut self, before: &'a Screen, now: &'a Screen) {
        let context = &before.context;
        // Scout's own records may have pushed other rows on to the next page.
        let has_own_records = now.controls.iter().any(comes_and_goes);
        let mut controls = Vec::new();
        for control in &before.controls {
            let twin = now.twin_of(control);
            let is_left_out = is_not_compared(control)
                || match twin {
                    Some(twin) => {
                        is_not_compared(twin)
                            || self.excuses.withheld.is_on(context, &control.behind)
                    }
                    None => {
                        (control.row && has_own_records)
                            || self.excuse_absence(context, &control.behind)
                    }
                };
            if is_left_out {
                self.controls.add(context, control.id.as_str());
                controls.extend(twin.cloned());
                continue;
            }
            let floats = control.varies == Some(Variance::Position) || has_own_records;
            let bounds = twin.filter(|_| floats).unwrap_or(control).bounds;
            controls.push(KnownControl {
                bounds,
                ..control.clone()
            });
        }
        for control in now.controls.iter().filter(|one| is_not_compared(one)) {
            self.controls.add(context, control.id.as_str());
            if !controls.contains(control) {
                controls.push(control.clone());
            }
        }
        self.result.graph.screens.push(Screen {
            controls,
            ..before.clone()
        });
    }

    /// Says whether something at the end of this way may be missing, and counts it if so.
    fn excuse_absence(&mut self, context: &str, way: &[ActionKey]) -> bool {
        if self.excuses.withheld.is_on(context, way) {
            self.result.unseen += 1;
        } else if self.excuses.unsettled.is_on(context, way) {
            self.result.unsure += 1;
        } else if !self.excuses.unsteady.is_on(context, way) {
            return false;
        }
        true
    }

    fn leaves_out(&self, edge: &Edge) -> bool {
        let Excuses {
            withheld,
            unsettled,
            unsteady,
        } = &self.excuses;
        self.screens.contains(&(&edge.from, &edge.context))
            || [withheld, unsettled, unsteady, &self.controls]
                .iter()
                .any(|actions| actions.has(&edge.context, &edge.action.target))
    }
}

impl<'a> Excuses<'a> {
    fn between(baseline: &'a Graph, current: &Graph) -> Self {
        let mut excuses = Self::default();
        for edge in &baseline.edges {
            let now = current.edge(&edge.from, &edge.context, &edge.action);
            if now.is_some_and(|now| now.held != edge.held) {
                excuses.withheld.add(&edge.context, &edge.action.target);
            } else if edge.unsteady {
                excuses.unsteady.add(&edge.context, &edge.action.target);
            }
        }
        for screen in &baseline.screens {
            if let Some(now) = current.screen(&screen.id, &screen.context) {
                excuses.add_screen(screen, now);
            }
        }
        excuses
    }

    fn add_screen(&mut self, before: &'a Screen, now: &Screen) {
        let context = &before.context;
        if now.held != before.held
            && let Some(arrival) = before.way.last()
        {
            self.withheld.add(context, &arrival.target);
        }
        for control in &before.controls {
            let twin = now.controls.iter().find(|other| other.id == control.id);
            let actions = match twin.and_then(|twin| twin.skipped) {
                _ if before.unsteady || is_not_compared(control) => &mut self.unsteady,
                Some(SkipReason::Ignored) => &mut self.unsteady,
                Some(SkipReason::Inconclusive) => &mut self.unsettled,
                _ if now.unsteady => &mut self.unsettled,
                Some(SkipReason::Destructive | SkipReason::Input) if control.skipped.is_none() => {
                    &mut self.withheld
                }
                // Another row stands for the list now, and may be a record of another kind.
                _ if twin.is_none() && now.twin_of(control).is_some_and(comes_and_goes) => {
                    &mut self.unsteady
                }
                _ => continue,
            };
            actions.add(context, control.id.as_str());
        }
    }
}

impl<'a> Actions<'a> {
    fn add(&mut self, context: &'a str, target: &'a str) {
        self.0.insert((context, target));
    }

    fn has(&self, context: &str, target: &str) -> bool {
        self.0.contains(&(context, target))
    }

    fn is_on(&self, context: &str, way: &[ActionKey]) -> bool {
        way.iter().any(|action| self.has(context, &action.target))
    }
}

fn comes_and_goes(control: &KnownControl) -> bool {
    control.varies == Some(Variance::Presence)
}

fn is_not_compared(control: &KnownControl) -> bool {
    comes_and_goes(control) || control.skipped == Some(SkipReason::Ignored)
}
