//! Leaves out of a comparison whatever lies behind a write that only one of two walks let out.
//!
//! A baseline may have been made at another level of `writes`. Where it saved a form and went on to
//! a receipt, a walk that holds that write never sees the receipt, which is not gone for that.

use std::collections::{BTreeSet, HashSet};

use scout_model::action::ActionKey;
use scout_model::id::ScreenId;

use crate::graph::{Edge, Graph, KnownControl, Screen, SkipReason};

/// A baseline as it is fit to be compared with one walk.
pub struct Comparable {
    /// What lies behind such a write is as that walk has it.
    pub graph: Graph,
    /// How many of the baseline's screens and controls that walk lacks for this reason.
    pub unseen: usize,
}

/// The context and the target of each action that came out differently because of Scout.
struct Withheld<'a>(HashSet<(&'a str, &'a str)>);

pub fn comparable(baseline: &Graph, current: &Graph) -> Comparable {
    let withheld = Withheld::between(baseline, current);
    let mut graph = Graph {
        screens: Vec::new(),
        edges: Vec::new(),
        ..baseline.clone()
    };
    let mut unseen = 0;
    // The screens and the controls, by their context, whose edges are not compared.
    let mut screens = BTreeSet::<(&ScreenId, &str)>::new();
    let mut controls = withheld.0.clone();

    for screen in &baseline.screens {
        let now = current.screen(&screen.id, &screen.context);
        if withheld.is_on(&screen.context, &screen.way) {
            screens.insert((&screen.id, &screen.context));
            graph.screens.extend(now.cloned());
            unseen += usize::from(now.is_none());
            continue;
        }
        let mut kept = Screen {
            controls: Vec::new(),
            ..screen.clone()
        };
        for control in &screen.controls {
            if withheld.is_on(&screen.context, &control.behind) {
                controls.insert((&screen.context, control.id.as_str()));
                let twin = now.and_then(|now| twin_on(now, control));
                kept.controls.extend(twin.cloned());
                unseen += usize::from(twin.is_none());
            } else {
                kept.controls.push(control.clone());
            }
        }
        graph.screens.push(kept);
    }

    let is_behind = |edge: &&Edge| {
        screens.contains(&(&edge.from, &edge.context))
            || controls.contains(&(&edge.context, &edge.action.target))
    };
    let as_before = baseline.edges.iter().filter(|edge| !is_behind(edge));
    let as_now = current.edges.iter().filter(is_behind);
    graph.edges = as_before.chain(as_now).cloned().collect();
    graph.sort();
    Comparable { graph, unseen }
}

impl<'a> Withheld<'a> {
    fn between(baseline: &'a Graph, current: &Graph) -> Self {
        let mut actions = HashSet::new();
        for edge in &baseline.edges {
            let now = current.edge(&edge.from, &edge.context, &edge.action);
            if now.is_some_and(|now| now.held != edge.held) {
                actions.insert((&*edge.context, &*edge.action.target));
            }
        }
        for screen in &baseline.screens {
            let Some(now) = current.screen(&screen.id, &screen.context) else {
                continue;
            };
            if now.held != screen.held
                && let Some(arrival) = screen.way.last()
            {
                actions.insert((&screen.context, &arrival.target));
            }
            for control in &screen.controls {
                if twin_on(now, control).is_some_and(|now| is_newly_avoided(control, now)) {
                    actions.insert((&screen.context, control.id.as_str()));
                }
            }
        }
        Self(actions)
    }

    fn is_on(&self, context: &str, way: &[ActionKey]) -> bool {
        way.iter()
            .any(|action| self.0.contains(&(context, &*action.target)))
    }
}

fn twin_on<'a>(screen: &'a Screen, control: &KnownControl) -> Option<&'a KnownControl> {
    screen.controls.iter().find(|other| other.id == control.id)
}

fn is_newly_avoided(before: &KnownControl, now: &KnownControl) -> bool {
    let is_avoided = matches!(
        now.skipped,
        Some(SkipReason::Destructive | SkipReason::Input)
    );
    is_avoided && before.skipped.is_none()
}
