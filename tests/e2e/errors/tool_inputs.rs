//! Tool calls whose input is wrong, or names something that does not exist.

use crate::harness::*;

fn assert_calls_are_refused(project: &Project, snapshot: &str, calls: &[(&str, Value)]) {
    let mut client = project.mcp();
    let mut transcript = Transcript::of(project);
    for (tool, input) in calls {
        transcript.refusal(&mut client, tool, input.clone());
    }
    transcript.matches_snapshot(snapshot);
}

#[test]
fn inputs_of_the_wrong_shape() {
    let calls = [
        ("get_node", json!({})),
        ("get_node", json!({ "id": 3 })),
        ("get_graph", json!({ "limt": 3 })),
        ("get_graph", json!({ "limit": -1 })),
        ("get_graph", json!({ "source": "future" })),
        ("get_failures", json!({ "severity": "fatal" })),
        ("run_edge", json!({ "from": "/cart" })),
        ("run_check", json!({ "depth": "deep" })),
        ("propose_edge", json!({ "from": "", "element": "" })),
        (
            "propose_edge",
            json!({ "from": "/", "element": "x".repeat(100_000) }),
        ),
        (
            "propose_edge",
            json!({ "from": "/", "element": "x".repeat(2 << 20) }),
        ),
        (
            "propose_rule",
            json!({ "name": "two words", "code": "always(() => true)" }),
        ),
        ("verify_proposal", json!({ "id": "missing" })),
        ("browser_snapshot", json!({})),
        ("browser_close_tab", json!({ "tab_id": 7 })),
        ("browser_open_tab", json!({ "session_id": [] })),
        (
            "browser_open_tab",
            json!({ "session_id": "x".repeat(1000) }),
        ),
        ("browser_open_tab", json!({ "task": "x".repeat(5000) })),
        ("browser_open_tab", json!({ "context": "nobody" })),
    ];
    assert_calls_are_refused(&Project::blank(), "errors-tool-inputs", &calls);
}

#[test]
fn places_that_are_not_on_the_map() {
    let project = Project::app("proof").with(json!({ "seeds": ["/api/unlinked"] }));
    project.check(&[]);
    let draft = json!({ "name": "draft", "code": "always(() => true)" });
    let rule = project.call("propose_rule", draft)["proposal"]["id"].take();
    let calls = [
        ("get_node", json!({ "id": "/carts" })),
        ("plan_path", json!({ "to": "/api/unlinked" })),
        ("plan_path", json!({ "from": "/nowhere", "to": "/" })),
        ("run_edge", json!({ "from": "/carts", "element": "Home" })),
        ("run_edge", json!({ "from": "/cart", "element": "Same" })),
        ("run_edge", json!({ "from": "/cart", "element": "Nope" })),
        (
            "run_edge",
            json!({ "from": "/cart", "element": "Home", "context": "nobody" }),
        ),
        (
            "audit_upload",
            json!({ "from": "/cart", "element": "Nope" }),
        ),
        ("verify_proposal", json!({ "id": rule })),
    ];
    assert_calls_are_refused(&project, "errors-map", &calls);
}

#[test]
fn a_way_that_the_app_no_longer_has() {
    let project = Project::app("baseline/changes");
    project.check(&[]);
    let mut transcript = Transcript::of(&project);
    let mut client = project.mcp();
    let edge = json!({ "from": "/a", "element": "A" });
    transcript.note("The way now leads elsewhere");
    project.site.replace("/", "changed.html");
    transcript.refusal(&mut client, "run_edge", edge.clone());
    transcript.note("The way's control is gone");
    project.site.replace("/", "old.html");
    transcript.refusal(&mut client, "run_edge", edge);
    transcript.matches_snapshot("errors-changed-way");
}
