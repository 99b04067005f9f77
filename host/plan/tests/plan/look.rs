//! The parts of a run in words, to be compared with a table.

use scout_model::finding::Finding;
use scout_plan::graph::{KnownControl, Screen};
use scout_plan::run::Run;

pub const NOTHING: [&str; 0] = [];

pub fn words(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn screens(run: &Run) -> Vec<String> {
    words(run.graph.screen_ids())
}

/// `FROM → ACTION → TO`
pub fn edges(run: &Run) -> Vec<String> {
    let edges = run.graph.edges.iter();
    words(edges.map(|edge| format!("{} → {} → {}", edge.from, edge.action, edge.to)))
}

/// `REASON SCREEN CONTROL`
pub fn skipped(run: &Run) -> Vec<String> {
    let uncovered = run.uncovered().into_iter();
    words(uncovered.map(|one| format!("{} {} {}", one.reason, one.screen, one.element)))
}

/// `CONTEXT SCREEN: CONTROLS`
pub fn sightings(finding: &Finding) -> Vec<String> {
    words(finding.sightings.iter().map(|seen| {
        let controls = words(&seen.controls).join(", ");
        format!("{} {}: {controls}", seen.context, seen.screen)
    }))
}

/// The screen as the guest meets it.
pub fn screen<'a>(run: &'a Run, id: &str) -> &'a Screen {
    run.graph.screen(&id.into(), "guest").unwrap()
}

pub fn control<'a>(run: &'a Run, screen_id: &str, id: &str) -> &'a KnownControl {
    let mut controls = screen(run, screen_id).controls.iter();
    controls.find(|control| control.id.as_str() == id).unwrap()
}
