//! Lets the baseline stand in for all that a walk of the affected screens has left alone.

use scout_model::id::ScreenId;

use super::reach::Reach;
use crate::graph::{Edge, Graph, Screen, SkipReason};

impl Reach<'_> {
    /// Completes the graph. Gives the affected screens that the baseline's ways no longer lead to;
    /// only a whole check can tell whether those are gone.
    pub fn graft(&self, walked: &mut Graph) -> Vec<ScreenId> {
        let mut missed = Vec::new();
        let mut screens = Vec::new();
        let mut edges = Vec::new();
        for (index, before) in self.baseline.screens.iter().enumerate() {
            let is_owned = self.owned.contains(&index);
            let now = walked.screen(&before.id, &before.context);
            if is_owned && now.is_none() && !before.unsteady {
                missed.push(before.id.clone());
            }
            let screen = match now {
                Some(now) if is_owned => with_marks_of(before, now.clone()),
                // By another way, it may show another record or another tab.
                Some(now) if now.way == before.way => {
                    with_marks_of(before, with_unrevealed(before, now.clone()))
                }
                _ => before.clone(),
            };
            let is_left_alone = |edge: &&Edge| {
                let is_there = |screen: &Screen| {
                    let mut controls = screen.controls.iter();
                    controls.any(|control| control.id.as_str() == edge.action.target)
                };
                edge.context == before.context
                    && walked
                        .edge(&edge.from, &edge.context, &edge.action)
                        .is_none()
                    && (is_there(&screen) || !is_there(before))
            };
            if !is_owned || now.is_none() {
                let known = self.baseline.edges_from(&before.id).iter();
                edges.extend(known.filter(is_left_alone).cloned());
            }
            screens.push(screen);
        }
        let is_new = |now: &Screen| self.baseline.screen(&now.id, &now.context).is_none();
        walked.screens.retain(is_new);
        walked.screens.extend(screens);
        walked.edges.extend(edges);
        walked.sort();
        missed.dedup();
        missed
    }
}

/// Adds the controls that only further actions would have shown.
fn with_unrevealed(before: &Screen, mut now: Screen) -> Screen {
    for control in &before.controls {
        if !control.behind.is_empty() && now.twin_of(control).is_none() {
            now.controls.push(control.clone());
        }
    }
    now
}

/// A control that was passed over counts as walked, or not, as it does in the baseline.
fn with_marks_of(before: &Screen, mut now: Screen) -> Screen {
    for control in &mut now.controls {
        if matches!(
            control.skipped,
            Some(SkipReason::Budget | SkipReason::Repeat)
        ) && let Some(twin) = before.twin_of(control)
        {
            control.skipped = twin.skipped;
            control.leads_to = twin.leads_to.clone();
        }
    }
    now
}
