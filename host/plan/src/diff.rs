//! What differs between two graphs.

use std::collections::HashMap;

use scout_changes::{ControlChange, compare_controls};
use scout_model::action::ActionKey;
use serde::Serialize;

use crate::graph::{Edge, Graph, KnownControl, Screen};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    pub change: ChangeKind,
    pub kind: GraphPart,
    /// The screen, control or edge, in words.
    pub what: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Renamed,
    Changed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GraphPart {
    Screen,
    Control,
    Edge,
}

/// The changes of screens, then those of controls, then those of edges.
pub fn diff(old: &Graph, new: &Graph) -> Vec<Change> {
    let mut comparison = Comparison {
        names_contexts: old.contexts().union(&new.contexts()).count() > 1,
        renames: HashMap::new(),
        changes: Vec::new(),
    };
    comparison.note_screens_only_in(old, new, ChangeKind::Removed);
    comparison.note_screens_only_in(new, old, ChangeKind::Added);
    for before in &old.screens {
        if let Some(after) = new.screen(&before.id, &before.context) {
            comparison.note_controls(before, after);
        }
    }
    for edge in &old.edges {
        if comparison.twin(edge, new).is_none() {
            comparison.note_edge(ChangeKind::Removed, edge, "");
        }
    }
    for edge in &new.edges {
        comparison.note_new_edge(edge, old);
    }
    comparison.changes
}

struct Comparison<'a> {
    names_contexts: bool,
    /// The other ID of each control that was renamed, in both directions.
    renames: HashMap<&'a str, &'a str>,
    changes: Vec<Change>,
}

impl<'a> Comparison<'a> {
    fn note(&mut self, change: ChangeKind, kind: GraphPart, context: &str, what: String) {
        let what = if self.names_contexts {
            format!("[{context}] {what}")
        } else {
            what
        };
        self.changes.push(Change { change, kind, what });
    }

    fn note_screens_only_in(&mut self, one: &Graph, other: &Graph, change: ChangeKind) {
        for screen in &one.screens {
            if other.screen(&screen.id, &screen.context).is_none() {
                self.note(
                    change,
                    GraphPart::Screen,
                    &screen.context,
                    screen.id.to_string(),
                );
            }
        }
    }

    fn note_controls(&mut self, before: &'a Screen, after: &'a Screen) {
        let label = |control: &KnownControl| {
            format!("{} \"{}\" on {}", control.role, control.name, after.id)
        };
        for change in compare_controls(&comparable(before), &comparable(after)) {
            let (change, what) = match change {
                ControlChange::Added { new } => (ChangeKind::Added, label(&after.controls[new])),
                ControlChange::Removed { old } => {
                    (ChangeKind::Removed, label(&before.controls[old]))
                }
                ControlChange::Renamed { old, new } => {
                    let old = &before.controls[old];
                    let new = &after.controls[new];
                    // A test ID may stay on this screen and change on another.
                    if old.id != new.id {
                        self.renames.insert(old.id.as_str(), new.id.as_str());
                        self.renames.insert(new.id.as_str(), old.id.as_str());
                    }
                    (
                        ChangeKind::Renamed,
                        format!("{} to \"{}\"", label(old), new.name),
                    )
                }
                // Positions depend on fonts, and are no part of the graph's shape.
                ControlChange::Moved { .. } => continue,
            };
            self.note(change, GraphPart::Control, &after.context, what);
        }
    }

    /// The same edge in another graph, where its control may have another name.
    fn twin<'g>(&self, edge: &Edge, graph: &'g Graph) -> Option<&'g Edge> {
        graph
            .edge_towards(&edge.from, &edge.context, &edge.action, &edge.to)
            .or_else(|| {
                let renamed = ActionKey {
                    target: (*self.renames.get(edge.action.target.as_str())?).to_owned(),
                    ..edge.action.clone()
                };
                graph.edge(&edge.from, &edge.context, &renamed)
            })
    }

    fn note_new_edge(&mut self, edge: &Edge, old: &Graph) {
        match self.twin(edge, old) {
            None => self.note_edge(ChangeKind::Added, edge, ""),
            Some(twin) if twin.to != edge.to => {
                self.note_edge(ChangeKind::Changed, edge, &format!(" (was {})", twin.to));
            }
            Some(twin) if twin.api != edge.api => {
                let calls = format!(
                    " calls [{}] (was [{}])",
                    edge.api.join(", "),
                    twin.api.join(", ")
                );
                self.note_edge(ChangeKind::Changed, edge, &calls);
            }
            Some(_) => {}
        }
    }

    fn note_edge(&mut self, change: ChangeKind, edge: &Edge, remark: &str) {
        let what = format!("{} → {} → {}{remark}", edge.from, edge.action, edge.to);
        self.note(change, GraphPart::Edge, &edge.context, what);
    }
}

fn comparable(screen: &Screen) -> Vec<scout_changes::Control<'_>> {
    let controls = screen.controls.iter();
    controls
        .map(|control| scout_changes::Control {
            id: control.id.as_str(),
            family: control.family.as_str(),
            role: control.role.into(),
            name: &control.name,
            bounds: control.bounds,
            is_row: control.row,
        })
        .collect()
}
