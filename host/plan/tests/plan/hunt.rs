//! The order of a hunt's trials, what its walks choose, and how a finding is made smaller.

use std::collections::HashSet;
use std::sync::Arc;

use scout_model::action::{Action, Target};
use scout_model::control::Flag;
use scout_model::probe::{Entry, Phase, Probe, Variation};
use scout_plan::hunt::shrinking::{omissions, simpler_texts};
use scout_plan::hunt::{HuntPlanner, HuntSettings, Trial, TrialEnding, TrialTally};
use scout_plan::position::Position;
use scout_plan::summary::StepSummary;
use scout_policy::Policy;

use crate::app::{App, button};
use crate::walk::settings;

fn hunt_settings(seed: u32, has_walks: bool) -> HuntSettings {
    HuntSettings {
        policy: Policy::default(),
        seed,
        has_walks,
        avoided: HashSet::new(),
    }
}

fn app() -> App {
    let harmful = button("delete").flagged(Flag::Destructive);
    App::home([button("one"), button("two"), harmful])
}

/// Every action leads back to the home page, which has an address that can be loaded.
fn step(app: &App, action: Action) -> Arc<StepSummary> {
    let mut page = Arc::unwrap_or_clone(app.page("/", "default"));
    page.is_html = true;
    Arc::new(StepSummary::quiet(action, Arc::new(page)))
}

fn home(app: &App) -> Position {
    Position::start(settings().contexts[0].clone()).after(step(app, Action::load("/")))
}

fn trial(field: &str, rank: u32) -> (Phase, Trial) {
    let entry = Entry {
        name: field.into(),
        text: rank.to_string(),
    };
    let probe = Probe {
        name: "odd".into(),
        variations: vec![Variation::Enter(entry)],
    };
    let subject = 0;
    (
        Phase::Values,
        Trial {
            subject,
            probe,
            rank,
        },
    )
}

#[test]
fn each_input_gets_its_best_value_before_any_gets_its_second_and_none_gets_one_twice() {
    let settings = hunt_settings(1, false);
    let mut planner = HuntPlanner::new(&settings);
    let trials = [("a", 0), ("a", 1), ("b", 0), ("b", 1), ("a", 0)];
    let trials = trials.map(|(field, rank)| trial(field, rank));
    planner.add_subject(&home(&app()), trials.into());
    let round = planner.next_round().unwrap();
    let ranks: Vec<u32> = round.trials.iter().map(|(_, one)| one.rank).collect();
    assert_eq!(ranks, [0, 0, 1, 1]);
    assert!(planner.next_round().is_none());
}

#[test]
fn a_form_whose_write_is_held_gets_no_more_values() {
    let settings = hunt_settings(1, false);
    let mut planner = HuntPlanner::new(&settings);
    planner.add_subject(
        &home(&app()),
        (0..50).map(|rank| trial("a", rank)).collect(),
    );
    for (phase, trial) in planner.next_round().unwrap().trials {
        planner.absorb_trial(phase, &trial, TrialEnding::Held);
    }
    assert!(planner.next_round().is_none());
    let skipped = TrialTally {
        skipped: 50,
        ..TrialTally::default()
    };
    assert_eq!(planner.tally().values, skipped);
}

/// Every action of all walks, until they end by themselves.
fn roam(seed: u32) -> Vec<String> {
    let (app, settings) = (app(), hunt_settings(seed, true));
    let mut planner = HuntPlanner::new(&settings);
    planner.add_subject(&home(&app), Vec::new());
    let mut taken = Vec::new();
    while let Some(round) = planner.next_round() {
        for mut walk in round.walks {
            let mut position = home(&app);
            while let Some(action) = walk.roamer.next(&position) {
                taken.push(action.to_string());
                position = position.after(step(&app, action));
            }
            planner.absorb_walk(walk.strategy, &position);
        }
    }
    taken
}

#[test]
fn a_seed_gives_one_sequence_of_walks() {
    assert_eq!(roam(1), roam(1));
    assert_ne!(roam(1), roam(2));
}

#[test]
fn walks_keep_off_what_is_destructive_and_never_go_back_past_their_start() {
    let mut taken = roam(1);
    taken.sort();
    taken.dedup();
    assert_eq!(taken, ["click one", "click two", "history reload"]);
}

#[test]
fn a_way_loses_long_stretches_first_and_never_its_load() {
    let click = |id: &str| Action::click(Target::first(id));
    let way = [Action::load("/"), click("a"), click("b")];
    assert_eq!(
        omissions(&way),
        [
            vec![Action::load("/")],
            vec![Action::load("/"), click("b")],
            vec![Action::load("/"), click("a")]
        ]
    );
    assert!(omissions(&way[..1]).is_empty());
}

#[test]
fn a_text_is_cut_into_words_and_then_from_its_ends() {
    for (text, expected) in [
        ("a 😀b", vec!["a", "😀b", "a ", "😀b", "a 😀", " 😀b"]),
        ("ab", vec!["a", "b"]),
        ("a", vec![]),
        ("", vec![]),
    ] {
        assert_eq!(simpler_texts(text), expected, "{text}");
    }
}
