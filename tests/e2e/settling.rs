//! Slow answers, answers that never come, and requests that are meant to stay open.

use std::sync::{Mutex, mpsc};

use crate::harness::*;

#[test]
fn a_500_that_comes_after_five_seconds_is_found() {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    let project = Project::with_backend("settling/late-failure", move |request| {
        if request.line == "GET /api/release" {
            release.send(()).unwrap();
        } else if request.line == "GET /api/report" {
            released.lock().unwrap().recv().unwrap();
            return Some(status(500));
        }
        None
    });
    assert_eq!(
        project.findings(),
        ["error network: GET /api/report returned 500"]
    );
}

#[test]
fn a_page_that_never_gets_its_data_is_inconclusive_and_loses_nothing() {
    let project = Project::app("settling/slow-list");
    project.check(&["--update"]);
    let baseline = project.read("scout/graph.json");
    project.site.replace("/orders", "orders-loading.html");
    project.configure(json!({ "settleTimeoutMs": 2000 }));

    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    let why = "GET /never had no answer within settleTimeoutMs";
    assert_eq!(
        result["inconclusive"],
        json!([{ "at": "/ → click /.link:orders", "why": why }])
    );
    assert_eq!(
        result["coverage"]["controls"],
        json!({ "walked": 0, "found": 1 })
    );

    project
        .scout(&["check", "--update"])
        .could_not_run("behind inconclusive steps");
    assert_eq!(project.read("scout/graph.json"), baseline);
}

#[test]
fn an_entry_that_never_settles_is_no_pass() {
    let project = Project::app("settling/slow-list/orders-loading.html");
    project.configure(json!({ "settleTimeoutMs": 2000 }));
    has(
        &project.scout(&["check"]).exits(2),
        "nothing could be walked",
    );
}

#[test]
fn what_is_meant_to_stay_open_leaves_every_step_settled() {
    let guessed = json!(["GET /never looks like a long poll, and was not waited for"]);
    for (name, notes) in [
        ("protocol", json!([])),
        ("worker", json!([])),
        ("unmarked", guessed.clone()),
        ("picture", guessed),
    ] {
        let project = Project::app(&format!("settling/long-poll/{name}.html"));
        project.configure(json!({ "settleTimeoutMs": 9000 }));
        let result = project.check(&[]);
        assert_eq!(findings(&result), NONE, "{name}");
        assert_eq!(result["inconclusive"], json!([]), "{name}");
        assert_eq!(result["coverage"]["controls"]["walked"], 2, "{name}");
        assert_eq!(result["notes"], notes, "{name}");
    }
}
