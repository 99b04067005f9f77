//! Works out on which screens a finding is to be seen, and which controls it concerns there.

use serde::Serialize;

use crate::graph::{Graph, KnownControl};
use crate::model::finding::Finding;
use crate::model::page::Bounds;

/// These judge the page that an action led to; the others judge the action.
const OF_THE_PAGE: [&str; 3] = ["a11y", "layout", "structure"];

#[derive(Serialize)]
pub struct Place {
    /// Its index in the graph.
    pub screen: usize,
    /// Of the controls that the screen's picture can show.
    boxes: Vec<Bounds>,
}

pub fn places(graph: &Graph, finding: &Finding) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for place in finding.at.iter().filter_map(|at| place(graph, finding, at)) {
        match places.iter_mut().find(|known| known.screen == place.screen) {
            Some(known) => known.boxes.extend(place.boxes),
            None => places.push(place),
        }
    }
    for place in &mut places {
        place.boxes.sort_unstable();
        place.boxes.dedup();
    }
    places
}

fn place(graph: &Graph, finding: &Finding, at: &str) -> Option<Place> {
    let named = at.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let (context, at) = named.unwrap_or((&graph.screens.first()?.context, at));
    let (mut screen, action) = match at.strip_prefix("load ") {
        Some(screen) => (graph.position(screen, context)?, ""),
        // A dialog's name may have an arrow of its own.
        None => at.match_indices(" → ").find_map(|(end, arrow)| {
            Some((
                graph.position(&at[..end], context)?,
                &at[end + arrow.len()..],
            ))
        })?,
    };
    let is_of_the_page = OF_THE_PAGE.contains(&finding.oracle.as_str());
    if is_of_the_page && !action.is_empty() {
        let mut edges = graph.edges_from(&graph.screens[screen].id).iter();
        let edge = edges.find(|edge| edge.context == context && edge.action.to_string() == action);
        screen = edge
            .and_then(|edge| graph.position(&edge.to, context))
            .unwrap_or(screen);
    }
    let target = action.split_once(' ').map_or("", |(_, target)| target);
    let is_meant = |control: &&KnownControl| match is_of_the_page {
        true => is_named(control, &finding.message),
        false => target
            .strip_prefix(&control.id)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(" = ")),
    };
    // The picture is from before any action on the screen, and a frame measures from its own corner.
    let is_pictured = |control: &&KnownControl| {
        let landmarks = control
            .id
            .rsplit_once('@')
            .map_or("", |(_, landmarks)| landmarks);
        control.behind.is_empty()
            && control.bounds[2] > 0
            && !landmarks.split('/').any(|part| part == "frame")
    };
    let controls = graph.screens[screen]
        .controls
        .iter()
        .filter(is_meant)
        .filter(is_pictured);
    Some(Place {
        screen,
        boxes: controls.map(|control| control.bounds).collect(),
    })
}

/// Messages name a control by role and name, or by the end of its ID where it has none.
fn is_named(KnownControl { id, role, name, .. }: &KnownControl, message: &str) -> bool {
    if name.is_empty() {
        let end = &id[id.rfind(&format!(".{role}:")).map_or(0, |dot| dot + 1)..];
        message.ends_with(end) || message.contains(&format!("{id} "))
    } else {
        message.contains(&format!("{role} \"{name}\""))
            || message.ends_with(&format!("renamed to \"{name}\""))
    }
}
