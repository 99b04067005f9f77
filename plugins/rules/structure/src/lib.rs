//! Screens and controls that are gone, renamed, moved or new since the baseline.

use scout_sdk::Result;
use scout_sdk::host::graph::KnownControl;
use scout_sdk::observation::Severity;
use scout_sdk::rule::{Defect, Placed, Rule, Source, Surveyed};

struct Structure;

/// Fonts differ a little between machines.
const MOVE_TOLERANCE_PX: u32 = 16;

impl Rule for Structure {
    const ORACLE: &str = "structure";

    fn review(
        _: &[Source],
        current: &[Surveyed],
        baseline: &[Surveyed],
        whole: bool,
    ) -> Result<Vec<Placed>> {
        let mut found = Vec::new();
        let mut report = |at: &Surveyed, (severity, message)| {
            let defect = Defect::new(severity, message);
            found.push(Placed {
                context: at.screen.context.clone(),
                screen: at.screen.id.clone(),
                defect,
            });
        };
        let mut added: Vec<&Surveyed> = current
            .iter()
            .filter(|now| twin(baseline, now).is_none())
            .collect();
        for before in baseline {
            let id = &before.screen.id;
            if let Some(now) = twin(current, before) {
                compare(before, now)
                    .into_iter()
                    .for_each(|change| report(now, change));
            } else if let Some(index) = added.iter().position(|now| is_renamed(before, now)) {
                let now = added.remove(index);
                report(
                    now,
                    (
                        Severity::Error,
                        format!("The screen {id} was renamed to {}", now.screen.id),
                    ),
                );
            } else if whole {
                report(
                    before,
                    (Severity::Error, format!("The screen {id} is gone")),
                );
            }
        }
        added.into_iter().for_each(|now| {
            report(
                now,
                (
                    Severity::Info,
                    format!("The screen {} is new", now.screen.id),
                ),
            )
        });
        Ok(found)
    }
}

/// Both lists are sorted by screen and then by context.
fn twin<'a>(among: &'a [Surveyed], of: &Surveyed) -> Option<&'a Surveyed> {
    let wanted = (&of.screen.id, &of.screen.context);
    among
        .binary_search_by(|other| (&other.screen.id, &other.screen.context).cmp(&wanted))
        .ok()
        .map(|index| &among[index])
}

fn is_renamed(before: &Surveyed, now: &Surveyed) -> bool {
    let names = |surveyed: &Surveyed| {
        let mut names: Vec<_> = surveyed
            .controls
            .iter()
            .map(|control| (control.role.clone(), control.name.clone()))
            .collect();
        names.sort();
        names
    };
    let same_way = before.screen.way.last() == now.screen.way.last();
    before.screen.context == now.screen.context && same_way && names(before) == names(now)
}

fn compare(before: &Surveyed, now: &Surveyed) -> Vec<(Severity, String)> {
    let screen = &now.screen.id;
    let same =
        |one: &KnownControl, other: &KnownControl| one.id == other.id || one.family == other.family;
    let mut added: Vec<_> = now
        .controls
        .iter()
        .filter(|new| !before.controls.iter().any(|old| same(old, new)))
        .collect();
    let mut changes = Vec::new();
    for old in &before.controls {
        let renamed = |new: &KnownControl| {
            format!(
                "The {} on {screen} was renamed to \"{}\"",
                label(old),
                new.name
            )
        };
        let by_id = now.controls.iter().find(|new| new.id == old.id);
        if let Some(new) = by_id.or_else(|| now.controls.iter().find(|new| same(old, new))) {
            if words(&old.name) != words(&new.name) && !is_data(old) {
                changes.push((Severity::Error, renamed(new)));
            } else if has_moved(old, new) && !is_data(old) {
                changes.push((
                    Severity::Warning,
                    format!("The {} on {screen} moved", label(old)),
                ));
            }
        } else if let Some(index) = added
            .iter()
            .position(|new| new.role == old.role && takes_the_place(old, new))
        {
            changes.push((Severity::Error, renamed(added.remove(index))));
        } else if old.behind.is_empty() || now.screen.complete {
            changes.push((
                Severity::Error,
                format!("The {} on {screen} is gone", label(old)),
            ));
        }
    }
    changes.extend(added.into_iter().map(|new| {
        (
            Severity::Info,
            format!("The {} on {screen} is new", label(new)),
        )
    }));
    changes
}

fn label(control: &KnownControl) -> String {
    format!(
        "{} \"{}\"",
        control.role,
        if control.name.is_empty() {
            &control.id
        } else {
            &control.name
        }
    )
}

/// A count in a name is data.
fn words(name: &str) -> String {
    name.chars()
        .filter(|letter| !letter.is_ascii_digit())
        .collect()
}

/// Whether the control stands for the rows of a list, whose names and places change with their data.
fn is_data(control: &KnownControl) -> bool {
    control.extras.iter().any(|extra| extra.name == "row")
}

fn has_moved(old: &KnownControl, new: &KnownControl) -> bool {
    old.bounds
        .x
        .abs_diff(new.bounds.x)
        .max(old.bounds.y.abs_diff(new.bounds.y))
        > MOVE_TOLERANCE_PX
}

/// A longer name shifts a centred or right-aligned control, so any overlap on the same line counts.
fn takes_the_place(old: &KnownControl, new: &KnownControl) -> bool {
    let (old, new) = (old.bounds, new.bounds);
    old.y.abs_diff(new.y) <= MOVE_TOLERANCE_PX
        && old.x <= new.x + new.width
        && new.x <= old.x + old.width
}

scout_sdk::export_rule!(Structure);
