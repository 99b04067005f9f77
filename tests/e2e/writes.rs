//! Which writes leave where Scout chooses the action, judged by what the server receives.

use std::collections::BTreeSet;

use crate::harness::*;

const READ: &str = "POST /api/search";
const ADD: &str = "POST /api/notes";
const CHANGE: &str = "PATCH /api/notes/1";
const DELETE: &str = "POST /api/notes/1/delete";

/// Each different request that is no GET.
fn received_writes(project: &Project) -> BTreeSet<String> {
    let lines = project.site.lines("").into_iter();
    lines.filter(|line| !line.starts_with("GET")).collect()
}

fn set_of<const N: usize>(lines: [&str; N]) -> BTreeSet<String> {
    lines.map(String::from).into()
}

#[test]
fn each_level_lets_out_one_more_kind() {
    for (level, expected) in [
        ("none", set_of([READ])),
        ("safe", set_of([READ, ADD])),
        ("change", set_of([READ, ADD, CHANGE])),
        ("all", set_of([READ, ADD, CHANGE, DELETE])),
    ] {
        let project = Project::app("writes/levels").with(json!({ "writes": level }));
        project.check(&[]);
        assert_eq!(received_writes(&project), expected, "{level}");
    }
}

#[test]
fn the_result_lists_the_writes_and_what_it_says_to_set_lets_one_out() {
    let project = Project::app("writes/levels");
    let writes = &project.check(&[])["writes"];
    assert_eq!(writes["sent"], json!([ADD]));
    assert_eq!(
        writes["held"],
        json!(["PATCH /api/notes/:id", "POST /api/notes/:id/delete"])
    );
    let advice = r#"set "allowWrites": ["PATCH /api/notes/:id"] in the config"#;
    has(writes["reasons"][0]["allow"].as_str().unwrap(), advice);
    has(&project.scout(&["check"]).ok(), advice);
    has(
        &project.read(".scout/run.json"),
        r#""held":["PATCH /api/notes/:id"]"#,
    );

    project.configure(json!({ "allowWrites": ["PATCH /api/notes/:id"] }));
    project.check(&[]);
    assert_eq!(received_writes(&project), set_of([READ, ADD, CHANGE]));
}

#[test]
fn tools_that_choose_the_action_hold_the_same_writes_and_an_agents_own_click_does_not() {
    let project = Project::app("writes/levels");
    project.check(&[]);
    let edge = json!({ "from": "/", "element": "Done" });
    let walked = project.call("run_edge", edge.clone());
    assert_eq!(walked["held"], json!(["PATCH /api/notes/:id"]));

    let id = &project.call("propose_edge", edge)["proposal"]["id"];
    let proposal = &project.call("verify_proposal", json!({ "id": id }))["proposal"];
    assert_eq!(proposal["status"], "proposed");
    has(&proposal.to_string(), "Scout held PATCH /api/notes/:id");
    has(
        &project.call("run_check", json!({}))["notes"].to_string(),
        "Held 2 writes",
    );
    assert_eq!(project.site.lines("PATCH"), NONE);

    project.open().click("Done");
    assert_eq!(project.site.lines("PATCH"), [CHANGE]);
}

#[test]
fn nothing_that_changes_what_was_there_leaves_a_default_check() {
    let project = Project::app("writes/changes");
    assert_eq!(placed_findings(&project.check_cases()), NONE);
    assert_eq!(received_writes(&project), set_of([]));
    assert_eq!(project.site.lines("GET /api"), NONE);
}

/// This shows that the pages of the test above would write if nothing stopped them.
#[test]
fn at_the_level_all_each_of_those_pages_writes() {
    let project = Project::app("writes/changes").with(json!({ "writes": "all" }));
    project.check_cases();
    let expected = [
        "bye",
        "cells",
        "documents",
        "graphql",
        "home",
        "member",
        "pages/3/retire",
        "rows",
    ];
    assert_eq!(
        received_writes(&project),
        expected.map(|path| format!("POST /api/{path}")).into()
    );
    for line in [
        "GET /api/agreed",
        "GET /api/entered",
        "GET /api/rows/1/delete",
    ] {
        assert_ne!(project.site.lines(line), NONE, "{line}");
    }
}

#[test]
fn text_that_a_field_or_an_editor_held_is_not_altered_at_any_level() {
    let project = Project::app("writes/texts").with(json!({ "writes": "all" }));
    project.check(&[]);
    let bodies: BTreeSet<String> = project.site.bodies("PUT").into_iter().collect();
    assert_eq!(bodies, set_of(["Budget 1500"]));
}

#[test]
fn an_edit_form_keeps_its_blanks() {
    let project = Project::app("writes/half-filled");
    project.check(&[]);
    assert_eq!(
        project.site.bodies("POST"),
        ["_method=patch&name=Ann&phone=&notes="]
    );
}

#[test]
fn an_edit_form_is_not_sent_once_a_widget_has_changed_it() {
    let project = Project::app("writes/hidden-state");
    let result = project.check(&[]);
    lacks(&project.site.bodies("POST").join("\n"), "stars=5");
    assert_eq!(result["writes"]["held"], json!(["POST /api/products/:id"]));
}

#[test]
fn each_message_on_a_socket_is_decided_by_itself() {
    let project = Project::app("writes/socket");
    let result = project.check(&[]);
    let echoed: BTreeSet<String> = project.site.lines("GET /api/echo").into_iter().collect();
    let expected = ["createNote", "ping", "subscribe"];
    assert_eq!(
        echoed,
        expected.map(|name| format!("GET /api/echo/{name}")).into()
    );
    assert_eq!(
        strings(&result["writes"]["reasons"], "write"),
        ["WS /socket deleteNote", "WS /socket renameNote"]
    );
    assert_eq!(findings(&result), NONE);

    project.open().click("Second");
    project.site.await_request("GET /api/echo/deleteNote");
}

#[test]
fn what_a_check_added_it_may_delete() {
    let project = Project::with_backend("writes/own", |request| match request.line.as_str() {
        "POST /notes" => Some(answer(303, &[("location", "/notes/2")], "")),
        "GET /notes/1" | "GET /notes/2" => Some(page("writes/own/note.html")),
        _ => None,
    });
    project.check(&[]);
    assert_eq!(
        received_writes(&project),
        set_of(["POST /notes", "DELETE /api/notes/2"])
    );
}

#[test]
fn what_follows_from_a_held_write_is_not_the_apps_fault() {
    let project = Project::app("writes/blame").with_files("writes/blame/project");
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["screens"], json!(["/"]));
}

#[test]
fn what_came_before_a_held_write_still_is() {
    let found = Project::app("writes/blame/throws-first.html").findings();
    has(&found.join("\n"), "error script: Uncaught TypeError");
}

#[test]
fn a_page_that_writes_as_it_loads_is_still_walked() {
    let project = Project::app("writes/on-load");
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["screens"], json!(["/", "/next"]));
    assert_eq!(result["writes"]["held"], json!(["PATCH /api/inbox"]));
}

#[test]
fn a_baseline_from_another_level_passes_and_says_what_was_not_compared() {
    let project = Project::app("writes/blame").with(json!({ "writes": "all" }));
    assert_eq!(
        project.check(&["--update"])["screens"],
        json!(["/", "/published"])
    );
    project.configure(json!({}));
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    has(
        &result["notes"].to_string(),
        "Not compared: 1 of the baseline's",
    );

    project.check(&["--update"]);
    project.configure(json!({ "writes": "all" }));
    assert_eq!(
        project.findings(),
        ["info structure: The screen /published is new"]
    );
}

#[test]
fn harmless_controls_with_harmful_words_are_walked() {
    let project = Project::app("writes/harmless");
    project.check(&[]);
    let asked: BTreeSet<String> = project.site.lines("GET /api").into_iter().collect();
    let expected = ["filters", "how-to-remove-stains", "purchase-orders"];
    assert_eq!(
        asked,
        expected.map(|path| format!("GET /api/{path}")).into()
    );
}
