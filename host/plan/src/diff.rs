//! What differs between two graphs.

use std::collections::HashMap;

use scout_changes::{ControlChange, compare_controls};
use scout_model::action::ActionKey;
use scout_model::id::ScreenId;
use serde::Serialize;

use crate::graph::{Edge, Graph, KnownControl, Screen};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    pub change: ChangeKind,
    pub kind: GraphPart,
    /// The screen, control or edge, in words.
    pub what: String,
    #[serde(skip)]
    pub site: ChangeSite,
}

/// Where in the graphs a change lies.
#[derive(Debug, Clone, PartialEq)]
pub struct ChangeSite {
    pub context: String,
    /// The screen itself, the one that has the control, or the one where the edge starts.
    pub screen: ScreenId,
    /// The actions that lead there from a clean start. An edge's own comes last.
    pub way: Vec<ActionKey>,
    /// For a control, what it was and what it is.
    pub old_control: Option<KnownControl>,
    pub new_control: Option<KnownControl>,
    /// For an edge, likewise.
    pub old_edge: Option<Edge>,
    pub new_edge: Option<Edge>,
}

impl ChangeSite {
    fn of(screen: &Screen) -> Self {
        Self {
            context: screen.context.clone(),
            screen: screen.id.clone(),
            way: screen.way.clone(),
            old_control: None,
            new_control: None,
            old_edge: None,
            new_edge: None,
        }
    }

    pub fn controls(&self) -> impl Iterator<Item = &KnownControl> {
        self.old_control.iter().chain(&self.new_control)
    }

    pub fn edge(&self) -> Option<&Edge> {
        self.old_edge.as_ref().or(self.new_edge.as_ref())
    }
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
            comparison.note_edge(old, Some(edge), None, "");
        }
    }
    for edge in &new.edges {
        comparison.note_new_edge(edge, old, new);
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
    fn note(&mut self, change: ChangeKind, kind: GraphPart, site: ChangeSite, what: String) {
        let what = if self.names_contexts {
            format!("[{}] {what}", site.context)
        } else {
            what
        };
        self.changes.push(Change {
            change,
            kind,
            what,
            site,
        });
    }

    fn note_screens_only_in(&mut self, one: &Graph, other: &Graph, change: ChangeKind) {
        for screen in &one.screens {
            if other.screen(&screen.id, &screen.context).is_none() {
                self.note(
                    change,
                    GraphPart::Screen,
                    ChangeSite::of(screen),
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
            let (change, old, new) = match change {
                ControlChange::Added { new } => (ChangeKind::Added, None, Some(new)),
                ControlChange::Removed { old } => (ChangeKind::Removed, Some(old), None),
                ControlChange::Renamed { old, new } => (ChangeKind::Renamed, Some(old), Some(new)),
                // Positions depend on fonts, and are no part of the graph's shape.
                ControlChange::Moved { .. } => continue,
            };
            let old = old.map(|index| &before.controls[index]);
            let new = new.map(|index| &after.controls[index]);
            let Some(control) = old.or(new) else {
                continue;
            };
            let mut what = label(control);
            if let (Some(old), Some(new)) = (old, new) {
                what += &format!(" to \"{}\"", new.name);
                // A test ID may stay on this screen and change on another.
                if old.id != new.id {
                    self.renames.insert(old.id.as_str(), new.id.as_str());
                    self.renames.insert(new.id.as_str(), old.id.as_str());
                }
            }
            let screen = if old.is_some() { before } else { after };
            let site = ChangeSite {
                way: [&screen.way[..], &control.behind].concat(),
                old_control: old.cloned(),
                new_control: new.cloned(),
                ..ChangeSite::of(screen)
            };
            self.note(change, GraphPart::Control, site, what);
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

    fn note_new_edge(&mut self, edge: &Edge, old: &Graph, new: &Graph) {
        let twin = self.twin(edge, old);
        let remark = match twin {
            None => String::new(),
            Some(twin) if twin.to != edge.to => format!(" (was {})", twin.to),
            Some(twin) if twin.api != edge.api => {
                format!(
                    " calls [{}] (was [{}])",
                    edge.api.join(", "),
                    twin.api.join(", ")
                )
            }
            Some(_) => return,
        };
        self.note_edge(new, twin, Some(edge), &remark);
    }

    /// `graph` has the new edge if there is one, and else the old.
    fn note_edge(&mut self, graph: &Graph, old: Option<&Edge>, new: Option<&Edge>, remark: &str) {
        let (change, edge) = match (old, new) {
            (Some(_), Some(edge)) => (ChangeKind::Changed, edge),
            (None, Some(edge)) => (ChangeKind::Added, edge),
            (Some(edge), None) => (ChangeKind::Removed, edge),
            (None, None) => return,
        };
        let screen = graph.screen(&edge.from, &edge.context);
        let control = graph.control_of(Some(&edge.from), &edge.context, &edge.action);
        let to_screen = screen.iter().flat_map(|screen| &screen.way);
        let to_control = control.iter().flat_map(|control| &control.behind);
        let site = ChangeSite {
            context: edge.context.clone(),
            screen: edge.from.clone(),
            way: to_screen
                .chain(to_control)
                .chain([&edge.action])
                .cloned()
                .collect(),
            old_control: None,
            new_control: None,
            old_edge: old.cloned(),
            new_edge: new.cloned(),
        };
        let what = format!("{} → {} → {}{remark}", edge.from, edge.action, edge.to);
        self.note(change, GraphPart::Edge, site, what);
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
            depth: control.behind.len(),
        })
        .collect()
}
