//! Turns a report into the data for the page.

use std::collections::BTreeMap;

use scout_model::control::Bounds;
use scout_model::evidence::Expectation;
use scout_model::finding::Finding;
use scout_model::id::FindingId;

use super::changes::shown_changes;
use super::data::{ShownFinding, ShownRun, ShownSighting};
use super::gaps::gaps;
use super::pictures::Pictures;
use super::screens::{Screens, box_of};
use crate::project::Project;
use crate::report::contents::{Report, place_of};

pub fn gather<'a>(report: &'a Report, project: &Project) -> ShownRun<'a> {
    let run = &report.run;
    let viewport = project.config.viewport_of(&project.config.contexts()[0]);
    let screens = Screens::of(report);
    let mut pictures = Pictures::new(project);
    let mut findings = Vec::new();
    for finding in &run.findings {
        findings.push(shown_finding(
            report,
            finding,
            &screens,
            pictures.of_finding(finding),
        ));
    }
    let coverage = run.coverage();
    ShownRun {
        entry: run.graph.entry.as_str(),
        viewport: [viewport.width.get(), viewport.height.get()],
        steps: run.steps,
        caveats: report.caveats(),
        partial: run.partial.is_some(),
        screens: screens.shown(&mut pictures),
        findings,
        changes: report
            .changes
            .as_ref()
            .map(|changes| shown_changes(changes, &run.findings, &screens)),
        update_command: format!("scout check --update{}", report.flags),
        intent: &report.intent,
        coverage: [coverage.walked, coverage.found],
        gaps: gaps(run, &screens),
    }
}

fn shown_finding<'a>(
    report: &Report,
    finding: &'a Finding,
    screens: &Screens,
    picture: Option<String>,
) -> ShownFinding<'a> {
    let particulars = &finding.particulars;
    let sightings = shown_sightings(finding, screens);
    let context = finding.way.itinerary().map(|way| &way.context);
    let screen = finding
        .screen
        .as_ref()
        .zip(context)
        .and_then(|(id, context)| screens.index_of(id, context));
    ShownFinding {
        id: finding.id.as_str(),
        oracle: &finding.oracle,
        severity: finding.severity,
        known: finding.known,
        follows: finding.follows.as_ref().map(FindingId::as_str),
        message: &finding.message,
        place: place_of(finding),
        screen: screen.or(sightings.first().map(|sighting| sighting.screen)),
        at: finding.worded_places(),
        steps: finding.way.steps(),
        sightings,
        evidence: &particulars.evidence,
        picture,
        repro_command: report.repro_command(finding),
        can_be_exported: !matches!(
            particulars.expectation,
            None | Some(Expectation::Untestable { .. })
        ),
    }
}

/// Joins the sightings of each screen, and leaves out those on a screen that the map lacks.
fn shown_sightings(finding: &Finding, screens: &Screens) -> Vec<ShownSighting> {
    let mut boxes_by_screen = BTreeMap::<usize, Vec<Bounds>>::new();
    for sighting in &finding.sightings {
        let Some(index) = screens.index_of(&sighting.screen, &sighting.context) else {
            continue;
        };
        let controls = screens.get(index).controls.iter();
        let concerned = controls.filter(|control| sighting.controls.contains(&control.id));
        boxes_by_screen
            .entry(index)
            .or_default()
            .extend(concerned.filter_map(box_of));
    }
    let shown = |(screen, mut boxes): (usize, Vec<Bounds>)| {
        boxes.sort_unstable();
        boxes.dedup();
        ShownSighting { screen, boxes }
    };
    boxes_by_screen.into_iter().map(shown).collect()
}
