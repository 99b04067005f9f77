//! A run in the form in which it is stored.

use scout_model::control::Role;
use scout_plan::graph::Graph;
use scout_plan::run::Run;
use serde_json::{Value, json};

use crate::app::{App, button, crashes, is_covered, link, select, widget};
use crate::look::sightings;
use crate::walk::check;

pub fn read_run(stored: &Value) -> Run {
    let graph = serde_json::from_value(stored.clone()).unwrap();
    Run::from_stored(graph, serde_json::from_value(stored.clone()).unwrap())
}

fn run() -> Run {
    let unnamed = widget(Role::Switch, "").with(|control| control.test_id = None);
    let app = App::home([
        link("a", "/a"),
        select("size", &["XL"]).to("/ (large)"),
        button("hidden").then(is_covered),
        button("move").to("/ [A → B]"),
    ]);
    let app = app
        .with("/ (large)", [button("buy").then(crashes)])
        .with("/ [A → B]", [button("ok")])
        .with("/a", [button("save"), button("save-all"), unnamed]);
    check(&app)
}

#[test]
fn a_stored_run_is_read_as_it_was() {
    assert_eq!(read_run(&json!(run())), run());
}

#[test]
fn a_finding_is_stored_in_words_too() {
    let finding = &json!(run())["findings"][0];
    assert_eq!(finding["at"], json!(["/ → click buy"]));
    assert_eq!(
        finding["steps"],
        json!(["Open /", r#"Choose "XL" in "size""#, r#"Click "buy""#])
    );
}

#[test]
fn a_graph_that_was_left_out_of_order_is_sorted() {
    let mut stored = json!(run());
    for list in ["/screens/0/controls", "/screens", "/edges"] {
        let list = stored.pointer_mut(list).unwrap();
        list.as_array_mut().unwrap().reverse();
    }
    let edge = stored["edges"][0].clone();
    stored["edges"].as_array_mut().unwrap().push(edge);
    assert_eq!(read_run(&stored).graph, run().graph);
}

#[test]
fn a_way_with_a_broken_action_is_refused() {
    for action in [json!([]), json!(["load"]), json!(["dance", "/"])] {
        let mut stored = json!(run().graph);
        stored["screens"][0]["way"] = json!([action]);
        let error = serde_json::from_value::<Graph>(stored).unwrap_err();
        assert_eq!(error.to_string(), "an action is not [verb, target]");
    }
}

#[test]
fn a_finding_that_has_only_words_is_found_in_the_graph() {
    for (oracle, at, message, expected) in [
        ("script", "load /a", "", Some("guest /a: ")),
        ("script", "/ → click a", "", Some("guest /: a")),
        ("script", "[guest] / → click a", "", Some("guest /: a")),
        (
            "script",
            "/a → click save-all",
            "",
            Some("guest /a: save-all"),
        ),
        ("script", "/ → select size = XL", "", Some("guest /: size")),
        ("script", "/ → click hidden", "", Some("guest /: hidden")),
        (
            "script",
            "/ [A → B] → click ok",
            "",
            Some("guest / [A → B]: ok"),
        ),
        ("layout", "/ → click a", "", Some("guest /a: ")),
        ("layout", "/ → click hidden", "", Some("guest /: ")),
        (
            "layout",
            "/ → click a",
            r#"button "save" is cut"#,
            Some("guest /a: save"),
        ),
        (
            "structure",
            "load /a",
            r#"renamed to "save""#,
            Some("guest /a: save"),
        ),
        (
            "a11y",
            "load /a",
            "No name: switch:unnamed",
            Some("guest /a: /a.switch:unnamed"),
        ),
        ("script", "[staff] / → click a", "", None),
        ("script", "load /gone", "", None),
        ("rule", "shop.rules.ts:3:7", "", None),
    ] {
        let mut stored = json!(run());
        stored["findings"] = json!([
            {"oracle": oracle, "severity": "error", "message": message, "at": [at], "steps": []},
        ]);
        let finding = &read_run(&stored).findings[0];
        assert_eq!(sightings(finding), expected.as_slice(), "{oracle} at {at}");
        assert_eq!(finding.worded_places(), [at]);
    }
}
