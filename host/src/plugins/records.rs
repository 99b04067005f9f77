//! Turns the graph into the records of `wit/atlas.wit`.

use scout_model::id::ScreenId;
use scout_plan::graph::{Graph, KnownControl, Screen};

use super::bindings::rule_exports::Surveyed;
use super::bindings::wit::atlas;
use super::convert;

/// Every screen with its controls, in the graph's order: by screen, and then by context.
pub fn surveyed(graph: &Graph) -> Vec<Surveyed> {
    let reachable = graph.reachable();
    let survey = |one: &Screen| Surveyed {
        screen: screen(one, |id| reachable.contains(id)),
        controls: one.controls.iter().map(known_control).collect(),
    };
    graph.screens.iter().map(survey).collect()
}

pub fn screen(screen: &Screen, is_reachable: impl Fn(&ScreenId) -> bool) -> atlas::Screen {
    atlas::Screen {
        id: screen.id.to_string(),
        context: screen.context.clone(),
        title: screen.title.clone(),
        way: screen.way.iter().map(convert::action).collect(),
        reachable: is_reachable(&screen.id),
        complete: screen.is_complete(),
        extras: Vec::new(),
    }
}

pub fn known_control(control: &KnownControl) -> atlas::KnownControl {
    let mut extras = Vec::new();
    if control.row {
        extras.push(convert::extra("row", "true"));
    }
    atlas::KnownControl {
        id: control.id.to_string(),
        role: control.role.to_string(),
        name: control.name.clone(),
        family: control.family.to_string(),
        bounds: convert::rect(control.bounds),
        behind: control.behind.iter().map(convert::action).collect(),
        skipped: control.skipped.map(|reason| reason.to_string()),
        extras,
    }
}
