//! `run_check`, `run_edge` and the quarantine of proposals.

use crate::harness::*;

fn app() -> Project {
    let project = Project::pages(&[
        ("/", "<a href=/cart>Cart</a>"),
        ("/cart", "<details><summary>More</summary><button data-testid=order onclick=\"fetch('/status/500')\">Order</button></details>
          <h2>A</h2><button onclick='say(1)'>Same</button><h2>B</h2><button onclick='say(2)'>Same</button><button>Delete</button><a href=/>Home</a>"),
    ]);
    project.check(&["--update"]);
    project
}

#[test]
fn run_edge_walks_one_control_by_id_test_id_or_name() {
    let project = app();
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
                "load /",
                "click /.link:cart",
                "click /cart.button:more",
                "click order"
            ])
        );
    }
    client.refused(
        "run_edge",
        json!({ "from": "/cart", "element": "Same" }),
        "/cart.button:same@a, /cart.button:same@b",
    );
    client.refused(
        "run_edge",
        json!({ "from": "/cart", "element": "Nope" }),
        "has no control \"Nope\"",
    );
    client.refused(
        "run_edge",
        json!({ "from": "/cart" }),
        "missing field `element`",
    );
    assert_eq!(
        client.data("run_edge", json!({ "from": "/cart", "element": "Delete" }))["skipped"][0]["reason"],
        "destructive"
    );
    assert_eq!(
        client.data("get_failures", json!({ "severity": "warning" }))["findings"],
        json!([])
    );
}

#[test]
fn proposals_are_decided_by_the_browser_and_change_nothing() {
    let project = app();
    project.check(&[]);
    let state = || {
        let read = ["get_graph", "get_failures", "get_uncovered"]
            .map(|tool| project.call(tool, json!({})).to_string());
        [
            read.concat(),
            project.read(".scout/run.json"),
            project.read("scout/graph.json"),
        ]
    };
    let (before, mut client) = (state(), project.mcp());
    for (element, to, status) in [
        ("Home", "/", "verified"),
        ("Home", "/x", "refuted"),
        ("Nope", "/", "refuted"),
        ("Delete", "/", "proposed"),
    ] {
        let proposal = client.data(
            "propose_edge",
            json!({ "from": "/cart", "element": element, "expectTo": to }),
        )["proposal"]
            .take();
        assert_eq!(proposal["status"], "proposed");
        assert_eq!(
            client.data("verify_proposal", json!({ "id": proposal["id"] }))["proposal"]["status"],
            status
        );
    }
    client.data(
        "propose_rule",
        json!({ "name": "never", "code": "always(() => false)" }),
    );
    assert_eq!(
        client.data("list_proposals", json!({ "status": "refuted" }))["proposals"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(state(), before);
    project.check(&[]);
    assert_eq!(state(), before);
}

#[test]
fn two_servers_proposing_at_once_lose_nothing() {
    let project = Project::page("");
    let mut clients = [project.mcp(), project.mcp()];
    let sent: Vec<_> = (0..30)
        .map(|number| {
            (
                number % 2,
                clients[number % 2].begin(
                    "propose_edge",
                    json!({ "from": "/", "element": number.to_string() }),
                ),
            )
        })
        .collect();
    sent.into_iter()
        .for_each(|(client, id)| assert_eq!(clients[client].result(id)["isError"], false));
    assert_eq!(
        project.call("list_proposals", json!({}))["proposals"]
            .as_array()
            .unwrap()
            .len(),
        30
    );
}

#[test]
fn a_stored_file_that_cannot_be_understood_is_named_and_left_alone() {
    let project = Project::page("");
    for (content, expected) in [
        ("{\"version\": 1, \"prop", "is damaged"),
        ("{\n<<<<<<< HEAD\n}", ":2 has merge-conflict markers"),
        ("{\"version\": 9}", "newer Scout"),
    ] {
        project.write("scout/proposals.json", content);
        project.write("scout/graph.json", content);
        project.mcp().refused(
            "propose_edge",
            json!({ "from": "/", "element": "a" }),
            expected,
        );
        has(
            &project
                .scout(&["check", "--update"])
                .could_not_run(expected),
            "scout/graph.json",
        );
        assert_eq!(
            [
                project.read("scout/proposals.json"),
                project.read("scout/graph.json")
            ],
            [content, content]
        );
    }
}

#[test]
fn run_check_reports_progress_and_can_be_rejoined_or_cancelled() {
    let project = Project::page("<button onclick='null.x'>Go</button>");
    let mut client = project.mcp();
    let result = client.request(
        "tools/call",
        json!({ "name": "run_check", "_meta": { "progressToken": "p" } }),
    );
    assert_eq!(result["structuredContent"]["summary"]["errors"], 1);
    client.await_message(|message| message["params"]["progressToken"] == "p");

    project.configure(json!({ "plugins": [{ "name": "run-check", "options": { "waitMs": 1 } }] }));
    assert_eq!(client.data("run_check", json!({}))["status"], "running");
    while client.data("run_check", json!({}))["status"] == "running" {}

    project.configure(json!({}));
    project.site.set("/", "<a href=/never>Slow</a>");
    let id = client.begin("run_check", json!({}));
    project.site.await_request("GET /never");
    client.notify("notifications/cancelled", json!({ "requestId": id }));
    drop(client);
    has(
        &project.read(".scout/run.json"),
        "\"partial\": \"it was interrupted\"",
    );
}
