//! What a held write means for the map, and for a comparison with the baseline.

use scout_model::control::Flag;
use scout_plan::comparable::comparable;
use scout_plan::outcome::Outcome;

use crate::app::{App, Widget, button, link, step_of, writes};
use crate::look::{NOTHING, edges, screens};
use crate::walk::check;

fn is_held(outcome: &mut Outcome) {
    writes(outcome);
    step_of(outcome).traffic.held.insert("POST /api".into());
}

fn is_cut_short(outcome: &mut Outcome) {
    is_held(outcome);
    step_of(outcome).mishaps.cut_short = true;
}

/// `save` leads to a receipt, and `pin` reveals a button.
fn shop(change: fn(Widget) -> Widget) -> App {
    let home = || {
        vec![
            change(button("save").to("/receipt")),
            change(button("pin").to("/ (pinned)")),
            link("help", "/help"),
        ]
    };
    let mut pinned = home();
    pinned.push(button("unpin"));
    App::home(home())
        .with("/ (pinned)", pinned)
        .with("/receipt", [link("print", "/print")])
        .with("/help", [button("ask")])
}

fn changes(old: &App, new: &App) -> Vec<String> {
    let changes = check(new).changes_since(&check(old)).into_iter();
    changes
        .map(|one| format!("{} {}", one.change, one.what))
        .collect()
}

#[test]
fn an_action_that_is_cut_short_leads_nowhere_and_its_edge_says_why() {
    let run = check(&App::home([button("save").to("/error").then(is_cut_short)]));
    assert_eq!(screens(&run), ["/"]);
    assert_eq!(edges(&run), ["/ → click save → /"]);
    assert_eq!(run.graph.edges[0].held, ["POST /api"]);
}

#[test]
fn a_page_whose_own_write_is_held_is_still_explored() {
    let app =
        App::home([link("inbox", "/inbox").then(is_held)]).with("/inbox", [link("old", "/old")]);
    assert_eq!(screens(&check(&app)), ["/", "/inbox", "/old"]);
}

#[test]
fn what_lies_behind_a_write_that_is_now_held_or_avoided_is_not_gone() {
    let sent = shop(|widget| widget.then(writes));
    for now in [
        shop(|widget| widget.then(is_cut_short)),
        shop(|widget| widget.flagged(Flag::Destructive)),
    ] {
        assert_eq!(changes(&sent, &now), NOTHING);
        assert_eq!(
            comparable(&check(&sent).graph, &check(&now).graph).unseen,
            3
        );
    }
}

#[test]
fn all_else_is_still_compared() {
    let sent = shop(|widget| widget.then(writes));
    let held = shop(|widget| widget.then(is_cut_short));
    for old in [&sent, &held] {
        let broken = held.clone().with("/help", []);
        assert_eq!(changes(old, &broken)[0], "removed button \"ask\" on /help");
    }
}

#[test]
fn a_screen_is_compared_only_if_the_same_writes_were_held_as_it_loaded() {
    let app = |on_load, controls: Vec<Widget>| {
        App::home([link("inbox", "/inbox").then(on_load)]).with("/inbox", controls)
    };
    let emptied = app(is_held, Vec::new());
    assert_eq!(
        changes(&app(writes, vec![button("open")]), &emptied),
        NOTHING
    );
    assert_ne!(
        changes(&app(is_held, vec![button("open")]), &emptied),
        NOTHING
    );
}
