//! The baseline, and recording and replay.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use crate::harness::*;

fn with_baseline() -> Project {
    let project = Project::app("baseline/changes");
    project.check(&["--update"]);
    project
}

#[test]
fn an_unchanged_app_passes_its_baseline() {
    let project = with_baseline();
    assert_eq!(project.findings(), NONE);
    assert_eq!(
        project.scout(&["diff", "baseline", "run"]).ok(),
        "No change\n"
    );
}

#[test]
fn a_run_that_ran_out_of_steps_misses_nothing_and_updates_nothing() {
    let project = with_baseline();
    let stored = project.read("scout/graph.json");
    assert_eq!(findings(&project.check(&["--max-steps", "1"])), NONE);
    has(&project.read(".scout/report.md"), "Baseline: no change");
    project
        .scout(&["check", "--update", "--max-steps", "1"])
        .could_not_run("ran out of steps");
    assert_eq!(project.read("scout/graph.json"), stored);
}

#[test]
fn changes_are_findings_until_the_baseline_is_updated() {
    let project = with_baseline();
    let stored = project.read("scout/graph.json");
    project.site.replace("/", "changed.html");
    assert_eq!(
        project.findings(),
        [
            "error structure: The button \"Save\" on / was renamed to \"Keep\"",
            "error structure: The link \"Old\" on / is gone",
            "error transition: click /.button:next leads to /b; in the baseline it leads to /a",
            "info structure: The screen /a is gone",
            "info structure: The screen /old is gone",
            "info structure: The button \"Low\" on / moved",
            "info structure: The screen /b is new",
        ]
    );
    let differences = project
        .scout(&["diff", "scout", ".scout/run.json"])
        .exits(1);
    has(
        &differences,
        "renamed control button \"Save\" on / to \"Keep\"",
    );
    let baseline = project.call("get_graph", json!({ "source": "baseline" }));
    has(&baseline.to_string(), "/old");
    assert_eq!(project.read("scout/graph.json"), stored);

    project.scout(&["check", "--update"]).ok();
    assert_eq!(project.findings(), NONE);
}

/// Every secret in these tests begins with "planted".
#[track_caller]
fn assert_holds_no_secret(project: &Project) {
    for file in files_under(&project.path("")) {
        let content = std::fs::read(&file).unwrap();
        let text = String::from_utf8_lossy(&content);
        assert!(!text.contains("planted"), "{}:\n{text}", file.display());
    }
}

/// An app that signs in through its API, and whose answers are full of secrets.
fn app_with_api() -> Project {
    let count = AtomicU32::new(0);
    let project = Project::with_backend("baseline/replay", move |request| {
        if request.line == "POST /api/login" {
            let secrets = json!({
                "token": "planted-token",
                "echo": "planted-hunter2",
                "link": "/reset?token=planted-link",
                "xml": "<password>planted-xml</password>",
            });
            let headers = [("set-cookie", "sid=planted-cookie; Path=/")];
            return Some(answer(200, &headers, &secrets.to_string()));
        }
        if request.line.starts_with("GET /api/next") {
            let next = json!({ "n": count.fetch_add(1, SeqCst) });
            return Some(answer(200, &[], &next.to_string()));
        }
        None
    });
    let steps = json!([
        { "goto": "/" },
        { "fill": "Password", "text": "${TEST_PASSWORD}" },
        { "click": "Enter" },
    ]);
    let url = project.site.url("/home");
    project.with(json!({ "url": url, "auth": { "steps": steps }, "depth": 0 }))
}

#[test]
fn replay_needs_no_backend_keeps_order_and_holds_no_secret() {
    let project = app_with_api();
    project.check(&["--mode", "record", "--update"]);
    has(&project.read("scout/recordings/api.json"), "/api/login");
    project.site.forget();

    let result = project.check(&["--mode", "replay"]);
    assert_eq!(result["screens"], json!(["/home", "/home#/rising"]));
    assert_eq!(
        findings(&result),
        ["warning network: DELETE /api/row is not in the recording"]
    );

    let mut config = parse(&project.read("scout.config.json"));
    config["network"] = json!("replay");
    project.configure(config);
    let edge = project.call("run_edge", json!({ "from": "/home", "element": "Delete" }));
    assert_eq!(edge["observed"][0]["api"], json!(["DELETE /api/row"]));

    for start in ["GET /api", "POST", "DELETE"] {
        assert_eq!(project.site.lines(start), NONE);
    }
    assert_holds_no_secret(&project);
}

#[test]
fn a_secret_in_a_seed_or_on_a_page_reaches_no_file() {
    let project = Project::app("baseline/secrets").with(json!({
        "seeds": ["/invite?token=${TEST_PASSWORD}", "/status/204?${TEST_PASSWORD}"],
        "ignoreConsole": ["${LONG}"],
    }));
    let long_secret = "planted-".repeat(60);
    let scout = |arguments: &[&str]| run(project.command(arguments).env("LONG", &long_secret)).ok();
    lacks(&scout(&["check", "--update"]), "planted");
    lacks(&scout(&["check", "--shard", "1/1"]), "planted");

    project.site.forget();
    let edge = json!({ "from": "/invite", "element": "Accept" }).to_string();
    has(&scout(&["call", "run_edge", &edge]), "click row-REDACTED");
    assert_eq!(
        project.site.lines("GET /invite"),
        ["GET /invite?token=planted-hunter2"]
    );
    assert_holds_no_secret(&project);
}
