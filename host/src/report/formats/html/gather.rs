//! Turns a report into the data for the page.

use std::collections::BTreeMap;

use scout_model::action::ActionKey;
use scout_model::control::Bounds;
use scout_model::finding::{Finding, Severity, Sighting};
use scout_model::id::ScreenId;
use scout_plan::diff::Change;
use scout_plan::graph::{Edge, Graph, KnownControl, Safety, Screen, SkipReason};
use scout_plan::run::Uncovered;

use super::data::{
    ShownAction, ShownChange, ShownFinding, ShownRun, ShownScreen, ShownSighting, UncoveredGroup,
};
use super::pictures::pictures;
use crate::project::Project;
use crate::report::contents::Report;

pub fn gather<'a>(report: &'a Report, project: &Project) -> ShownRun<'a> {
    let run = &report.run;
    let graph = &run.graph;
    let viewport = project.config.viewport_of(&project.config.contexts()[0]);
    let findings = run.findings.iter();
    let findings: Vec<_> = findings
        .map(|finding| shown_finding(finding, graph))
        .collect();
    let screens = graph
        .screens
        .iter()
        .zip(pictures(project, &graph.screens, &findings));
    let changes = report.changes.as_ref();
    ShownRun {
        entry: graph.entry.as_str(),
        viewport: [viewport.width.get(), viewport.height.get()],
        steps: run.steps,
        caveats: report.caveats(),
        partial: run.partial.is_some(),
        screens: screens
            .map(|(screen, picture)| shown_screen(screen, picture, graph))
            .collect(),
        findings,
        changes: changes.map(|changes| changes.iter().map(shown_change).collect()),
        intent: &report.intent,
        uncovered: uncovered_groups(&run.uncovered()),
    }
}

fn shown_screen<'a>(
    screen: &'a Screen,
    picture: Option<String>,
    graph: &'a Graph,
) -> ShownScreen<'a> {
    let edges = graph.edges_from(&screen.id).iter();
    let edges = edges.filter(|edge| edge.context == screen.context);
    let links = screen
        .controls
        .iter()
        .filter_map(|control| control.leads_to.as_ref());
    ShownScreen {
        id: screen.id.as_str(),
        context: &screen.context,
        title: &screen.title,
        way: screen.way.iter().map(ActionKey::to_string).collect(),
        picture,
        actions: edges.map(|edge| shown_action(edge, screen)).collect(),
        links: links.map(ScreenId::as_str).collect(),
    }
}

fn shown_action<'a>(edge: &'a Edge, from: &Screen) -> ShownAction<'a> {
    let mut tags = Vec::new();
    if edge.safety != Safety::Safe {
        tags.push(edge.safety.to_string());
    }
    if edge.delayed {
        tags.push("delayed".into());
    }
    ShownAction {
        label: action_label(&edge.action, &from.controls),
        to: edge.to.as_str(),
        api: &edge.api,
        tags,
    }
}

/// The action with its control's name in place of the ID: `click “Place order”`.
fn action_label(action: &ActionKey, controls: &[KnownControl]) -> String {
    let mut named = controls.iter().filter(|control| !control.name.is_empty());
    let mut labelled = action.clone();
    if let Some(control) = named.find(|control| action.acts_on(&control.id)) {
        labelled.target = format!("“{}”", control.name);
    }
    labelled.to_string()
}

fn shown_finding<'a>(finding: &'a Finding, graph: &Graph) -> ShownFinding<'a> {
    ShownFinding {
        oracle: &finding.oracle,
        // A known finding fails nothing.
        severity: if finding.known {
            Severity::Info
        } else {
            finding.severity
        },
        message: &finding.message,
        at: finding.worded_places(),
        steps: finding.way.steps(),
        sightings: shown_sightings(&finding.sightings, graph),
    }
}

/// Joins the sightings of each screen, and leaves out those on a screen that the graph lacks.
fn shown_sightings(sightings: &[Sighting], graph: &Graph) -> Vec<ShownSighting> {
    let mut boxes_by_screen = BTreeMap::<usize, Vec<Bounds>>::new();
    for sighting in sightings {
        let Some(index) = graph.index_of(&sighting.screen, &sighting.context) else {
            continue;
        };
        let boxes = boxes_by_screen.entry(index).or_default();
        for control in &graph.screens[index].controls {
            if sighting.controls.contains(&control.id) && is_pictured(control) {
                boxes.push(control.bounds);
            }
        }
    }
    let shown = |(screen, mut boxes): (usize, Vec<Bounds>)| {
        boxes.sort_unstable();
        boxes.dedup();
        ShownSighting { screen, boxes }
    };
    boxes_by_screen.into_iter().map(shown).collect()
}

/// Whether its bounds say where it is in its screen's picture. The picture is from before any
/// action on the screen, and a frame measures from its own corner.
fn is_pictured(control: &KnownControl) -> bool {
    let [_, _, width, _] = control.bounds;
    control.behind.is_empty() && !control.framed && width > 0
}

fn shown_change(change: &Change) -> ShownChange<'_> {
    ShownChange {
        change: change.change.to_string(),
        kind: change.kind.to_string(),
        what: &change.what,
    }
}

/// `uncovered` is sorted by reason.
fn uncovered_groups(uncovered: &[Uncovered]) -> Vec<UncoveredGroup> {
    let groups = uncovered.chunk_by(|one, other| one.reason == other.reason);
    groups
        .map(|group| UncoveredGroup {
            reason: group[0].reason.to_string(),
            meaning: meaning(group[0].reason),
            controls: group.iter().map(uncovered_label).collect(),
        })
        .collect()
}

/// The screen and the control, without showing the same words twice.
fn uncovered_label(control: &Uncovered) -> String {
    let screen = control.screen.to_string();
    let element = control.element.to_string();
    if element.starts_with(&screen) {
        element
    } else {
        format!("{screen} {element}")
    }
}

fn meaning(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::Destructive => "look as if they delete, pay, send or sign out",
        SkipReason::Disabled => "were disabled",
        SkipReason::Input => "are filled only with their form, or must not be submitted",
        SkipReason::External => "lead outside the app",
        SkipReason::NewTab => "open another tab",
        SkipReason::NotFound => "were gone or covered when their turn came",
        SkipReason::Budget => "lie past depth or maxSteps, or in another shard",
        SkipReason::Repeat => "are like one that was walked",
        SkipReason::Ignored => "the config ignores",
        SkipReason::Inconclusive => "were used, but whose step never settled",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_controls_that_the_picture_shows_are_outlined() {
        let controls = json!([
            { "id": "seen", "role": "button", "bounds": [1, 1, 9, 9] },
            { "id": "other", "role": "button", "bounds": [2, 2, 9, 9] },
            { "id": "framed", "role": "button", "bounds": [3, 3, 9, 9], "framed": true },
            { "id": "later", "role": "link", "bounds": [4, 4, 9, 9], "behind": [["click", "a"]] },
            { "id": "flat", "role": "button", "bounds": [5, 5, 0, 9] },
        ]);
        let screen = |context: &str| {
            json!({
                "id": "/",
                "context": context,
                "title": "",
                "way": [],
                "controls": controls,
            })
        };
        let screens = [screen("admin"), screen("guest")];
        let graph = json!({ "entry": "/", "depth": 1, "screens": screens, "edges": [] });
        let graph: Graph = serde_json::from_value(graph).unwrap();
        let sighting = |screen: &str, controls: &[&str]| Sighting {
            screen: screen.into(),
            context: "guest".into(),
            controls: controls.iter().copied().map(Into::into).collect(),
        };
        let sightings = [
            sighting("/", &["seen"]),
            sighting("/", &["seen", "framed", "later", "flat"]),
            sighting("/gone", &["other"]),
        ];
        let expected = ShownSighting {
            screen: 1,
            boxes: vec![[1, 1, 9, 9]],
        };
        assert_eq!(shown_sightings(&sightings, &graph), [expected]);
    }
}
