//! `run_check`, `run_edge` and the quarantine of proposals.

use crate::harness::*;

fn mapped_app() -> Project {
    let project = Project::app("proof");
    project.check(&["--update"]);
    project
}

#[test]
fn run_edge_walks_one_control_by_test_id_or_name() {
    let project = mapped_app();
    let mut client = project.mcp();
    for element in ["order", "Order"] {
        let result = client.data("run_edge", json!({ "from": "/cart", "element": element }));
        assert_eq!(
            result["observed"],
            json!([{ "to": "/cart", "action": "click order", "api": ["GET /status/:id"] }])
        );
        assert_eq!(
            result["findings"][0]["steps"],
            json!([
                "Open /",
                r#"Click "Cart""#,
                r#"Click "More""#,
                r#"Click "Order""#
            ])
        );
    }
}

#[test]
fn run_edge_skips_a_destructive_control() {
    let result = mapped_app().call("run_edge", json!({ "from": "/cart", "element": "Delete" }));
    assert_eq!(result["skipped"][0]["reason"], "destructive");
}

#[test]
fn get_failures_keeps_to_the_severity_that_is_asked_for() {
    let project = mapped_app();
    let with = |severity| findings(&project.call("get_failures", json!({ "severity": severity })));
    assert_eq!(
        with("error"),
        ["error network: GET /status/:id returned 500"]
    );
    assert_eq!(with("warning"), NONE);
}

/// Everything that a proposal must not reach.
fn map_and_findings(project: &Project) -> Vec<String> {
    let mut all = vec![
        project.read(".scout/run.json"),
        project.read("scout/graph.json"),
    ];
    for tool in ["get_graph", "get_failures", "get_uncovered"] {
        all.push(project.call(tool, json!({})).to_string());
    }
    all
}

#[test]
fn proposals_are_decided_by_the_browser_and_change_nothing() {
    let project = mapped_app();
    project.check(&[]);
    let before = map_and_findings(&project);
    let mut client = project.mcp();
    for (element, to, status) in [
        ("Home", "/", "verified"),
        ("Home", "/x", "refuted"),
        ("Nope", "/", "refuted"),
        ("Delete", "/", "proposed"),
    ] {
        let guess = json!({ "from": "/cart", "element": element, "expectTo": to });
        let proposal = client.data("propose_edge", guess)["proposal"].take();
        assert_eq!(proposal["status"], "proposed");
        let verdict = client.data("verify_proposal", json!({ "id": proposal["id"] }));
        assert_eq!(verdict["proposal"]["status"], status, "{element} to {to}");
    }
    client.data(
        "propose_rule",
        json!({ "name": "never", "code": "always(() => false)" }),
    );
    let refuted = client.data("list_proposals", json!({ "status": "refuted" }));
    assert_eq!(list(&refuted["proposals"]).len(), 2);

    assert_eq!(map_and_findings(&project), before);
    project.check(&[]);
    assert_eq!(map_and_findings(&project), before);
}

#[test]
fn two_servers_proposing_at_once_lose_nothing() {
    let project = Project::blank();
    let mut clients = [project.mcp(), project.mcp()];
    let mut calls = Vec::new();
    for number in 0..30 {
        let guess = json!({ "from": "/", "element": number.to_string() });
        calls.push(clients[number % 2].begin("propose_edge", guess));
    }
    for (number, call) in calls.into_iter().enumerate() {
        assert_eq!(clients[number % 2].result(call)["isError"], false);
    }
    let listed = project.call("list_proposals", json!({}));
    assert_eq!(list(&listed["proposals"]).len(), 30);
}

#[test]
fn run_check_reports_progress() {
    let project = Project::app("common/exception.html");
    let mut client = project.mcp();
    let call = json!({ "name": "run_check", "_meta": { "progressToken": "token" } });
    let result = client.request("tools/call", call);
    assert_eq!(result["structuredContent"]["summary"]["errors"], 1);
    client.await_message(|message| message["params"]["progressToken"] == "token");
}

#[test]
fn a_run_check_that_outlasts_its_call_is_rejoined() {
    let project = Project::app("common/exception.html");
    project.configure(json!({ "plugins": [{ "name": "run-check", "options": { "waitMs": 1 } }] }));
    let mut client = project.mcp();
    let mut result = client.data("run_check", json!({}));
    assert_eq!(result["status"], "running");
    while result["status"] == "running" {
        result = client.data("run_check", json!({}));
    }
    assert_eq!(result["summary"]["errors"], 1);
}

#[test]
fn a_cancelled_run_check_leaves_a_partial_run() {
    let project = Project::app("faults/endless-load/next.html");
    let mut client = project.mcp();
    let call = client.begin("run_check", json!({}));
    project.site.await_request("GET /never");
    client.cancel(call);
    drop(client);
    has(
        &project.read(".scout/run.json"),
        "\"partial\": \"it was interrupted\"",
    );
}
