//! Marks what in a map depends on Scout's own writes, so that no later walk is failed for it.
//!
//! A check adds records, and at higher levels of `writes` it flips switches. The next check may
//! meet that data, or a fresh copy of the seed. Only what is the same in both can be compared.

use scout_changes::{MOVE_TOLERANCE_PX, have_same_words};
use scout_policy::Policy;

use crate::graph::{Graph, KnownControl, Screen, Variance};

/// Marks what is named after the text that Scout types.
pub fn mark_own_records(graph: &mut Graph, policy: &Policy) {
    for screen in &mut graph.screens {
        screen.unsteady |= policy.is_own_text(screen.id.as_str());
        for control in &mut screen.controls {
            if policy.is_own_text(&control.name) || policy.is_own_text(control.family.as_str()) {
                control.varies = Some(Variance::Presence);
            }
        }
    }
}

/// Marks what a second walk, straight after the first, did not find the same.
pub fn mark_differences(first: &mut Graph, second: &Graph) {
    for screen in &mut first.screens {
        let Some(again) = second.screen(&screen.id, &screen.context) else {
            screen.unsteady = true;
            continue;
        };
        for control in &mut screen.controls {
            control.varies = variance(control, again);
        }
    }
    for edge in &mut first.edges {
        let again = second.edge_towards(&edge.from, &edge.context, &edge.action, &edge.to);
        edge.unsteady |= again.is_some_and(|again| {
            (&again.to, &again.saved, &again.held) != (&edge.to, &edge.saved, &edge.held)
        });
    }
}

fn variance(control: &KnownControl, again: &Screen) -> Option<Variance> {
    let Some(twin) = again.twin_of(control) else {
        return Some(Variance::Presence);
    };
    if control.row {
        return None;
    }
    if !have_same_words(&control.name, &twin.name) {
        return Some(Variance::Presence);
    }
    let mut corners = control.bounds.iter().zip(twin.bounds).take(2);
    let has_moved = corners.any(|(before, now)| before.abs_diff(now) > MOVE_TOLERANCE_PX);
    has_moved.then_some(Variance::Position)
}
