//! Where a map stops: at its depth, at its last step, or when it is cut short.

use scout_plan::map::MapPlanner;
use scout_plan::planner::{Planner, answer_all};

use crate::app::{App, button, link, select};
use crate::look::{NOTHING, edges, screen, screens, skipped};
use crate::walk::{check, check_with, conclude, seeded, settings, to_depth, walk, with_steps};

fn chain() -> App {
    App::home([link("a", "/a")])
        .with("/a", [link("b", "/b")])
        .with("/b", [link("c", "/c")])
}

#[test]
fn screens_within_the_depth_are_walked_and_the_next_are_only_noted() {
    for (depth, expected, left) in [
        (0, vec!["/", "/a"], vec!["budget /a b"]),
        (1, vec!["/", "/a", "/b"], vec!["budget /b c"]),
        (2, vec!["/", "/a", "/b", "/c"], vec![]),
    ] {
        let run = check_with(&chain(), &to_depth(depth));
        assert_eq!(screens(&run), expected, "depth {depth}");
        assert_eq!(skipped(&run), left, "depth {depth}");
        assert_eq!(run.graph.depth, depth);
        assert!(!run.out_of_steps);
    }
}

#[test]
fn the_depth_is_counted_from_each_seed() {
    let mut settings = seeded("/b");
    settings.depth = 0;
    let run = check_with(&chain(), &settings);
    assert_eq!(edges(&run), ["/ → click a → /a", "/b → click c → /c"]);
    assert_eq!(run.graph.entry.as_str(), "/");
}

#[test]
fn a_known_screen_that_is_met_past_the_depth_gains_no_controls() {
    let app = App::home([link("a", "/a")])
        .with("/a", [link("home", "/ (later)")])
        .with("/ (later)", [button("extra")]);
    for (depth, controls) in [(1, 1), (2, 2)] {
        let run = check_with(&app, &to_depth(depth));
        assert_eq!(screen(&run, "/").controls.len(), controls, "depth {depth}");
    }
}

#[test]
fn controls_are_walked_up_to_three_reveals_deep_whatever_the_depth() {
    let app = App::home([button("open").to("/ (1)")])
        .with("/ (1)", [button("first").to("/ (2)")])
        .with("/ (2)", [button("second").to("/ (3)")])
        .with("/ (3)", [button("third").to("/ (4)")])
        .with("/ (4)", [button("fourth")]);
    let run = check_with(&app, &to_depth(0));
    assert_eq!(run.steps, 4);
    assert_eq!(skipped(&run), ["budget / fourth"]);
}

#[test]
fn no_more_steps_are_taken_than_allowed_and_loads_are_free() {
    for (max_steps, steps, is_out) in [(0, 0, true), (2, 2, true), (3, 3, false), (4, 3, false)] {
        let run = check_with(&chain(), &with_steps(max_steps));
        assert_eq!(run.steps, steps, "{max_steps} steps");
        assert_eq!(run.out_of_steps, is_out, "{max_steps} steps");
    }
}

#[test]
fn a_control_gets_all_of_its_steps_or_none() {
    let app = App::home([select("size", &["S", "M", "L"]), button("save")]);
    let run = check_with(&app, &with_steps(2));
    assert_eq!(edges(&run), ["/ → click save → /"]);
    assert_eq!(skipped(&run), ["budget / size"]);
}

#[test]
fn only_a_screen_with_controls_left_is_incomplete() {
    let run = check_with(&chain(), &to_depth(0));
    assert!(screen(&run, "/").is_complete());
    assert!(!screen(&run, "/a").is_complete());
}

#[test]
fn a_note_names_the_limit_to_raise() {
    for (settings, limit) in [(to_depth(1), "depth (1)"), (with_steps(2), "maxSteps (2)")] {
        let note = format!("budget: 1 control not walked; raise {limit} to go further");
        assert_eq!(check_with(&chain(), &settings).notes, [note]);
    }
    assert_eq!(check(&chain()).notes, NOTHING);
}

#[test]
fn a_partial_run_and_a_shard_have_no_note_about_their_budget() {
    for (partial, shard) in [(Some("it was interrupted"), None), (None, Some("1/2"))] {
        let (mut map, _) = walk(&chain(), &to_depth(0), None);
        map.run.partial = partial.map(str::to_owned);
        map.run.shard = shard.map(|shard| shard.parse().unwrap());
        assert_eq!(conclude(map).notes, NOTHING);
    }
}

#[test]
fn an_action_that_was_never_tried_is_left_for_budget() {
    let app = chain();
    let settings = settings();
    let mut planner = MapPlanner::new(&settings, None);
    answer_all(&mut planner, |start, action| {
        Some(app.answer(start, action)).filter(|_| action.to_string() != "click b")
    });
    assert_eq!(skipped(&planner.finish().run), ["budget /a b"]);
}

#[test]
fn what_is_still_planned_at_the_end_is_left_for_budget() {
    let settings = settings();
    let mut planner = MapPlanner::new(&settings, None);
    let load = planner.next_round().remove(0);
    let outcome = chain().answer(&load.start, &load.actions[0]);
    planner.absorb(&load.start, &load.actions[0], Some(outcome));
    assert_eq!(skipped(&planner.finish().run), ["budget / a"]);
}

/// Twelve posts with the same button and link, and a cart two clicks away.
fn blog() -> App {
    let post = |letter| format!("/blog/{letter}");
    let mut links: Vec<_> = ('a'..='l')
        .map(|one| link(&one.to_string(), &post(one)))
        .collect();
    links.push(link("shop", "/shop"));
    let app = App::home(links)
        .with("/shop", [link("cart", "/cart")])
        .with("/cart", [button("update")]);
    let with_post = |app: App, one| app.with(&post(one), [button("like"), link("home", "/")]);
    ('a'..='l').fold(app, with_post)
}

#[test]
fn lookalikes_and_repeated_controls_wait_for_all_else() {
    let run = check_with(&blog(), &with_steps(12));
    assert!(edges(&run).contains(&"/cart → click update → /cart".into()));
    assert!(run.out_of_steps);
}

#[test]
fn what_has_waited_is_walked_if_the_steps_last() {
    let run = check_with(&blog(), &with_steps(39));
    assert_eq!(run.steps, 39);
    assert_eq!(skipped(&run), NOTHING);
}

#[test]
fn the_steps_of_a_wizard_count_as_no_depth() {
    let step = |app: App, number: u32| {
        let next = button("Next").to(&format!("/step-{}", number + 1));
        app.with(&format!("/step-{number}"), [next])
    };
    let app = (1..5).fold(App::home([link("begin", "/step-1")]), step);
    assert_eq!(screens(&check_with(&app, &to_depth(1))).len(), 6);
}
