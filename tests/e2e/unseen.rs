//! Failures that no status and no judged step shows.

use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use crate::harness::*;

#[test]
fn an_error_inside_a_200_is_found_live_and_in_a_replay() {
    let project = Project::app("unseen/graphql");
    let expected =
        ["error network: POST /graphql returned 200 with an error inside: The resolver threw"];
    assert_eq!(project.findings(), expected);
    assert_eq!(findings(&project.check(&["--mode", "record"])), expected);
    project.site.replace("/graphql", "sound.json");
    assert_eq!(findings(&project.check(&["--mode", "replay"])), expected);
    assert_eq!(project.findings(), NONE);
}

#[test]
fn an_exception_in_a_shared_or_a_service_worker_is_found() {
    let (thrown, throws) = mpsc::channel();
    let throws = Mutex::new(throws);
    let project = Project::with_backend("unseen/workers", move |request| {
        if request.line == "GET /api/thrown" {
            thrown.send(()).unwrap();
        } else if request.line == "GET /api/until-both-have-thrown" {
            throws.lock().unwrap().iter().take(2).count();
        }
        None
    });
    assert_eq!(
        project.findings(),
        [
            "error script: Uncaught Error: The service worker broke",
            "error script: Uncaught Error: The shared worker broke"
        ]
    );
}

#[test]
fn a_500_that_only_a_probe_meets_is_listed() {
    let has_answered = AtomicBool::new(false);
    let project = Project::with_backend("unseen/second-time", move |request| {
        let is_write = request.line == "POST /api/notes";
        (is_write && has_answered.swap(true, Ordering::SeqCst)).then(|| status(500))
    });
    let flaky = &project.check(&[])["flaky"];
    assert_eq!(
        flaky,
        &json!(["click /.button:add-note (POST /api/notes returned 500)"])
    );
}

#[test]
fn a_form_that_stops_sending_or_is_refused_is_an_error() {
    let code = Arc::new(AtomicU16::new(201));
    let answered = code.clone();
    let project = Project::with_backend("unseen/form", move |request| {
        (request.line == "POST /api/teams").then(|| status(answered.load(Ordering::SeqCst)))
    });
    project.check(&["--update"]);
    assert_eq!(project.findings(), NONE);

    let start = "error transition: submit /.button:add-team";
    code.store(422, Ordering::SeqCst);
    assert_eq!(
        project.findings(),
        [format!(
            "{start} is refused: POST /api/teams saved in the baseline, and now returns 422"
        )]
    );
    project.site.replace("/", "silent.html");
    assert_eq!(
        project.findings(),
        [format!("{start} no longer sends POST /api/teams")]
    );
}

#[test]
fn a_state_file_whose_session_has_lapsed_stops_the_check() {
    let project = Project::with_backend("unseen/lapsed", |request| {
        let is_let_in = request.cookie == "sid=fresh-session";
        (request.line == "GET /" && !is_let_in).then(|| answer(302, &[("location", "/login")], ""))
    });
    project.configure(json!({ "auth": { "storageState": "state.json" } }));
    let store = |value: &str| {
        let cookie = json!({ "name": "sid", "value": value, "domain": "127.0.0.1", "expires": -1 });
        project.write("state.json", json!({ "cookies": [cookie] }).to_string());
    };
    store("stale-session");
    project
        .scout(&["check"])
        .could_not_run("the sign-in in state.json has lapsed");
    store("a;b");
    project
        .scout(&["check"])
        .could_not_run("refuses the cookie \"sid\"");
    store("fresh-session");
    project.scout(&["check"]).ok();
}

#[test]
fn success_is_false_if_the_store_refused_the_file() {
    let project = Project::app("unseen/store").with(json!({ "writes": "all" }));
    assert_eq!(
        project.findings(),
        [
            "error false-success: The page says \"Uploaded\" though POST //localhost/status/:id failed"
        ]
    );
}

#[test]
fn findings_are_printed_even_if_they_cannot_be_stored() {
    let project = Project::app("accept");
    project.write(".scout/states.json/in-the-way", "");
    let ran = project.scout(&["check"]);
    has(&ran.err, "states.json");
    has(&ran.exits(2), "Uncaught TypeError");
}
