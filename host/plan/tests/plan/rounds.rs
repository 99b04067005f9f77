//! How a map's actions are handed out as jobs.

use scout_model::control::Role;
use scout_plan::map::{MapPlanner, MapSettings};
use scout_plan::planner::{Job, Planner, Tally};
use scout_plan::scope::Scope;
use scout_plan::shard::ShardScope;
use scout_plan::times::Times;

use crate::app::{App, button, link, textbox, widget};
use crate::look::words;
use crate::walk::{check, guest_and_staff, settings};

/// The jobs of each round, the first loads included.
fn rounds(app: &App, planner: &mut MapPlanner) -> Vec<Vec<Job>> {
    let mut rounds = Vec::new();
    loop {
        let jobs = planner.next_round();
        if jobs.is_empty() {
            return rounds;
        }
        for job in &jobs {
            for action in &job.actions {
                planner.absorb(&job.start, action, Some(app.answer(&job.start, action)));
            }
        }
        rounds.push(jobs);
    }
}

fn pictured(app: &App, screenshots: bool, shard: Option<&dyn Scope>) -> Vec<String> {
    let settings = MapSettings {
        screenshots,
        ..settings()
    };
    let jobs = rounds(app, &mut MapPlanner::new(&settings, shard)).concat();
    let wanted = jobs.iter().filter(|job| job.wants_picture);
    words(wanted.map(|job| &job.start.page().unwrap().url))
}

#[test]
fn the_first_round_loads_each_start_in_each_context() {
    let mut settings = guest_and_staff();
    settings.starts.push("/seed".into());
    let jobs = MapPlanner::new(&settings, None).next_round();
    let loads = jobs
        .iter()
        .map(|job| job.start.context.labelled(&job.actions[0]));
    let expected = [
        "[guest] load /",
        "[guest] load /seed",
        "[staff] load /",
        "[staff] load /seed",
    ];
    assert_eq!(words(loads), expected);
}

#[test]
fn a_large_screen_is_divided_into_jobs_of_eight() {
    for (count, expected) in [(8, vec![8]), (9, vec![8, 1]), (20, vec![8, 8, 4])] {
        let buttons = (0..count).map(|number| button(&format!("b{number}")));
        let app = App::home(buttons.collect::<Vec<_>>());
        let rounds = rounds(&app, &mut MapPlanner::new(&settings(), None));
        let sizes: Vec<usize> = rounds[1].iter().map(|job| job.actions.len()).collect();
        assert_eq!(sizes, expected);
    }
}

#[test]
fn a_job_begins_with_what_is_easiest_to_take_back() {
    let app = App::home([
        textbox("search", ""),
        button("save"),
        link("away", "/away"),
        widget(Role::Checkbox, "tick"),
        button("more").with(|control| control.detail.discloses = true),
    ]);
    let rounds = rounds(&app, &mut MapPlanner::new(&settings(), None));
    let expected = [
        "click away",
        "click tick",
        "click more",
        "click save",
        "fill search",
    ];
    assert_eq!(words(&rounds[1][0].actions), expected);
}

#[test]
fn each_round_goes_one_action_further() {
    let app = App::home([link("a", "/a"), link("b", "/b")])
        .with("/a", [button("one")])
        .with("/b", [button("two")]);
    let settings = settings();
    let mut planner = MapPlanner::new(&settings, None);
    let way = |job: &Job| words(job.start.way()).join(", ");
    let ways: Vec<Vec<String>> = rounds(&app, &mut planner)
        .iter()
        .map(|jobs| jobs.iter().map(way).collect())
        .collect();
    let expected = [
        vec![""],
        vec!["load /"],
        vec!["load /, click a", "load /, click b"],
    ];
    assert_eq!(ways, expected);
    let tally = Tally {
        screens: 3,
        planned: 4,
    };
    assert_eq!(planner.tally(), tally);
}

#[test]
fn each_screen_is_pictured_once_even_with_nothing_to_do_on_it() {
    let app = App::home([link("empty", "/empty"), button("more").to("/ (open)")])
        .with("/ (open)", [button("less")]);
    assert_eq!(pictured(&app, true, None), ["/", "/empty"]);
    assert_eq!(pictured(&app, false, None).len(), 0);
}

#[test]
fn a_shard_pictures_only_its_own_screens() {
    let app = App::home([link("a", "/a"), link("b", "/b")]);
    let baseline = check(&app).graph;
    for (shard, expected) in [("1/2", vec!["/"]), ("2/2", vec!["/a", "/b"])] {
        let scope = ShardScope::new(&baseline, shard.parse().unwrap(), &Times::default());
        assert_eq!(pictured(&app, true, Some(&scope)), expected, "{shard}");
    }
}
