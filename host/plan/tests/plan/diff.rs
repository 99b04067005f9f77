//! What differs between the maps of two apps.

use scout_plan::diff::{Change, diff};

use crate::app::{App, button, link, textbox, writes};
use crate::look::{NOTHING, words};
use crate::walk::{check, check_with, guest_and_staff, to_depth, with_steps};

fn lines(changes: Vec<Change>) -> Vec<String> {
    let line = |one: Change| format!("{} {}: {}", one.change, one.kind, one.what);
    words(changes.into_iter().map(line))
}

fn between(old: &App, new: &App) -> Vec<String> {
    lines(diff(&check(old).graph, &check(new).graph))
}

#[test]
fn a_screen_comes_and_goes_with_its_link_and_its_edge() {
    let without = App::home([]);
    let with = App::home([link("a", "/a")]);
    for (old, new, change) in [(&without, &with, "added"), (&with, &without, "removed")] {
        let expected = [
            format!("{change} screen: /a"),
            format!("{change} control: link \"a\" on /"),
            format!("{change} edge: / → click a → /a"),
        ];
        assert_eq!(between(old, new), expected);
    }
}

#[test]
fn a_renamed_control_keeps_its_edge() {
    let expected = [r#"renamed control: button "save" on / to "store""#];
    for renamed in [button("store"), button("save").named("store")] {
        let found = between(&App::home([button("save")]), &App::home([renamed]));
        assert_eq!(found, expected);
    }
}

#[test]
fn an_id_can_change_on_one_screen_and_stay_on_another() {
    let old = App::home([button("save"), link("a", "/a")]).with("/a", [button("save")]);
    let new = App::home([button("store"), link("a", "/a")]);
    let new = new.with("/a", [button("save").named("keep")]);
    let expected = [
        r#"renamed control: button "save" on / to "store""#,
        r#"renamed control: button "save" on /a to "keep""#,
    ];
    assert_eq!(between(&old, &new), expected);
}

#[test]
fn a_control_of_another_role_in_the_same_place_is_no_rename() {
    let expected = [
        r#"removed control: button "find" on /"#,
        r#"added control: textbox "search" on /"#,
        "removed edge: / → click find → /",
        "added edge: / → fill search → /",
    ];
    let found = between(
        &App::home([button("find")]),
        &App::home([textbox("search", "")]),
    );
    assert_eq!(found, expected);
}

#[test]
fn places_counts_and_the_data_of_rows_make_no_change() {
    let cart = |name| vec![button("cart").named(name)];
    let rows = |name| vec![button("edit").in_list().named(name); 2];
    for (case, old, new) in [
        ("the same", cart("Cart"), cart("Cart")),
        ("a count", cart("Cart (1)"), cart("Cart (25)")),
        ("rows", rows("Edit Alice"), rows("Edit Bob")),
        (
            "a move",
            vec![button("a"), button("b")],
            vec![button("b"), button("a")],
        ),
    ] {
        assert_eq!(between(&App::home(old), &App::home(new)), NOTHING, "{case}");
    }
}

#[test]
fn an_edge_changes_with_its_destination_or_its_calls() {
    let app = |it| App::home([it, link("a", "/a")]);
    for (new, expected) in [
        (button("it").to("/a"), "/ → click it → /a (was /)"),
        (
            button("it").then(writes),
            "/ → click it → / calls [POST /api] (was [])",
        ),
        (
            button("it").to("/a").then(writes),
            "/ → click it → /a (was /)",
        ),
    ] {
        let found = between(&app(button("it")), &app(new));
        assert_eq!(found, [format!("changed edge: {expected}")]);
    }
}

#[test]
fn the_edge_of_a_renamed_control_can_change_too() {
    let found = between(
        &App::home([button("a")]),
        &App::home([button("b").then(writes)]),
    );
    let expected = "changed edge: / → click b → / calls [POST /api] (was [])";
    assert_eq!(found[1..], [expected]);
}

#[test]
fn changes_name_their_context_if_the_two_graphs_have_several() {
    let app = App::home([]);
    let changes = diff(
        &check(&app).graph,
        &check_with(&app, &guest_and_staff()).graph,
    );
    assert_eq!(lines(changes), ["added screen: [staff] /"]);
}

#[test]
fn only_a_run_that_went_as_far_tells_what_is_gone() {
    let earlier = check(&App::home([button("kept"), button("gone")]));
    let app = App::home([button("kept"), textbox("new", "")]);
    let mut partial = check(&app);
    partial.partial = Some("it was interrupted".into());
    let mut shard = check(&app);
    shard.shard = "1/2".parse().ok();
    for (case, run, tells) in [
        ("whole", check(&app), true),
        ("deeper", check_with(&app, &to_depth(4)), true),
        ("shallower", check_with(&app, &to_depth(2)), false),
        ("out of steps", check_with(&app, &with_steps(1)), false),
        ("partial", partial, false),
        ("a shard", shard, false),
    ] {
        let changes = lines(run.changes_since(&earlier));
        let has = |kind| changes.iter().any(|line| line.starts_with(kind));
        assert_eq!(has("removed"), tells, "{case}");
        assert!(has("added"), "{case}");
    }
}

#[test]
fn what_lies_behind_a_change_is_grouped_with_it() {
    let old = App::home([link("a", "/a"), button("save")]).with("/a", [link("b", "/b")]);
    let new = App::home([button("save").named("store")]);
    let changes = diff(&check(&old).graph, &check(&new).graph);
    let groups = scout_plan::change_groups::group(&changes);
    let sizes: Vec<_> = groups
        .iter()
        .map(|group| (&*group.cause.what, group.consequences.len()))
        .collect();
    assert_eq!(
        sizes,
        [
            (r#"link "a" on /"#, 4),
            (r#"button "save" on / to "store""#, 0)
        ]
    );
}
