//! The graph as the records of the WIT.

use crate::graph::{Graph, KnownControl, Reason, Screen};
use crate::sandbox::bindings::rule_exports::Surveyed;
use crate::sandbox::bindings::wit::atlas;
use crate::sandbox::convert;

pub fn surveyed(graph: &Graph) -> Vec<Surveyed> {
    let reachable = graph.reachable();
    let one = |screen: &Screen| Surveyed {
        screen: screen_record(screen, reachable.contains(screen.id.as_str())),
        controls: screen.controls.iter().map(known_control).collect(),
    };
    graph.screens.iter().map(one).collect()
}

pub fn screen_record(screen: &Screen, reachable: bool) -> atlas::Screen {
    let Screen {
        id,
        context,
        title,
        way,
        ..
    } = screen;
    let (way, complete) = (
        way.iter().map(convert::action).collect(),
        screen.is_complete(),
    );
    atlas::Screen {
        id: id.clone(),
        context: context.clone(),
        title: title.clone(),
        way,
        reachable,
        complete,
        extras: Vec::new(),
    }
}

pub fn known_control(control: &KnownControl) -> atlas::KnownControl {
    let KnownControl {
        id,
        role,
        name,
        family,
        bounds,
        row,
        behind,
        skipped,
        ..
    } = control.clone();
    let (behind, extras) = (
        behind.iter().map(convert::action).collect(),
        row.then(|| convert::extra("row", "true"))
            .into_iter()
            .collect(),
    );
    atlas::KnownControl {
        id,
        role,
        name,
        family,
        bounds: convert::rect(bounds),
        behind,
        skipped: skipped.map(Reason::name),
        extras,
    }
}
