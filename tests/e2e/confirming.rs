//! A finding counts only if it shows again from a clean start.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::harness::*;

const REJECTION: &str =
    "Unhandled rejection: TypeError: Cannot read properties of null (reading 'x')";

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_fails_nothing() {
    let has_failed = AtomicBool::new(false);
    let project = Project::with_backend("confirming/fails-once", move |request| {
        let fails = request.line == "GET /api/data" && !has_failed.swap(true, SeqCst);
        fails.then(|| status(500))
    });
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["flaky"],
        json!(["click /.button:load (GET /api/data returned 500)"])
    );
}

#[test]
fn an_action_that_uses_up_its_control_keeps_its_edge_and_is_listed_as_flaky() {
    let is_approved = AtomicBool::new(false);
    let project = Project::with_backend("confirming/used-up-control", move |request| {
        let was_approved = is_approved.fetch_or(request.line == "GET /api/approve", SeqCst);
        was_approved.then(|| page("confirming/used-up-control/approved.html"))
    });
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["flaky"],
        json!([format!("click /.button:approve ({REJECTION})")])
    );
    assert_eq!(result["summary"]["edges"], 1);
}

#[test]
fn a_probes_failure_counts_only_if_it_repeats() {
    let has_failed = AtomicBool::new(false);
    let project = Project::with_backend("confirming/probe-fails-once", move |request| {
        if !request.line.starts_with("POST") || request.line.ends_with(".pdf") {
            return None;
        }
        Some(status(if has_failed.swap(true, SeqCst) {
            415
        } else {
            500
        }))
    });
    assert_eq!(project.findings(), NONE);

    let mut wrong_files = project.site.lines("POST");
    wrong_files.retain(|line| !line.ends_with(".pdf"));
    assert_eq!(
        wrong_files.len(),
        2,
        "the probe and its repetition: {wrong_files:?}"
    );
}

#[test]
fn an_error_after_a_write_that_cannot_be_made_twice_counts() {
    let is_taken = AtomicBool::new(false);
    let project = Project::with_backend("confirming/unique-write", move |request| {
        let conflicts = request.line == "POST /api/teams" && is_taken.swap(true, SeqCst);
        conflicts.then(|| status(409))
    });
    assert_eq!(project.findings(), [format!("error script: {REJECTION}")]);
}
