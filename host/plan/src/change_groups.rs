//! Gathers the changes between two graphs into the few that a person made.
//!
//! One link that is taken out of the navigation is a change on every screen. It also costs an edge,
//! the screen that it led to, and all of that screen's edges.

use crate::diff::{Change, ChangeKind, GraphPart};

#[derive(Debug, PartialEq)]
pub struct ChangeGroup<'a> {
    pub cause: &'a Change,
    /// The same change to the same control on other screens.
    pub twins: Vec<&'a Change>,
    /// What lies behind it, and so came or went with it.
    pub consequences: Vec<&'a Change>,
}

/// The group whose cause is nearest to the entry comes first.
pub fn group(changes: &[Change]) -> Vec<ChangeGroup<'_>> {
    let mut nearest_first: Vec<&Change> = changes.iter().collect();
    nearest_first.sort_by_key(|change| distance(change));
    let mut groups: Vec<ChangeGroup> = Vec::new();
    for change in nearest_first {
        if let Some(group) = groups
            .iter_mut()
            .find(|group| are_twins(group.cause, change))
        {
            group.twins.push(change);
        } else if let Some(group) = groups.iter_mut().find(|group| group.explains(change)) {
            group.consequences.push(change);
        } else {
            groups.push(ChangeGroup {
                cause: change,
                twins: Vec::new(),
                consequences: Vec::new(),
            });
        }
    }
    groups
}

impl<'a> ChangeGroup<'a> {
    pub fn members(&self) -> impl Iterator<Item = &'a Change> {
        let others = self.twins.iter().chain(&self.consequences).copied();
        std::iter::once(self.cause).chain(others)
    }

    fn explains(&self, change: &Change) -> bool {
        self.members().any(|member| lies_behind(change, member))
    }
}

/// A control comes before its edges, and an edge before the screen that it leads to.
fn distance(change: &Change) -> (usize, u8) {
    let actions = change.site.way.len();
    match change.kind {
        GraphPart::Edge => (actions, 0),
        GraphPart::Screen => (actions, 1),
        GraphPart::Control => (actions, 2),
    }
}

fn are_twins(one: &Change, other: &Change) -> bool {
    let families = one.site.controls().zip(other.site.controls());
    let is_same_control = families
        .map(|(one, other)| one.family == other.family)
        .next();
    let ends = |change: &Change| {
        let ends = [&change.site.old_edge, &change.site.new_edge];
        ends.map(|edge| edge.as_ref().map(|edge| edge.to.clone()))
    };
    let [old_end, new_end] = ends(one);
    let is_same_detour =
        one.change == ChangeKind::Changed && old_end != new_end && ends(one) == ends(other);
    one.change == other.change && (is_same_control == Some(true) || is_same_detour)
}

fn lies_behind(change: &Change, earlier: &Change) -> bool {
    let site = &change.site;
    if site.context != earlier.site.context {
        return false;
    }
    match earlier.kind {
        GraphPart::Control => {
            let mut controls = earlier.site.controls();
            controls.any(|control| site.way.iter().any(|action| action.acts_on(&control.id)))
        }
        GraphPart::Screen => {
            let mut edges = site.old_edge.iter().chain(&site.new_edge);
            site.screen == earlier.site.screen || edges.any(|edge| edge.to == earlier.site.screen)
        }
        GraphPart::Edge => {
            let old_end = earlier.site.old_edge.as_ref().map(|edge| &edge.to);
            let new_end = earlier.site.new_edge.as_ref().map(|edge| &edge.to);
            let action = earlier.site.way.last();
            old_end != new_end && action.is_some_and(|action| site.way.contains(action))
        }
    }
}
