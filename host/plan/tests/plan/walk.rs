//! Takes the map planner through an app.

use std::collections::BTreeSet;
use std::sync::Arc;

use scout_plan::journal::Journal;
use scout_plan::known::KnownFindings;
use scout_plan::map::{MapPlanner, MapResult, MapSettings};
use scout_plan::planner::answer_all;
use scout_plan::position::Context;
use scout_plan::run::Run;
use scout_plan::scope::Scope;
use scout_policy::Policy;
use scout_policy::actions::Visitor;

use crate::app::App;

/// One guest, who starts at `/`.
pub fn settings() -> MapSettings {
    settings_for(&[("guest", Visitor::Guest)])
}

pub fn guest_and_staff() -> MapSettings {
    settings_for(&[("guest", Visitor::Guest), ("staff", Visitor::SignedIn)])
}

fn settings_for(contexts: &[(&str, Visitor)]) -> MapSettings {
    let context = |&(name, visitor): &(&str, Visitor)| {
        Arc::new(Context {
            name: name.into(),
            visitor,
            is_one_of_several: contexts.len() > 1,
        })
    };
    MapSettings {
        policy: Policy::default(),
        contexts: contexts.iter().map(context).collect(),
        starts: vec!["/".into()],
        depth: 3,
        max_steps: 1000,
        is_timed: false,
        screenshots: false,
    }
}

pub fn to_depth(depth: u32) -> MapSettings {
    MapSettings {
        depth,
        ..settings()
    }
}

pub fn with_steps(max_steps: u32) -> MapSettings {
    MapSettings {
        max_steps,
        ..settings()
    }
}

pub fn seeded(seed: &str) -> MapSettings {
    let mut settings = settings();
    settings.starts.push(seed.into());
    settings
}

pub fn walk(app: &App, settings: &MapSettings, scope: Option<&dyn Scope>) -> (MapResult, Journal) {
    let mut planner = MapPlanner::new(settings, scope);
    let mut journal = Journal::default();
    answer_all(&mut planner, |start, action| {
        let outcome = app.answer(start, action);
        journal.note(start, action, &outcome);
        Some(outcome)
    });
    (planner.finish(), journal)
}

pub fn check(app: &App) -> Run {
    check_with(app, &settings())
}

pub fn check_with(app: &App, settings: &MapSettings) -> Run {
    let (map, _) = walk(app, settings, None);
    conclude(map)
}

pub fn conclude(map: MapResult) -> Run {
    let mut run = map.conclude(Vec::new(), BTreeSet::from(["noCrash"]));
    run.findings = KnownFindings::default().sort_out(run.findings);
    run
}
