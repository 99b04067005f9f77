//! Ways through the graph.

use std::collections::{BTreeSet, HashMap};

use petgraph::algo::astar;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Bfs, Walker};

use super::{Edge, Graph, Safety};
use crate::model::step::{Move, Verb};

/// One action from a screen, after those that reveal its control.
#[derive(Clone, Copy)]
struct Hop<'a> {
    revealed_by: &'a [Move],
    /// Else a click on `element`, a shared link that was walked elsewhere.
    walked: Option<&'a Edge>,
    element: &'a str,
}

impl Graph {
    /// The screens that actions lead to from where a context starts.
    pub fn reachable(&self) -> BTreeSet<&str> {
        let mut reached = BTreeSet::new();
        // For a guest, the same load may bring up another screen than the entry.
        let load = self
            .screens
            .iter()
            .find(|screen| screen.id == self.entry && screen.way.len() == 1)
            .map(|entry| &entry.way);
        for context in self.contexts() {
            let entered = self
                .screens
                .iter()
                .filter(|screen| screen.context == context && Some(&screen.way) == load);
            let hops = self.hops(context);
            entered
                .for_each(|entry| reached.extend(Bfs::new(&hops, entry.id.as_str()).iter(&hops)));
        }
        reached
    }

    /// The fewest actions from one screen to another within one context.
    pub fn shortest(&self, from: &str, to: &str) -> Option<Vec<Edge>> {
        let way_in = |context: &str| {
            let hops = self.hops(context);
            let start = hops.nodes().find(|node| *node == from)?;
            let (_, nodes) = astar(
                &hops,
                start,
                |node| node == to,
                |(_, _, hop)| 1 + hop.revealed_by.len(),
                |_| 0,
            )?;
            let edges = nodes.windows(2).flat_map(|pair| {
                let (hop, here) = (hops[(pair[0], pair[1])], pair[0]);
                let assumed = |action: Move, to: &str| Edge {
                    from: here.into(),
                    context: context.into(),
                    action,
                    to: to.into(),
                    api: Vec::new(),
                    delayed: false,
                    safety: Safety::Safe,
                };
                let reveals = hop.revealed_by.iter().map(|action| {
                    self.edge(here, context, action)
                        .cloned()
                        .unwrap_or_else(|| assumed(action.clone(), here))
                });
                reveals
                    .chain([hop
                        .walked
                        .cloned()
                        .unwrap_or_else(|| assumed(Move::new(Verb::Click, hop.element), pair[1]))])
                    .collect::<Vec<_>>()
            });
            Some(edges.collect::<Vec<_>>())
        };
        self.contexts()
            .into_iter()
            .filter_map(way_in)
            .min_by_key(Vec::len)
    }

    pub fn contexts(&self) -> BTreeSet<&str> {
        self.screens
            .iter()
            .map(|screen| screen.context.as_str())
            .collect()
    }

    fn hops<'a>(&'a self, context: &str) -> DiGraphMap<&'a str, Hop<'a>> {
        let mut hops = DiGraphMap::<&str, Hop>::new();
        let screens = || {
            self.screens
                .iter()
                .filter(|screen| screen.context == context)
        };
        let mut reveals = HashMap::new();
        for screen in screens() {
            hops.add_node(&screen.id);
            let hidden = screen
                .controls
                .iter()
                .filter(|control| !control.behind.is_empty());
            reveals
                .extend(hidden.map(|control| ((&screen.id, &control.id), control.revealed_by())));
        }
        let walked = self
            .edges
            .iter()
            .filter(|edge| edge.context == context)
            .map(|edge| {
                let revealed_by = reveals
                    .get(&(&edge.from, &edge.action.target))
                    .copied()
                    .unwrap_or_default();
                (
                    &edge.from,
                    &edge.to,
                    Hop {
                        revealed_by,
                        walked: Some(edge),
                        element: &edge.action.target,
                    },
                )
            });
        let shared = screens().flat_map(|screen| {
            let hop = |control: &'a super::KnownControl| Hop {
                revealed_by: control.revealed_by(),
                walked: None,
                element: &control.id,
            };
            screen.controls.iter().filter_map(move |control| {
                Some((&screen.id, control.leads_to.as_ref()?, hop(control)))
            })
        });
        let cost = |hop: &Hop| {
            (
                hop.revealed_by.len(),
                hop.walked.map_or(Safety::Safe, |edge| edge.safety),
            )
        };
        for (from, to, hop) in walked.chain(shared).filter(|(from, to, _)| from != to) {
            if hops
                .edge_weight(from, to)
                .is_none_or(|known| cost(&hop) < cost(known))
            {
                hops.add_edge(from, to, hop);
            }
        }
        hops
    }
}
