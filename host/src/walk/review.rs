//! What is said of a walk as a whole: how it differs from the baseline, how the rules fared, and what to try next.

use std::collections::{BTreeMap, BTreeSet};

use super::Walked;
use super::records::surveyed;
use crate::graph::run::{Run, Standing};
use crate::graph::{Graph, Reason};
use crate::model::finding::consolidate;
use crate::model::step::Move;
use crate::model::text::count;
use crate::project::config::Config;
use crate::sandbox::judge::Judge;

/// This many screens that differ in one segment of their path and have the same controls are probably one.
const LOOKALIKES: usize = 5;

impl Walked {
    /// Blocks while the rules run. A shard has seen too little to be compared with the baseline.
    pub fn review(&mut self, config: &Config, judge: &Judge, baseline: Option<&Run>) {
        let run = &mut self.run;
        if let Some(baseline) = baseline.filter(|_| run.shard.is_none()) {
            let is_whole = run.covers(baseline);
            for (defect, context, screen) in
                judge.review(&surveyed(&run.graph), &surveyed(&baseline.graph), is_whole)
            {
                let known = run
                    .graph
                    .screen(&screen, &context)
                    .or(baseline.graph.screen(&screen, &context));
                let steps = known
                    .into_iter()
                    .flat_map(|screen| &screen.way)
                    .map(Move::to_string)
                    .collect();
                run.findings
                    .push(defect.at(config.place(&context, format!("load {screen}")), steps));
            }
        }
        let faults = judge
            .faults()
            .map(|(defect, place)| defect.at(place, Vec::new()));
        run.findings = consolidate(run.findings.drain(..).chain(faults));

        let names: BTreeSet<&String> = judge.rules.iter().flat_map(|rule| &rule.names).collect();
        let standing = |name: &String| Standing {
            name: name.clone(),
            triggered: self.triggered.contains(name),
            broken: self.broken.contains(name),
        };
        run.rules = names.into_iter().map(standing).collect();

        let left = run
            .uncovered()
            .iter()
            .filter(|control| control.reason == Reason::Budget)
            .count();
        if left > 0 && run.partial.is_none() && run.shard.is_none() {
            let limit = if run.out_of_steps {
                format!("maxSteps ({})", config.max_steps)
            } else {
                format!("depth ({})", config.depth)
            };
            run.notes.push(format!(
                "budget: {} not walked; raise {limit} to go further",
                count(left, "control")
            ));
        }
        run.notes.extend(suggest_routes(&run.graph));
    }
}

fn suggest_routes(graph: &Graph) -> Vec<String> {
    let mut alike: BTreeMap<(&str, &str, Vec<&str>), usize> = BTreeMap::new();
    for screen in graph
        .screens
        .iter()
        .filter(|screen| !screen.id.contains(" ["))
    {
        if let Some((parent, _)) = screen
            .id
            .rsplit_once('/')
            .filter(|(parent, _)| !parent.is_empty())
        {
            *alike
                .entry((
                    parent,
                    &screen.context,
                    screen
                        .controls
                        .iter()
                        .map(|control| control.role.as_str())
                        .collect(),
                ))
                .or_default() += 1;
        }
    }
    let parents: BTreeSet<&str> = alike
        .into_iter()
        .filter(|(_, count)| *count >= LOOKALIKES)
        .map(|((parent, ..), _)| parent)
        .collect();
    parents
        .into_iter()
        .map(|parent| {
            format!("The screens under {parent}/ look alike; \"routes\": [\"{parent}/:slug\"] would make them one")
        })
        .collect()
}
