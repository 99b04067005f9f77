//! One cause gives one finding. What follows from it is listed as information.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::harness::*;

fn errors(result: &Value) -> Vec<String> {
    let mut all = findings(result);
    all.retain(|finding| !finding.starts_with("info"));
    all
}

fn errors_after(change: &str) -> Vec<String> {
    let project = Project::app("causes/before");
    project.check(&["--update"]);
    project.site.switch_to(format!("causes/{change}"));
    errors(&project.check(&[]))
}

#[test]
fn a_renamed_route_is_one_error() {
    assert_eq!(
        errors_after("renamed-route"),
        ["error structure: The screen /reports was renamed to /insights"]
    );
}

#[test]
fn a_renamed_link_of_the_navigation_is_one_error() {
    assert_eq!(
        errors_after("renamed-link"),
        ["error structure: The link \"Help\" on / was renamed to \"Support\""]
    );
}

#[test]
fn a_page_that_fails_is_one_error_and_accepting_it_accepts_what_follows() {
    let is_broken = Arc::new(AtomicBool::new(false));
    let fails = is_broken.clone();
    let project = Project::with_backend("causes/before", move |request| {
        (request.line == "GET /reports" && fails.load(Ordering::SeqCst))
            .then(|| answer(500, &[], "Sorry"))
    });
    project.check(&["--update"]);
    is_broken.store(true, Ordering::SeqCst);

    let result = project.check(&[]);
    assert_eq!(
        errors(&result),
        ["error network: GET /reports returned 500"]
    );
    let [cause, consequences @ ..] = list(&result["findings"]) else {
        panic!("there is no finding");
    };
    assert_eq!(cause["screen"], "/reports");
    let lost_screen = consequences
        .iter()
        .find(|one| one["message"] == "The screen /sales is gone");
    assert_eq!(lost_screen.unwrap()["follows"], cause["id"]);

    project
        .scout(&["accept", cause["id"].as_str().unwrap()])
        .ok();
    project.scout(&["check"]).ok();
}
