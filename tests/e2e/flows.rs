//! `browser_run`, and a flow's way from a session through the quarantine into checks and tests.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::harness::*;

const SENT: &str = "?by=kim,Lee,planted-hunter2,Editor,Gold,scout-fixture.png";

fn steps() -> Value {
    json!([
        { "goto": "/" },
        { "click": "Invite", "in": "Kim" },
        { "fill": "Name", "text": "Lee" },
        { "fill": "Password", "text": "planted-hunter2" },
        { "select": "Role", "text": "Editor" },
        { "select": "Plan", "text": "Gold" },
        { "upload": "Photo", "fixture": "png" },
        { "click": "Add member" },
    ])
}

/// The crawl sends no form and compares no control, so that all else is the flow's doing.
fn shallow(project: Project) -> Project {
    project.with(json!({ "depth": 0, "severity": { "structure": "off" } }))
}

fn propose(agent: &mut Client, expect: &str) -> String {
    agent.call("browser_run", json!({ "steps": steps() }));
    let saved = agent.data("save_flow", json!({ "name": "invite", "expect": expect }));
    saved["proposal"]["id"].as_str().unwrap().into()
}

fn adopt(project: &Project) {
    let mut agent = project.mcp();
    let id = propose(&mut agent, "Welcome, Lee");
    agent.call("verify_proposal", json!({ "id": id }));
    project.scout(&["flow", "adopt", &id]).ok();
    project.site.forget();
}

fn with_password(project: &Project, arguments: &[&str]) -> Ran {
    run(project
        .command(arguments)
        .env("SCOUT_PASSWORD", "planted-hunter2"))
}

fn check(project: &Project) -> Value {
    with_password(project, &["check", "--format", "json"]).result()
}

#[test]
fn a_run_takes_its_steps_by_name_in_a_tab_of_its_own() {
    let project = Project::app("flows");
    let mut steps = steps();
    steps
        .as_array_mut()
        .unwrap()
        .push(json!({ "expect": "welcome, Lee" }));
    let result = project.mcp().text("browser_run", json!({ "steps": steps }));
    has(
        &result,
        "8. click \"Add member\" — Requests: POST /api/members → 200",
    );
    lacks(&result, "planted");
    assert_eq!(project.site.bodies("POST"), [SENT]);
}

#[test]
fn a_run_stops_at_its_first_failure_and_a_bad_step_stops_all() {
    let project = Project::app("flows");
    let mut agent = project.open();
    project.site.forget();
    let bad = json!([{ "goto": "/invite" }, { "eval": "1" }]);
    agent.refused("browser_run", json!({ "steps": bad }), "because of step 2");
    agent.refused(
        "browser_run",
        json!({ "steps": vec![json!({ "press": "a" }); 51] }),
        "1 to 50",
    );
    assert_eq!(project.site.lines(""), NONE);

    let lost = json!([{ "goto": "/invite" }, { "click": "Leave" }, { "click": "Add member" }]);
    let refusal = agent.refusal("browser_run", json!({ "steps": lost }));
    has(
        &refusal,
        "step 2 of 3 (click \"Leave\") failed: /invite has no such control",
    );
    has(&refusal, "1. go to /invite");
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn a_select_takes_nothing_from_the_rest_of_the_page_for_its_option() {
    let project = Project::app("flows");
    let steps = json!([{ "goto": "/invite" }, { "select": "Plan", "text": "Add member" }]);
    let refusal = project
        .mcp()
        .refusal("browser_run", json!({ "steps": steps }));
    has(&refusal, "no such option\nhint: it offers \"Gold\"");
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn a_proposed_flow_reaches_no_check_until_it_is_verified_and_adopted() {
    let project = shallow(Project::app("flows"));
    let mut agent = project.mcp();
    let id = propose(&mut agent, "Welcome, Lee");
    project
        .scout(&["flow", "adopt", &id])
        .could_not_run("only a verified flow");
    project
        .scout(&["export", &id])
        .could_not_run("no adopted flow");

    let verified = agent.data("verify_proposal", json!({ "id": id }));
    assert_eq!(verified["proposal"]["status"], "verified", "{verified}");
    assert_eq!(
        agent.data("list_proposals", json!({}))["proposals"][0]["kind"],
        "flow"
    );
    project.site.forget();
    check(&project);
    assert_eq!(project.site.lines("POST"), NONE);

    project.scout(&["flow", "adopt", &id]).ok();
    has(&project.scout(&["flow", "list"]).ok(), "adopted");
    let result = check(&project);
    assert_eq!(findings(&result), NONE);
    has(&result["notes"].to_string(), "Flows that passed: invite");
    assert_eq!(project.site.bodies("POST"), [SENT]);
    for file in ["scout/flows/invite.json", "scout/proposals.json"] {
        lacks(&project.read(file), "planted");
    }
    project
        .scout(&["check"])
        .could_not_run("SCOUT_PASSWORD, which is not set");
}

#[test]
fn a_flow_that_does_not_end_as_it_says_is_refuted() {
    let project = Project::app("flows");
    let mut agent = project.mcp();
    let id = propose(&mut agent, "Goodbye");
    let refuted = agent.data("verify_proposal", json!({ "id": id }));
    assert_eq!(refuted["proposal"]["status"], "refuted");
    project
        .scout(&["flow", "adopt", &id])
        .could_not_run("is refuted");
    agent.refused("save_flow", json!({ "name": "../graph" }), "cannot name");
    agent.refused(
        "save_flow",
        json!({ "name": "a", "session_id": "new" }),
        "no action yet",
    );
}

#[test]
fn a_flow_that_breaks_fails_the_check_and_its_merge_until_it_is_mended() {
    let project = shallow(Project::app("flows"));
    adopt(&project);
    with_password(&project, &["check", "--update"]).ok();
    project.site.replace("/invite", "renamed.html");
    let result = check(&project);
    let broken = "error flow: The flow \"invite\" broke at step 9 (click \"Add member\"): /invite has no such control";
    assert_eq!(findings(&result), [broken]);
    let id = result["findings"][0]["id"].as_str().unwrap();
    with_password(&project, &["repro", id]).exits(1);

    with_password(&project, &["check", "--shard", "1/1"]).exits(1);
    copy_folder(&project.path(".scout"), &project.path("one"));
    assert_eq!(
        findings(
            &project
                .scout(&["merge", "one", "--format", "json"])
                .result()
        ),
        [broken]
    );

    project.site.replace("/invite", "invite.html");
    with_password(&project, &["repro", id]).ok();
}

#[test]
fn the_steps_of_a_flow_are_judged() {
    let is_broken = Arc::new(AtomicBool::new(false));
    let state = is_broken.clone();
    let project = shallow(Project::with_backend("flows", move |request| {
        (request.line.starts_with("POST") && state.load(SeqCst)).then(|| status(500))
    }));
    adopt(&project);
    is_broken.store(true, SeqCst);
    let result = check(&project);
    assert_eq!(strings(&result["findings"], "oracle"), ["flow", "network"]);
    assert_eq!(result["findings"][1]["evidence"]["request"]["status"], 500);
    lacks(&result.to_string(), "planted");
}

#[test]
fn a_flow_whose_write_is_held_is_inconclusive() {
    let project = shallow(Project::app("flows"));
    adopt(&project);
    project.configure(json!({ "depth": 0, "writes": "none" }));
    let result = check(&project);
    assert_eq!(findings(&result), NONE);
    has(
        &result["inconclusive"].to_string(),
        "Scout held POST /api/members",
    );
}

#[test]
fn a_step_can_type_no_variable_that_is_not_meant_for_scout() {
    let project = Project::app("flows");
    let steps =
        json!([{ "goto": "/invite" }, { "fill": "Name", "text": { "variable": "TEST_PASSWORD" } }]);
    project.mcp().refused(
        "browser_run",
        json!({ "steps": steps }),
        "cannot type the environment variable",
    );
}

#[test]
fn a_damaged_flow_stops_the_check_with_its_path() {
    let project = Project::app("flows");
    project.write(
        "scout/flows/a.json",
        r#"{"version": 1, "steps": [{"clik": "Save"}]}"#,
    );
    project
        .scout(&["check"])
        .could_not_run("scout/flows/a.json is damaged: a step needs exactly one of");
}

#[test]
fn an_exported_flow_passes_in_playwright_until_the_app_breaks_it() {
    let project = Project::app("flows");
    adopt(&project);
    project
        .scout(&["export", "invite", "-o", "tests/invite.spec.js"])
        .ok();
    assert_eq!(
        project.mcp().text("export_test", json!({ "id": "invite" })),
        project.read("tests/invite.spec.js")
    );

    let mut playwright = project
        .playwright(json!({ "use": { "actionTimeout": 10_000 }, "expect": { "timeout": 30_000 } }));
    playwright.env("SCOUT_PASSWORD", "planted-hunter2");
    run(&mut playwright).ok();
    assert_eq!(project.site.bodies("POST"), [SENT]);
    project.site.replace("/invite", "renamed.html");
    has(&run(&mut playwright).exits(1), "Add member");
}
