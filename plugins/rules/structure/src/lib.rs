//! Screens and controls that are gone, renamed, moved or new since the baseline.

use scout_changes::{Control, ControlChange, compare_controls};
use scout_sdk::Result;
use scout_sdk::host::graph::KnownControl;
use scout_sdk::observation::Severity;
use scout_sdk::rule::{Defect, Expectation, Nature, Placed, Rule, Source, Subject, Surveyed};

const ONLY_NEW: &str = "nothing is wrong with what is only new";

struct Structure;

impl Rule for Structure {
    const ORACLE: &str = "structure";
    const SUBJECT: Subject = Subject::Page;
    const NATURE: Nature = Nature::Change;

    fn review(
        _: &[Source],
        current: &[Surveyed],
        baseline: &[Surveyed],
        whole: bool,
    ) -> Result<Vec<Placed>> {
        let is_new = |now: &&Surveyed| twin(baseline, now).is_none();
        let mut added: Vec<&Surveyed> = current.iter().filter(is_new).collect();
        let mut found = Vec::new();
        for before in baseline {
            let id = &before.screen.id;
            let lost_screen = |message| {
                let screen = id.clone();
                Defect::new(Severity::Error, message).expecting(Expectation::ScreenIs { screen })
            };
            if let Some(now) = twin(current, before) {
                for defect in changed_controls(before, now) {
                    found.push(place(now, defect));
                }
            } else if let Some(index) = added.iter().position(|now| is_renamed(before, now)) {
                let now = added.remove(index);
                let message = format!("The screen {id} was renamed to {}", now.screen.id);
                found.push(place(now, lost_screen(message)));
            } else if whole {
                let message = format!("The screen {id} is gone");
                found.push(place(before, lost_screen(message)));
            }
        }
        for now in added {
            let message = format!("The screen {} is new", now.screen.id);
            let defect = Defect::new(Severity::Info, message);
            found.push(place(
                now,
                defect.expecting(Expectation::untestable(ONLY_NEW)),
            ));
        }
        Ok(found)
    }
}

fn place(at: &Surveyed, defect: Defect) -> Placed {
    Placed {
        context: at.screen.context.clone(),
        screen: at.screen.id.clone(),
        defect,
    }
}

/// The same screen in the other walk. Each walk is sorted by screen and then by context.
fn twin<'a>(among: &'a [Surveyed], of: &Surveyed) -> Option<&'a Surveyed> {
    let wanted = (&of.screen.id, &of.screen.context);
    let compare = |other: &Surveyed| (&other.screen.id, &other.screen.context).cmp(&wanted);
    let index = among.binary_search_by(compare).ok()?;
    Some(&among[index])
}

/// A screen was renamed if the same action now leads to a new one with the same controls.
fn is_renamed(before: &Surveyed, now: &Surveyed) -> bool {
    before.screen.context == now.screen.context
        && before.screen.way.last() == now.screen.way.last()
        && roles_and_names(before) == roles_and_names(now)
}

fn roles_and_names(surveyed: &Surveyed) -> Vec<(&String, &String)> {
    let controls = surveyed.controls.iter();
    let mut all: Vec<_> = controls.map(|one| (&one.role, &one.name)).collect();
    all.sort();
    all
}

fn changed_controls(before: &Surveyed, now: &Surveyed) -> Vec<Defect> {
    let old: Vec<Control> = before.controls.iter().map(comparable).collect();
    let new: Vec<Control> = now.controls.iter().map(comparable).collect();
    let changes = compare_controls(&old, &new).into_iter();
    changes
        .filter_map(|change| describe(change, before, now))
        .collect()
}

fn describe(change: ControlChange, before: &Surveyed, now: &Surveyed) -> Option<Defect> {
    let defect = |severity, control: &KnownControl, event: &str| {
        let message = format!("The {} on {} {event}", label(control), now.screen.id);
        Defect::new(severity, message)
    };
    Some(match change {
        ControlChange::Added { new } => {
            let new = &now.controls[new];
            defect(Severity::Info, new, "is new")
                .concerning(&new.id)
                .expecting(Expectation::untestable(ONLY_NEW))
        }
        ControlChange::Removed { old } => {
            let old = &before.controls[old];
            // The walk may have run out of budget before the action that reveals it.
            if !old.behind.is_empty() && !now.screen.complete {
                return None;
            }
            defect(Severity::Error, old, "is gone")
                .concerning(&old.id)
                .expecting(shows(old))
        }
        ControlChange::Renamed { old, new } => {
            let new = &now.controls[new];
            let event = format!("was renamed to \"{}\"", new.name);
            defect(Severity::Error, &before.controls[old], &event)
                .concerning(&new.id)
                .expecting(shows(&before.controls[old]))
        }
        ControlChange::Moved { old, new } => {
            let new = &now.controls[new];
            let why =
                Expectation::untestable("positions depend on fonts, and so suit a screenshot test");
            defect(Severity::Warning, &before.controls[old], "moved")
                .concerning(&new.id)
                .expecting(why)
        }
    })
}

fn shows(control: &KnownControl) -> Expectation {
    Expectation::ControlShows {
        role: control.role.clone(),
        name: control.name.clone(),
    }
}

fn comparable(control: &KnownControl) -> Control<'_> {
    let bounds = control.bounds;
    Control {
        id: &control.id,
        family: &control.family,
        role: &control.role,
        name: &control.name,
        bounds: [bounds.x, bounds.y, bounds.width, bounds.height],
        is_row: control.is_row(),
        depth: control.behind.len(),
    }
}

/// `button "Save"`, with the ID for a name where it has none.
fn label(control: &KnownControl) -> String {
    let name = match control.name.as_str() {
        "" => &control.id,
        name => name,
    };
    format!("{} \"{name}\"", control.role)
}

scout_sdk::export_rule!(Structure);
