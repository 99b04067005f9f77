//! What a map makes of each outcome: edges, findings, notes and the standing of rules.

use std::collections::BTreeSet;

use scout_model::finding::{Severity, Subject};
use scout_plan::graph::Safety;
use scout_plan::map::MapPlanner;
use scout_plan::outcome::{Ending, Outcome};
use scout_plan::planner::answer_all;

use crate::app::{App, button, crashes, explanation, link, step_of, writes};
use crate::look::{NOTHING, screens, sightings, skipped, words};
use crate::walk::{check, check_with, guest_and_staff, settings, walk};

type Change = fn(&mut Outcome);

#[test]
fn an_edge_is_as_safe_as_its_requests() {
    let deletes: Change = |outcome| {
        writes(outcome);
        step_of(outcome).traffic.deletes = true;
    };
    let cases: [(Change, Safety, &[&str]); 3] = [
        (|_| {}, Safety::Safe, &[]),
        (writes, Safety::Mutating, &["POST /api"]),
        (deletes, Safety::Destructive, &["POST /api"]),
    ];
    for (change, safety, api) in cases {
        let run = check(&App::home([button("it").then(change)]));
        assert_eq!(run.graph.edges[0].safety, safety);
        assert_eq!(run.graph.edges[0].api, api);
    }
}

#[test]
fn an_edge_is_delayed_if_its_screen_came_only_after_the_first_look() {
    let redirects_later: Change = |outcome| {
        let page = App::home([]).page("/later", "guest");
        step_of(outcome).looks.push((5000, page));
    };
    let run = check(&App::home([
        link("now", "/now"),
        button("wait").then(redirects_later),
    ]));
    let edges = run.graph.edges.iter();
    let found: Vec<_> = edges.map(|edge| (edge.to.as_str(), edge.delayed)).collect();
    assert_eq!(found, [("/now", false), ("/later", true)]);
}

#[test]
fn an_action_that_was_not_taken_marks_its_control() {
    let cases: [(Ending<_>, &str, &[&str]); 3] = [
        (Ending::SignsOut, "destructive / it", &[]),
        (Ending::Failed(explanation("gone")), "not-found / it", &[]),
        (
            Ending::ScriptFailed(explanation("TypeError\n at scan")),
            "not-found / it",
            &["click it failed: TypeError"],
        ),
    ];
    let app = App::home([button("it")]);
    let settings = settings();
    for (ending, reason, notes) in cases {
        let mut planner = MapPlanner::new(&settings, None);
        answer_all(&mut planner, |start, action| match start.page() {
            None => Some(app.answer(start, action)),
            Some(_) => Some(Outcome::new(ending.clone())),
        });
        let run = planner.finish().run;
        assert_eq!(skipped(&run), [reason]);
        assert_eq!(run.notes, notes);
        assert_eq!(run.steps, 0);
    }
}

#[test]
fn a_load_that_fails_leaves_a_note_and_is_known_by_its_path() {
    let mut app = App::home([]);
    app.on_load = |outcome| {
        crashes(outcome);
        outcome.ending = Ending::Failed(explanation("refused"));
    };
    let run = check(&app);
    assert_eq!(run.notes, ["load / failed: refused"]);
    assert_eq!(screens(&run), NOTHING);
    assert_eq!(run.findings[0].worded_places(), ["load /"]);
    assert_eq!(sightings(&run.findings[0]), NOTHING);
}

#[test]
fn nothing_is_walked_after_a_set_up_that_failed() {
    let mut app = App::home([button("it")]);
    app.on_load = |outcome| step_of(outcome).mishaps.setup_failed = true;
    assert_eq!(screens(&check(&app)), NOTHING);
}

#[test]
fn an_error_in_the_page_script_gets_one_note_however_often_it_comes() {
    let throws: Change = |outcome| step_of(outcome).mishaps.script_failures = words(["oops"]);
    let run = check(&App::home([
        button("a").then(throws),
        button("b").then(throws),
    ]));
    assert_eq!(run.notes, ["Scout may have missed something: oops"]);
}

#[test]
fn a_flaky_action_is_listed_with_its_context() {
    let flaky = button("it").then(|outcome| outcome.flaky = Some("timed out".into()));
    let run = check_with(&App::home([flaky.only_for("staff")]), &guest_and_staff());
    assert_eq!(run.flaky, ["[staff] click it (timed out)"]);
}

#[test]
fn one_defect_in_many_places_is_one_finding_with_the_shortest_way() {
    let app = App::home([link("a", "/a"), button("near").then(crashes)])
        .with("/a", [button("far").then(crashes)]);
    let run = check(&app);
    let finding = &run.findings[0];
    assert_eq!(
        finding.worded_places(),
        ["/ → click near", "/a → click far"]
    );
    assert_eq!(finding.way.steps(), ["Open /", r#"Click "near""#]);
    assert_eq!(run.count(Severity::Error), 1);
    assert_eq!(run.count(Severity::Warning), 0);
}

#[test]
fn a_finding_is_seen_on_its_control_or_on_the_page_that_it_led_to() {
    let on_page: Change = |outcome| {
        crashes(outcome);
        outcome.defects[0].occurrence.subject = Subject::Page(vec!["logo".into()]);
    };
    for (change, expected) in [
        (crashes as Change, "guest /: a"),
        (on_page, "guest /a: logo"),
    ] {
        let run = check(&App::home([link("a", "/a").then(change)]));
        assert_eq!(sightings(&run.findings[0]), [expected]);
    }
}

#[test]
fn the_way_to_a_finding_names_its_probe() {
    let probed = button("it").then(|outcome| {
        crashes(outcome);
        outcome.defects[0].probe = Some(scout_model::probe::Probe {
            name: "double-click".into(),
            variations: Vec::new(),
        });
    });
    let run = check(&App::home([probed]));
    assert_eq!(
        run.findings[0].way.steps(),
        ["Open /", r#"Click "it" (double-click)"#]
    );
}

#[test]
fn each_rule_is_broken_or_triggered_or_neither() {
    let holds = button("b").then(|outcome| outcome.triggered.push("holds".into()));
    let app = App::home([button("a").then(crashes), holds]);
    let (map, _) = walk(&app, &settings(), None);
    let run = map.conclude(Vec::new(), BTreeSet::from(["holds", "idle", "noCrash"]));
    let rules = run.rules.iter();
    let found: Vec<_> = rules
        .map(|rule| (&*rule.name, rule.triggered, rule.broken))
        .collect();
    let expected = [
        ("holds", true, false),
        ("idle", false, false),
        ("noCrash", true, true),
    ];
    assert_eq!(found, expected);
}

#[test]
fn findings_about_the_whole_run_join_those_of_its_steps() {
    let elsewhere = check(&App::home([button("other").then(crashes)])).findings;
    let (map, _) = walk(&App::home([button("it").then(crashes)]), &settings(), None);
    let run = map.conclude(elsewhere, BTreeSet::new());
    assert_eq!(
        scout_model::finding::consolidate(run.findings)[0].worded_places(),
        ["/ → click it", "/ → click other"]
    );
}
