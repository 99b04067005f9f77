//! How shards divide a check, and that their journals give the run that one walk would.

use proptest::prelude::*;
use scout_model::control::Flag;
use scout_plan::graph::Graph;
use scout_plan::journal::{Journal, retrace};
use scout_plan::map::MapSettings;
use scout_plan::outcome::Ending;
use scout_plan::scope::Scope;
use scout_plan::shard::{InvalidShard, Shard, ShardScope};
use scout_plan::times::Times;
use serde_json::json;

use crate::app::{App, Widget, button, crashes, is_covered, link, nav, select, textbox, writes};
use crate::look::{edges, skipped};
use crate::walk::{check, check_with, conclude, guest_and_staff, settings, walk};

/// An app with one of everything that a journal has to keep.
fn shop() -> App {
    let page = |own: &[Widget]| [&[nav("items", "/items"), nav("new", "/new")], own].concat();
    let row = |name| link(name, "/items/:id").in_list();
    let more = button("more").with(|control| control.detail.discloses = true);
    let save = button("save").flagged(Flag::Submits).in_form();
    let busy = button("sync").then(crate::app::never_settles);
    let leave = button("leave").then(|outcome| outcome.ending = Ending::SignsOut);
    let shaky = button("shaky").then(|outcome| outcome.flaky = Some("timed out".into()));
    let search = textbox("search", "").midway("/ (typed)");
    let export = button("export").to("/items [Export]");
    App::home(page(&[search, busy, more.to("/ (open)")]))
        .with(
            "/ (open)",
            page(&[link("help", "/help"), leave.only_for("staff")]),
        )
        .with("/ (typed)", page(&[row("bolts")]))
        .with(
            "/help",
            [
                button("ask").then(is_covered),
                button("ok").to("/help (clear)"),
            ],
        )
        .with("/help (clear)", [button("ask").then(writes)])
        .with("/items", page(&[row("bolts"), row("nuts"), export]))
        .with(
            "/items [Export]",
            [button("print").then(crashes), button("close").to("/items")],
        )
        .with("/items/:id", page(&[select("size", &["S", "M"]), shaky]))
        .with(
            "/new",
            page(&[textbox("title", "").in_form(), save.then(writes)]),
        )
}

fn scopes(baseline: &Graph, count: usize) -> Vec<ShardScope<'_>> {
    let scope = |index| ShardScope::new(baseline, Shard { index, count }, &Times::default());
    (1..=count).map(scope).collect()
}

/// The journal of each shard, after it has been stored and read again.
fn journals(app: &App, settings: &MapSettings, baseline: &Graph, count: usize) -> Vec<Journal> {
    let journal = |scope: &ShardScope| {
        let (map, mut journal) = walk(app, settings, Some(scope));
        if !scope.was_reached(&map.run.graph) {
            (_, journal) = walk(app, settings, None);
        }
        serde_json::from_str(&serde_json::to_string(&journal).unwrap()).unwrap()
    };
    scopes(baseline, count).iter().map(journal).collect()
}

#[track_caller]
fn assert_merge_is_whole(app: &App, settings: &MapSettings, baseline: &Graph, count: usize) {
    let merged = retrace(settings, &journals(app, settings, baseline, count));
    let (whole, _) = walk(app, settings, None);
    assert_eq!(
        merged.states.to_json(),
        whole.states.to_json(),
        "{count} shards"
    );
    assert_eq!(conclude(merged), conclude(whole), "{count} shards");
}

#[test]
fn a_shard_is_its_number_and_how_many_there_are() {
    for (text, index, count) in [("1/1", 1, 1), ("2/4", 2, 4), ("256/256", 256, 256)] {
        let shard = Shard { index, count };
        assert_eq!(text.parse(), Ok(shard));
        assert_eq!(json!(shard), text);
        assert_eq!(serde_json::from_value::<Shard>(json!(text)).unwrap(), shard);
    }
}

#[test]
fn anything_else_is_no_shard() {
    for text in [
        "", "2", "/", "2/", "/4", "0/4", "5/4", "0/0", "1/257", "-1/4", "1/2/3", "a/b", "1 / 2",
    ] {
        assert_eq!(text.parse::<Shard>(), Err(InvalidShard), "{text}");
        assert!(
            serde_json::from_value::<Shard>(json!(text)).is_err(),
            "{text}"
        );
    }
}

#[test]
fn each_screen_of_the_baseline_has_one_owner() {
    let baseline = check_with(&shop(), &guest_and_staff()).graph;
    for count in [1, 2, 3, 7, 256] {
        let scopes = scopes(&baseline, count);
        for screen in &baseline.screens {
            let owners = scopes
                .iter()
                .filter(|scope| scope.covers(&screen.id, &screen.context));
            assert_eq!(owners.count(), 1, "{} of {count}", screen.id);
        }
    }
}

#[test]
fn every_shard_covers_a_screen_that_the_baseline_lacks() {
    for baseline in [check(&shop()).graph, Graph::default()] {
        for scope in scopes(&baseline, 3) {
            assert!(scope.covers(&"/unknown".into(), "guest"));
        }
    }
}

fn two_wings() -> App {
    App::home([link("a", "/a"), link("b", "/b")])
        .with("/a", [button("a1")])
        .with(
            "/b",
            [button("b1"), button("b2"), button("b3"), button("b4")],
        )
}

#[test]
fn a_shard_walks_its_screens_the_ways_to_them_and_what_is_new() {
    let baseline = check(&two_wings()).graph;
    let app = two_wings().with("/", [link("a", "/a"), link("b", "/b"), button("new")]);
    let targets = |scope| {
        let (map, _) = walk(&app, &settings(), Some(scope));
        let edges = map.run.graph.edges.into_iter();
        edges.map(|edge| edge.action.target).collect::<Vec<_>>()
    };
    let scopes = scopes(&baseline, 2);
    assert_eq!(targets(&scopes[0]), ["a", "b", "new", "a1"]);
    assert_eq!(targets(&scopes[1]), ["b", "new", "b1", "b2", "b3", "b4"]);
}

#[test]
fn a_shard_knows_when_the_way_to_its_screens_has_changed() {
    let baseline = check(&two_wings()).graph;
    let scope = &scopes(&baseline, 2)[1];
    let longer = two_wings()
        .with("/", [link("via", "/via")])
        .with("/via", [link("b", "/b")]);
    for (case, app, expected) in [
        ("the same", two_wings(), true),
        (
            "renamed",
            two_wings().with("/", [link("other", "/b")]),
            true,
        ),
        ("gone", two_wings().with("/", [link("a", "/a")]), false),
        ("longer", longer, false),
    ] {
        let (map, _) = walk(&app, &settings(), Some(scope));
        assert_eq!(scope.was_reached(&map.run.graph), expected, "{case}");
    }
}

#[test]
fn a_shard_knows_when_a_control_is_no_longer_at_the_end_of_its_own_way() {
    let without = App::home([link("a", "/a")]).with("/a", [button("add").to("/ (added)")]);
    let with = without.clone().with("/ (added)", [button("undo")]);
    let baseline = check(&with).graph;
    let scope = &scopes(&baseline, 1)[0];
    assert!(scope.was_reached(&baseline));
    assert!(!scope.was_reached(&check(&without).graph));
}

#[test]
fn the_same_app_gives_the_same_bytes() {
    let stored = || {
        let (map, journal) = walk(&shop(), &guest_and_staff(), None);
        let states = map.states.to_json();
        json!([conclude(map), journal, states]).to_string()
    };
    assert_eq!(stored(), stored());
}

#[test]
fn merged_shards_are_a_whole_run() {
    for settings in [settings(), guest_and_staff()] {
        let baseline = check_with(&shop(), &settings).graph;
        for count in [1, 2, 3, 5, 20] {
            assert_merge_is_whole(&shop(), &settings, &baseline, count);
        }
    }
}

#[test]
fn merged_shards_are_a_whole_run_after_the_app_has_changed() {
    let baseline = check(&shop()).graph;
    let grown = shop().with("/items [Export]", [link("log", "/log")]);
    for app in [
        grown.with("/log", [button("refresh").then(crashes)]),
        shop().with("/ (open)", []),
        shop().with("/", [nav("new", "/new")]),
    ] {
        assert_merge_is_whole(&app, &settings(), &baseline, 3);
    }
}

#[test]
fn an_action_that_no_shard_took_is_left_for_budget_with_a_note() {
    let baseline = check(&two_wings()).graph;
    let journals = journals(&two_wings(), &settings(), &baseline, 2);
    let run = retrace(&settings(), &journals[1..]).run;
    let note = "No shard took 1 action, because they saw the app in different states; \
                these count as budget";
    assert_eq!(skipped(&run), ["budget / a"]);
    assert_eq!(run.notes, [note]);
    assert!(run.out_of_steps);
}

#[test]
fn a_merge_prefers_the_shard_in_which_a_click_landed() {
    let journal = |it| walk(&App::home([it]), &settings(), None).1;
    let mut journals = [
        journal(button("it").then(is_covered)),
        journal(button("it")),
    ];
    for _ in 0..2 {
        assert_eq!(
            edges(&retrace(&settings(), &journals).run),
            ["/ → click it → /"]
        );
        journals.reverse();
    }
}

#[test]
fn a_merge_prefers_the_shard_that_came_by_the_same_way() {
    let journal = |way, to| {
        let app = App::home([button(way).to("/a")]).with("/a", [button("it").to(to)]);
        walk(&app, &settings(), None).1
    };
    let mut detour = json!(journal("detour", "/other"));
    // Without its load, the merge plans from the second journal's first page.
    detour["entries"].as_array_mut().unwrap().remove(0);
    let journals = [
        serde_json::from_value(detour).unwrap(),
        journal("direct", "/same"),
    ];
    let expected = ["/ → click direct → /a", "/a → click it → /same"];
    assert_eq!(edges(&retrace(&settings(), &journals).run), expected);
}

#[test]
fn a_journal_that_lacks_a_page_lacks_the_actions_that_led_to_it() {
    let (_, journal) = walk(&App::home([link("a", "/a")]), &settings(), None);
    let mut edited = json!(journal);
    edited["pages"].as_array_mut().unwrap().pop();
    let run = retrace(&settings(), &[serde_json::from_value(edited).unwrap()]).run;
    assert_eq!(skipped(&run), ["budget / a"]);
}

/// Six screens, each with links to some of them and a disclosure that shows more.
fn any_app() -> impl Strategy<Value = App> {
    const SCREENS: [&str; 6] = ["/", "/a", "/b", "/c", "/d", "/e"];
    let links = || {
        let targets = prop::sample::subsequence(SCREENS.to_vec(), 0..=3);
        targets.prop_map(|all| all.into_iter().map(|to| link(to, to)).collect::<Vec<_>>())
    };
    prop::collection::vec((links(), links()), SCREENS.len()).prop_map(|all| {
        let mut app = App::home([]);
        for (screen, (mut shown, hidden)) in SCREENS.into_iter().zip(all) {
            let open = format!("{screen} (open)");
            shown.extend([button("more").to(&open), nav("start", "/a")]);
            app = app.with(screen, shown).with(&open, hidden);
        }
        app
    })
}

proptest! {
    #[test]
    fn merged_shards_of_any_app_are_a_whole_run(app in any_app(), count in 1..5_usize) {
        assert_merge_is_whole(&app, &settings(), &check(&app).graph, count);
    }
}
