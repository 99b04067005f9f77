//! Ways through the graph.

use std::collections::{BTreeSet, HashMap};

use petgraph::algo::astar;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Bfs, Walker};
use scout_model::action::{ActionKey, Verb};
use scout_model::id::{ControlId, ScreenId};

use super::records::{Edge, Graph, Safety, Screen};

/// The cheapest hop from each screen of one context to each of its neighbours.
type Hops<'a> = DiGraphMap<&'a ScreenId, Hop<'a>>;

/// One action that leaves a screen, after those that reveal its control.
#[derive(Clone, Copy)]
struct Hop<'a> {
    revealed_by: &'a [ActionKey],
    exit: Exit<'a>,
}

#[derive(Clone, Copy)]
enum Exit<'a> {
    Walked(&'a Edge),
    /// A link of the shared navigation, which was walked on another screen.
    SharedLink(&'a ControlId),
}

impl Hop<'_> {
    fn cost(&self) -> (usize, Safety) {
        let safety = match self.exit {
            Exit::Walked(edge) => edge.safety,
            Exit::SharedLink(_) => Safety::Safe,
        };
        (self.revealed_by.len(), safety)
    }
}

impl Graph {
    /// The screens that actions lead to from where a context starts.
    pub fn reachable(&self) -> BTreeSet<&ScreenId> {
        let is_entry = |screen: &&Screen| screen.id == self.entry && screen.way.len() == 1;
        let mut reached = BTreeSet::new();
        let Some(entry) = self.screens.iter().find(is_entry) else {
            return reached;
        };
        for context in self.contexts() {
            let hops = self.hops(context);
            // For a guest, the same load may bring up another screen than the entry.
            for start in self
                .screens_in(context)
                .filter(|screen| screen.way == entry.way)
            {
                reached.extend(Bfs::new(&hops, &start.id).iter(&hops));
            }
        }
        reached
    }

    /// The fewest actions from one screen to another within one context.
    pub fn shortest(&self, from: &ScreenId, to: &ScreenId) -> Option<Vec<Edge>> {
        self.contexts()
            .into_iter()
            .filter_map(|context| self.shortest_in(context, from, to))
            .min_by_key(Vec::len)
    }

    fn shortest_in(&self, context: &str, from: &ScreenId, to: &ScreenId) -> Option<Vec<Edge>> {
        let hops = self.hops(context);
        let start = hops.nodes().find(|screen| *screen == from)?;
        let length = |(_, _, hop): (_, _, &Hop)| 1 + hop.revealed_by.len();
        let (_, screens) = astar(&hops, start, |screen| screen == to, length, |_| 0)?;

        let mut edges = Vec::new();
        for &[here, next] in screens.array_windows() {
            let assumed = |action: ActionKey, to: &ScreenId| Edge {
                from: here.clone(),
                context: context.into(),
                action,
                to: to.clone(),
                api: Vec::new(),
                held: Vec::new(),
                saved: Vec::new(),
                unsteady: false,
                delayed: false,
                safety: Safety::Safe,
            };
            let hop = hops[(here, next)];
            for action in hop.revealed_by {
                let walked = self.edge(here, context, action).cloned();
                edges.push(walked.unwrap_or_else(|| assumed(action.clone(), here)));
            }
            edges.push(match hop.exit {
                Exit::Walked(edge) => edge.clone(),
                Exit::SharedLink(link) => assumed(ActionKey::new(Verb::Click, link), next),
            });
        }
        Some(edges)
    }

    fn screens_in(&self, context: &str) -> impl Iterator<Item = &Screen> {
        self.screens
            .iter()
            .filter(move |screen| screen.context == context)
    }

    fn hops<'a>(&'a self, context: &str) -> Hops<'a> {
        let mut hops = Hops::new();
        let mut reveals = HashMap::new();
        for screen in self.screens_in(context) {
            hops.add_node(&screen.id);
            for control in screen
                .controls
                .iter()
                .filter(|control| !control.behind.is_empty())
            {
                reveals.insert((&screen.id, control.id.as_str()), control.revealed_by());
            }
        }
        for edge in self.edges.iter().filter(|edge| edge.context == context) {
            let revealed_by = reveals.get(&(&edge.from, edge.action.target.as_str()));
            let hop = Hop {
                revealed_by: revealed_by.copied().unwrap_or_default(),
                exit: Exit::Walked(edge),
            };
            keep_cheapest(&mut hops, &edge.from, &edge.to, hop);
        }
        for screen in self.screens_in(context) {
            for control in &screen.controls {
                let Some(to) = &control.leads_to else {
                    continue;
                };
                let hop = Hop {
                    revealed_by: control.revealed_by(),
                    exit: Exit::SharedLink(&control.id),
                };
                keep_cheapest(&mut hops, &screen.id, to, hop);
            }
        }
        hops
    }
}

fn keep_cheapest<'a>(hops: &mut Hops<'a>, from: &'a ScreenId, to: &'a ScreenId, hop: Hop<'a>) {
    let known = hops.edge_weight(from, to);
    if from != to && known.is_none_or(|known| hop.cost() < known.cost()) {
        hops.add_edge(from, to, hop);
    }
}
