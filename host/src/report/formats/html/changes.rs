//! The page's account of how the app differs from its baseline.

use scout_model::finding::{Finding, Nature, Place, Sighting};
use scout_plan::change_groups::{ChangeGroup, group};
use scout_plan::diff::{Change, ChangeKind, GraphPart};
use scout_plan::graph::{Edge, KnownControl};

use super::data::{Mention, ShownChange, ShownSighting};
use super::screens::{Screens, box_of, label_of};

const ABSENT: &str = "Not there";

pub fn shown_changes<'a>(
    changes: &[Change],
    findings: &'a [Finding],
    screens: &Screens,
) -> Vec<ShownChange<'a>> {
    let groups = group(changes);
    groups
        .iter()
        .map(|group| shown_change(group, findings, screens))
        .collect()
}

fn shown_change<'a>(
    group: &ChangeGroup,
    findings: &'a [Finding],
    screens: &Screens,
) -> ShownChange<'a> {
    let [before, after] = before_and_after(group.cause);
    let sighting = |change: &Change| {
        let site = &change.site;
        Some(ShownSighting {
            screen: screens.index_of(&site.screen, &site.context)?,
            boxes: site
                .controls()
                .last()
                .and_then(box_of)
                .into_iter()
                .collect(),
        })
    };
    // An action that came or went with its own control says nothing more.
    let is_telling = |change: &&&Change| {
        let acts_on = |edge: &Edge| {
            group
                .members()
                .flat_map(|member| member.site.controls())
                .any(|control| edge.action.acts_on(&control.id))
        };
        !change.site.edge().is_some_and(acts_on)
    };
    let mention = |change: &&Change| Mention {
        text: subject_of(change, screens),
        screen: screens.index_of(&change.site.screen, &change.site.context),
    };
    let concerned = findings
        .iter()
        .filter(|finding| group.members().any(|change| is_about(finding, change)));
    ShownChange {
        change: group.cause.change.to_string(),
        subject: subject_of(group.cause, screens),
        before,
        after,
        sightings: [group.cause]
            .iter()
            .chain(&group.twins)
            .filter_map(|change| sighting(change))
            .collect(),
        consequences: group
            .consequences
            .iter()
            .filter(is_telling)
            .map(mention)
            .collect(),
        findings: concerned.map(|finding| finding.id.as_str()).collect(),
    }
}

fn subject_of(change: &Change, screens: &Screens) -> String {
    let site = &change.site;
    match (site.controls().next(), site.edge()) {
        (Some(control), _) => format!("The {}", label_of(control)),
        (None, Some(edge)) => screens.words_of(edge),
        (None, None) => "The screen".into(),
    }
}

fn before_and_after(change: &Change) -> [String; 2] {
    let site = &change.site;
    let control = |control: &Option<KnownControl>| control.as_ref().map(label_of);
    let edge = |edge: &Option<Edge>| {
        edge.as_ref().map(|edge| match &edge.api[..] {
            [] => format!("Leads to {}", edge.to),
            calls => format!("Leads to {}, and calls {}", edge.to, calls.join(", ")),
        })
    };
    let screen = Some(site.screen.to_string());
    let states = match (change.kind, change.change) {
        (GraphPart::Control, _) => [control(&site.old_control), control(&site.new_control)],
        (GraphPart::Edge, _) => [edge(&site.old_edge), edge(&site.new_edge)],
        (GraphPart::Screen, ChangeKind::Removed) => [screen, None],
        (GraphPart::Screen, _) => [None, screen],
    };
    states.map(|state| state.unwrap_or(ABSENT.into()))
}

fn is_about(finding: &Finding, change: &Change) -> bool {
    let site = &change.site;
    let is_sighted = |sighting: &Sighting| {
        let is_there = sighting.screen == site.screen && sighting.context == site.context;
        is_there
            && match change.kind {
                GraphPart::Screen => sighting.controls.is_empty(),
                _ => site
                    .controls()
                    .any(|control| sighting.controls.contains(&control.id)),
            }
    };
    let is_its_action = |place: &Place| match (place, site.edge()) {
        (Place::Action { screen, action, .. }, Some(edge)) => {
            *screen == edge.from && *action == edge.action
        }
        _ => false,
    };
    (finding.nature == Nature::Change && finding.sightings.iter().any(is_sighted))
        || finding.places.iter().any(is_its_action)
}
