//! Works out where the findings of a run of Scout 0.1.0 are to be seen.
//!
//! That release stored only words: `[guest] /items → click save`, or `load /items`. Nothing newer
//! is read in this way.

use scout_model::finding::{Finding, Place, Sighting};

use crate::graph::{Graph, KnownControl, Screen};

/// Whether this oracle of 0.1.0 judged the page that an action led to. The others judged the
/// action.
pub fn judged_the_page(oracle: &str) -> bool {
    matches!(oracle, "a11y" | "layout" | "structure")
}

/// Gives their sightings to the findings that have only words.
pub fn restore_sightings(findings: &mut [Finding], graph: &Graph) {
    for finding in findings {
        if finding.sightings.is_empty() {
            let places = finding.places.iter();
            finding.sightings = places
                .filter_map(|place| WordedPlace::read(place, graph))
                .map(|place| place.sighting(finding, graph))
                .collect();
        }
    }
}

struct WordedPlace<'a> {
    screen: &'a Screen,
    /// Nothing for a load.
    action: Option<&'a str>,
}

impl<'a> WordedPlace<'a> {
    /// Nothing if the place is not on a screen of the graph.
    fn read(place: &'a Place, graph: &'a Graph) -> Option<Self> {
        let Place::Worded { text } = place else {
            return None;
        };
        let labelled = text.strip_prefix('[');
        let (context, rest) = match labelled.and_then(|rest| rest.split_once("] ")) {
            Some(parts) => parts,
            None => (graph.screens.first()?.context.as_str(), text.as_str()),
        };
        let on_screen = |id: &str, action| {
            let screen = graph.screen(&id.into(), context)?;
            Some(Self { screen, action })
        };
        if let Some(id) = rest.strip_prefix("load ") {
            return on_screen(id, None);
        }
        // The name of a dialog can hold an arrow too, so each one is tried.
        rest.match_indices(" → ")
            .find_map(|(at, arrow)| on_screen(&rest[..at], Some(&rest[at + arrow.len()..])))
    }

    fn sighting(&self, finding: &Finding, graph: &'a Graph) -> Sighting {
        let is_about_page = judged_the_page(&finding.oracle);
        let screen = if is_about_page {
            self.destination(graph).unwrap_or(self.screen)
        } else {
            self.screen
        };
        let is_concerned = |control: &&KnownControl| {
            if is_about_page {
                is_named_in(&finding.message, control)
            } else {
                self.acts_on(control)
            }
        };
        let concerned = screen.controls.iter().filter(is_concerned);
        Sighting {
            screen: screen.id.clone(),
            context: screen.context.clone(),
            controls: concerned.map(|control| control.id.clone()).collect(),
        }
    }

    fn destination(&self, graph: &'a Graph) -> Option<&'a Screen> {
        let action = self.action?;
        let context = &self.screen.context;
        let mut edges = graph.edges_from(&self.screen.id).iter();
        let edge =
            edges.find(|edge| edge.context == *context && edge.action.to_string() == action)?;
        graph.screen(&edge.to, context)
    }

    /// An action is worded `VERB TARGET` or `VERB TARGET = VALUE`.
    fn acts_on(&self, control: &KnownControl) -> bool {
        let Some((_verb, rest)) = self.action.and_then(|action| action.split_once(' ')) else {
            return false;
        };
        let after_target = rest.strip_prefix(control.id.as_str());
        after_target.is_some_and(|value| value.is_empty() || value.starts_with(" = "))
    }
}

/// A message gave a control's role and name, or else its ID with or without the screen.
fn is_named_in(message: &str, control: &KnownControl) -> bool {
    let KnownControl { id, role, name, .. } = control;
    if name.is_empty() {
        let id = id.as_str();
        let dot = id.rfind(&format!(".{role}:"));
        let short_id = dot.map_or(id, |dot| &id[dot + 1..]);
        return message.ends_with(short_id) || message.contains(&format!("{id} "));
    }
    message.contains(&format!("{role} \"{name}\""))
        || message.ends_with(&format!("renamed to \"{name}\""))
}
