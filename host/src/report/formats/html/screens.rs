//! The screens of the page's map: the run's, and those that the baseline had besides.

use std::collections::HashMap;

use scout_model::control::Bounds;
use scout_model::id::ScreenId;
use scout_model::way::{Locator, Way, WayStep};
use scout_plan::diff::{ChangeKind, GraphPart};
use scout_plan::graph::{Edge, Graph, KnownControl, Safety, Screen};

use super::data::{ShownAction, ShownScreen, Standing};
use super::pictures::Pictures;
use crate::report::contents::Report;

pub struct Screens<'a> {
    all: Vec<Mapped<'a>>,
    indices: HashMap<(&'a ScreenId, &'a str), usize>,
    graphs: Vec<&'a Graph>,
}

struct Mapped<'a> {
    screen: &'a Screen,
    graph: &'a Graph,
    standing: Standing,
}

impl<'a> Screens<'a> {
    pub fn of(report: &'a Report) -> Self {
        let graph = &report.run.graph;
        let baseline = report.baseline.as_ref().map(|baseline| &baseline.graph);
        let mut screens = Self {
            all: Vec::new(),
            indices: HashMap::new(),
            graphs: [graph].into_iter().chain(baseline).collect(),
        };
        for screen in &graph.screens {
            screens.add(screen, graph, Standing::Same);
        }
        for change in report.changes.iter().flatten() {
            let site = &change.site;
            let index = screens.index_of(&site.screen, &site.context);
            match (change.kind, change.change, index, baseline) {
                (GraphPart::Screen, ChangeKind::Removed, None, Some(baseline)) => {
                    if let Some(screen) = baseline.screen(&site.screen, &site.context) {
                        screens.add(screen, baseline, Standing::Gone);
                    }
                }
                (GraphPart::Screen, _, Some(index), _) => {
                    screens.all[index].standing = Standing::New
                }
                (_, _, Some(index), _) if screens.all[index].standing == Standing::Same => {
                    screens.all[index].standing = Standing::Changed;
                }
                _ => {}
            }
        }
        screens
    }

    pub fn index_of(&self, id: &ScreenId, context: &str) -> Option<usize> {
        self.indices.get(&(id, context)).copied()
    }

    pub fn get(&self, index: usize) -> &'a Screen {
        self.all[index].screen
    }

    /// The action of an edge of either graph, in words.
    pub fn words_of(&self, edge: &Edge) -> String {
        let mut graphs = self.graphs.iter();
        let control = graphs
            .find_map(|graph| graph.control_of(Some(&edge.from), &edge.context, &edge.action));
        let step = edge.action.to_action().map(|action| WayStep {
            control: control.map(|control| Locator::named(control.role, &control.name)),
            ..WayStep::new(&action, None)
        });
        step.map_or_else(|| edge.action.to_string(), |step| step.words())
    }

    pub fn shown(&self, pictures: &mut Pictures) -> Vec<ShownScreen<'a>> {
        let mut shown = Vec::new();
        for &Mapped {
            screen,
            graph,
            standing,
        } in &self.all
        {
            let edges = graph
                .edges_from(&screen.id)
                .iter()
                .filter(|edge| edge.context == screen.context);
            shown.push(ShownScreen {
                id: screen.id.as_str(),
                context: &screen.context,
                title: &screen.title,
                standing,
                way: Way::Actions(graph.itinerary(&screen.context, &screen.way)).steps(),
                picture: pictures.of_screen(screen),
                actions: edges.map(|edge| self.shown_action(edge)).collect(),
            });
        }
        shown
    }

    fn add(&mut self, screen: &'a Screen, graph: &'a Graph, standing: Standing) {
        self.indices
            .insert((&screen.id, &screen.context), self.all.len());
        self.all.push(Mapped {
            screen,
            graph,
            standing,
        });
    }

    fn shown_action(&self, edge: &'a Edge) -> ShownAction<'a> {
        let mut tags = Vec::new();
        if edge.safety != Safety::Safe {
            tags.push(edge.safety.to_string());
        }
        if edge.delayed {
            tags.push("delayed".into());
        }
        if !edge.held.is_empty() {
            tags.push("held".into());
        }
        ShownAction {
            label: self.words_of(edge),
            to: edge.to.as_str(),
            api: &edge.api,
            tags,
        }
    }
}

/// Where a control is in its screen's picture, if its bounds say that. The picture is from before
/// any action on the screen, and a frame measures from its own corner.
pub fn box_of(control: &KnownControl) -> Option<Bounds> {
    let [_, _, width, _] = control.bounds;
    (control.behind.is_empty() && !control.framed && width > 0).then_some(control.bounds)
}

/// `link "Returns"`
pub fn label_of(control: &KnownControl) -> String {
    match control.name.as_str() {
        "" => format!("unnamed {}", control.role),
        name => format!("{} \"{name}\"", control.role),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_control_that_the_picture_shows_has_a_box() {
        let controls = json!([
            { "id": "seen", "bounds": [1, 1, 9, 9] },
            { "id": "framed", "bounds": [3, 3, 9, 9], "framed": true },
            { "id": "later", "bounds": [4, 4, 9, 9], "behind": [["click", "a"]] },
            { "id": "flat", "bounds": [5, 5, 0, 9] },
        ]);
        let controls: Vec<KnownControl> = serde_json::from_value(controls).unwrap();
        let boxes: Vec<Bounds> = controls.iter().filter_map(box_of).collect();
        assert_eq!(boxes, [[1, 1, 9, 9]]);
    }
}
