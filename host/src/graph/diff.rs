//! What differs between two graphs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Graph, KnownControl, Screen};

#[derive(Debug, PartialEq, Serialize)]
pub struct Change {
    /// `added`, `removed`, `renamed` or `changed`.
    pub change: &'static str,
    /// `screen`, `control` or `edge`.
    pub kind: &'static str,
    pub what: String,
}

pub fn diff(old: &Graph, new: &Graph) -> Vec<Change> {
    let several = old.contexts().union(&new.contexts()).count() > 1;
    let label = |context: &str, text: &str| {
        if several {
            format!("[{context}] {text}")
        } else {
            text.to_owned()
        }
    };
    let mut changes = Vec::new();
    let mut note = |change, kind, what| changes.push(Change { change, kind, what });
    for (one, other, change) in [(old, new, "removed"), (new, old, "added")] {
        let lone = one
            .screens
            .iter()
            .filter(|screen| other.screen(&screen.id, &screen.context).is_none());
        lone.for_each(|screen| note(change, "screen", label(&screen.context, &screen.id)));
    }
    let mut renames = BTreeMap::new();
    for (before, after) in old
        .screens
        .iter()
        .filter_map(|before| Some((before, new.screen(&before.id, &before.context)?)))
    {
        let name = |control: &KnownControl| {
            label(
                &after.context,
                &format!("{} \"{}\" on {}", control.role, control.name, after.id),
            )
        };
        let mut added = only_in(after, before);
        for gone in only_in(before, after) {
            let is_there = |other: &&KnownControl| {
                other.role == gone.role
                    && other.bounds[1].abs_diff(gone.bounds[1]) <= 16
                    && other.bounds[0].abs_diff(gone.bounds[0]) <= gone.bounds[2].unsigned_abs()
            };
            match added
                .iter()
                .position(is_there)
                .map(|index| added.remove(index))
            {
                Some(renamed) => {
                    note(
                        "renamed",
                        "control",
                        format!("{} to \"{}\"", name(gone), renamed.name),
                    );
                    renames.extend([(&gone.id, &renamed.id), (&renamed.id, &gone.id)]);
                }
                None => note("removed", "control", name(gone)),
            }
        }
        added
            .into_iter()
            .for_each(|control| note("added", "control", name(control)));
        for kept in before.controls.iter().filter(|control| !control.row) {
            let letters = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "");
            let renamed = after
                .controls
                .iter()
                .find(|other| other.id == kept.id && letters(&other.name) != letters(&kept.name));
            renamed.into_iter().for_each(|renamed| {
                note(
                    "renamed",
                    "control",
                    format!("{} to \"{}\"", name(kept), renamed.name),
                )
            });
        }
    }
    for (one, other, change) in [(old, new, "removed"), (new, old, "added")] {
        for edge in &one.edges {
            let mut renamed = edge.action.clone();
            renames
                .get(&renamed.target)
                .into_iter()
                .for_each(|id| renamed.target.clone_from(id));
            let what = label(
                &edge.context,
                &format!("{} → {} → {}", edge.from, edge.action, edge.to),
            );
            match other
                .edge(&edge.from, &edge.context, &edge.action)
                .or_else(|| other.edge(&edge.from, &edge.context, &renamed))
            {
                None => note(change, "edge", what),
                Some(twin) if change == "added" && twin.to != edge.to => {
                    note("changed", "edge", format!("{what} (was {})", twin.to))
                }
                Some(twin) if change == "added" && twin.api != edge.api => {
                    note(
                        "changed",
                        "edge",
                        format!(
                            "{what} calls [{}] (was [{}])",
                            edge.api.join(", "),
                            twin.api.join(", ")
                        ),
                    );
                }
                Some(_) => {}
            }
        }
    }
    changes
}

fn only_in<'a>(one: &'a Screen, other: &Screen) -> Vec<&'a KnownControl> {
    let is_shared = |control: &KnownControl| {
        other
            .controls
            .iter()
            .any(|twin| twin.id == control.id || twin.family == control.family)
    };
    one.controls
        .iter()
        .filter(|control| !is_shared(control))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Edge, Safety};
    use super::*;
    use crate::model::step::{Move, Verb};

    fn graph() -> impl Strategy<Value = Graph> {
        prop::collection::btree_map(("/[a-c]", "[x-z]"), "/[a-c]", 0..8).prop_map(|links| {
            let mut graph = Graph::default();
            for ((from, element), to) in links {
                graph.screens.push(Screen {
                    id: from.clone(),
                    ..Screen::default()
                });
                let action = Move::new(Verb::Click, element);
                graph.edges.push(Edge {
                    from,
                    context: String::new(),
                    action,
                    to,
                    api: Vec::new(),
                    delayed: false,
                    safety: Safety::Safe,
                });
            }
            graph.screens.dedup();
            graph
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_diff_is_empty_for_equal_graphs_and_mirrors_its_reverse(old in graph(), new in graph()) {
            let of = |changes: Vec<Change>, wanted| changes.into_iter().filter(|one| one.change == wanted).map(|one| one.what).collect::<Vec<_>>();
            prop_assert_eq!(diff(&old, &new).is_empty(), old == new);
            prop_assert_eq!(of(diff(&old, &new), "added"), of(diff(&new, &old), "removed"));
        }
    }
}
