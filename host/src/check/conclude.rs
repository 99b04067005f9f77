//! Turns a finished map into a run: compares it with the baseline, and sorts out its findings.

use std::collections::{BTreeMap, BTreeSet};

use scout_model::action::Verb;
use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_model::finding::{Finding, Occurrence, Place, Severity, Sighting};
use scout_model::text::{count, shorten};
use scout_model::way::{Itinerary, Locator, Way};
use scout_model::write::Write;
use scout_plan::causes::mark_consequences;
use scout_plan::comparable::comparable;
use scout_plan::known::KnownFindings;
use scout_plan::map::MapResult;
use scout_plan::run::Run;
use scout_plan::steadiness::mark_own_records;

use crate::plugins::{Extent, Judge};
use crate::project::Project;
use crate::project::config::Config;
use crate::report::Report;
use crate::store;

const MOST_LISTED_ENTRIES: usize = 5;
const LONGEST_QUOTE: usize = 80;

/// Completes a map's run, and stores it with its reports. Blocks while the rules run.
pub fn conclude(
    project: &Project,
    judge: &Judge,
    mut map: MapResult,
    baseline: Option<&Run>,
    setup_controls: BTreeMap<String, Locator>,
) -> Result<Report> {
    let config = &project.config;
    let policy = config.policy();
    let known = store::known::load(project)?;
    let states_saved = store::states::save(project, &map.states);
    if map.run.writes.iter().any(Write::leaves_data) {
        mark_own_records(&mut map.run.graph, &policy);
    }

    // A shard has seen too little to be compared with the baseline.
    let baseline = baseline.filter(|_| map.run.shard.is_none());
    let mut findings = match baseline {
        Some(baseline) => compare(config, judge, &mut map.run, baseline),
        None => Vec::new(),
    };
    for (defect, place) in judge.faults() {
        findings.push(defect.into_finding(place, None, Way::Actions(Itinerary::default())));
    }

    let mut run = map.conclude(findings, judge.rule_names());
    run.findings.retain(|finding| {
        !finding
            .screen
            .as_ref()
            .is_some_and(|screen| policy.ignores(screen))
    });
    if baseline.is_some_and(|baseline| baseline.graph.edition == Edition::First) {
        spare_first_baseline(judge, &mut run);
    }
    run.findings = known.sort_out(std::mem::take(&mut run.findings));
    if let Some(baseline) = baseline {
        mark_consequences(&mut run.findings, &baseline.graph, &run.graph);
    }
    run.notes
        .extend(note_on_unseen(&known, &run, &store::known::path(project)));
    run.notes.extend(
        config
            .differences
            .iter()
            .map(|&difference| difference.into()),
    );
    if run.partial.is_none() && run.steps == 0 && run.shard.is_none() {
        run.partial = run
            .inconclusive
            .first()
            .map(|load| format!("nothing could be walked, because {}", load.why));
    }

    store::runs::prune_evidence(project, &run);
    let saved = states_saved.and(store::recent::add(project, &run.findings, setup_controls));
    let mut report = Report::publish(project, run)?;
    report.unsaved = saved.err().map(Into::into).or(report.unsaved);
    Ok(report)
}

/// A baseline that passed must not start to fail on an unchanged app, only because Scout has gained an oracle.
fn spare_first_baseline(judge: &Judge, run: &mut Run) {
    let mut spared = BTreeSet::new();
    for finding in &mut run.findings {
        // No flow is older than its oracle, and no check of that time took such a probe.
        let is_probed = finding
            .way
            .itinerary()
            .is_some_and(|way| way.probe.is_some());
        let is_spared = judge.is_later_default(&finding.oracle)
            && finding.particulars.flow.is_none()
            && !is_probed;
        if finding.severity == Severity::Error && is_spared {
            finding.severity = Severity::Warning;
            spared.insert(finding.oracle.clone());
        }
    }
    for oracle in spared {
        run.notes.push(format!(
            "The baseline is older than the {oracle} oracle, whose errors are warnings until the next `scout check --update`"
        ));
    }
}

fn compare(config: &Config, judge: &Judge, run: &mut Run, baseline: &Run) -> Vec<Finding> {
    let extent = if run.covers(baseline) {
        Extent::Whole
    } else {
        Extent::Partial
    };
    let comparable = comparable(&baseline.graph, &run.graph);
    for (number, obstacle) in [
        (
            comparable.unseen,
            "writes that were held or controls that were avoided this time",
        ),
        (comparable.unsure, "inconclusive steps"),
    ] {
        if number > 0 {
            run.notes.push(format!("Not compared: {number} of the baseline's screens and controls, which lie behind {obstacle}"));
        }
    }
    let defects = judge
        .review(&run.graph, &comparable.graph, extent)
        .into_iter();
    defects
        .map(|(occurrence, sighting)| on_screen(config, occurrence, sighting, [run, baseline]))
        .collect()
}

/// A finding about a screen, with its way from the first of the runs that has that screen. The way
/// goes on through whatever reveals its control.
pub(super) fn on_screen(
    config: &Config,
    occurrence: Occurrence,
    sighting: Sighting,
    runs: [&Run; 2],
) -> Finding {
    let found = runs.map(|run| {
        Some((
            &run.graph,
            run.graph.screen(&sighting.screen, &sighting.context)?,
        ))
    });
    let mut controls = found
        .iter()
        .flatten()
        .flat_map(|(_, screen)| &screen.controls);
    let control = controls.find(|control| sighting.controls.contains(&control.id));
    let behind = control.map_or(&[][..], |control| &control.behind);
    let way = found.iter().flatten().next().map(|(graph, screen)| {
        let way = [&screen.way, behind].concat();
        let start = way.iter().rposition(|action| action.verb == Verb::Load);
        graph.itinerary(&sighting.context, &way[start.unwrap_or(0)..])
    });
    let place = Place::Load {
        context: (config.contexts.len() > 1).then(|| sighting.context.clone()),
        screen: sighting.screen.clone(),
    };
    let way = Way::Actions(way.unwrap_or_default());
    Finding {
        particulars: occurrence.particulars,
        ..occurrence.defect.into_finding(place, Some(sighting), way)
    }
}

/// A run of part of the app cannot tell that a finding has gone.
fn note_on_unseen(known: &KnownFindings, run: &Run, path: &str) -> Option<String> {
    let unseen: Vec<_> = known.unseen(&run.findings).collect();
    if unseen.is_empty() || run.leaves_out_screens() {
        return None;
    }
    let quoted: Vec<String> = unseen
        .iter()
        .take(MOST_LISTED_ENTRIES)
        .map(|entry| format!("{} ({})", entry.id, shorten(&entry.message, LONGEST_QUOTE)))
        .collect();
    Some(format!(
        "No longer shown: {} of {path}; take out those that are fixed: {}",
        count(unseen.len(), "known finding"),
        quoted.join(", ")
    ))
}
