//! A finished map, and what is said of it as a whole: how the rules fared, and what to try next.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use scout_model::control::Role;
use scout_model::finding::Finding;
use scout_model::text::count;

use super::screens::Screens;
use crate::graph::{KnownControl, SkipReason};
use crate::run::{Run, Standing};
use crate::states::StateRecorder;
use crate::steadiness::mark_differences;

/// This many screens that differ in the last segment of their path, and have the same controls,
/// are probably one.
const LOOKALIKES: usize = 5;

/// A map that has not been compared with the baseline yet. Each of its findings has one place.
pub struct MapResult {
    pub run: Run,
    pub states: StateRecorder,
    pub(super) triggered_rules: HashSet<String>,
    pub(super) broken_rules: HashSet<String>,
    pub(super) max_steps: u32,
    pub(super) route_suggestions: Vec<String>,
}

impl MapResult {
    /// Takes in a second walk of the same app, which met the data that the first had left.
    pub fn absorb_second_walk(&mut self, second: Self) {
        let run = &mut self.run;
        if second.run.partial.is_none() && !second.run.out_of_time {
            mark_differences(&mut run.graph, &second.run.graph);
        }
        run.partial = second.run.partial;
        run.writes = second.run.writes;
        run.findings.extend(second.run.findings);
        self.triggered_rules.extend(second.triggered_rules);
        self.broken_rules.extend(second.broken_rules);
    }

    /// Completes the run with the findings that concern it as a whole, and with the standing of
    /// each named rule.
    pub fn conclude(self, more: Vec<Finding>, rule_names: BTreeSet<&str>) -> Run {
        let mut run = self.run;
        run.findings.extend(more);
        let standing = |name: &str| Standing {
            name: name.into(),
            triggered: self.triggered_rules.contains(name),
            broken: self.broken_rules.contains(name),
        };
        run.rules = rule_names.into_iter().map(standing).collect();
        run.notes.extend(budget_note(&run, self.max_steps));
        run.notes.extend(self.route_suggestions);
        run
    }
}

/// A shard, or a run that was cut short, has left controls for other reasons than its budget.
fn budget_note(run: &Run, max_steps: u32) -> Option<String> {
    let uncovered = run.uncovered().into_iter();
    let left = uncovered
        .filter(|control| control.reason == SkipReason::Budget)
        .count();
    if left == 0 || run.leaves_out_screens() {
        return None;
    }
    let limit = if run.out_of_time {
        "--time".into()
    } else if run.out_of_steps {
        format!("maxSteps ({max_steps})")
    } else {
        format!("depth ({})", run.graph.depth)
    };
    let controls = count(left, "control");
    Some(format!(
        "budget: {controls} not walked; raise {limit} to go further"
    ))
}

pub fn suggest_routes(screens: &Screens) -> Vec<String> {
    let mut alike: BTreeMap<(&str, &str, Vec<Role>), usize> = BTreeMap::new();
    for mapped in screens.iter() {
        let Some((parent, _)) = mapped
            .route
            .as_ref()
            .and_then(|route| route.rsplit_once('/'))
        else {
            continue;
        };
        let mut controls: Vec<&KnownControl> = mapped.screen.controls.iter().collect();
        controls.sort_by_key(|control| &control.id);
        let roles = controls.iter().map(|control| control.role).collect();
        *alike
            .entry((parent, &mapped.screen.context, roles))
            .or_default() += 1;
    }
    let parents: BTreeSet<&str> = alike
        .into_iter()
        .filter(|((parent, ..), count)| !parent.is_empty() && *count >= LOOKALIKES)
        .map(|((parent, ..), _)| parent)
        .collect();
    let suggestion = |parent| {
        format!(
            "The screens under {parent}/ look alike; \"routes\": [\"{parent}/:slug\"] would make \
             them one"
        )
    };
    parents.into_iter().map(suggestion).collect()
}
