//! Putting the app's data back.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::harness::*;

/// An app whose data one delete uses up, until it is reset.
fn fragile_app() -> Project {
    let is_empty = AtomicBool::new(true);
    Project::with_backend("writes/reset", move |request| {
        if request.line == "POST /reset" {
            is_empty.store(false, Ordering::SeqCst);
            return Some(status(204));
        }
        let fails = request.line.starts_with("DELETE") && is_empty.swap(true, Ordering::SeqCst);
        fails.then(|| status(500))
    })
}

#[test]
fn the_data_is_put_back_before_the_walk_and_after_each_delete() {
    let project = fragile_app().with(json!({ "writes": "all", "reset": { "url": "/reset" } }));
    assert_eq!(project.findings(), NONE);
    let mut lines = project.site.lines("");
    lines.retain(|line| !line.starts_with("GET"));
    let reset = "POST /reset";
    assert_eq!(
        lines,
        [reset, "DELETE /api/notes", reset, "DELETE /api/all", reset]
    );
}

#[test]
fn a_command_runs_in_the_projects_folder_and_only_once_where_nothing_is_altered() {
    let project = Project::app("writes/levels");
    project.configure(json!({ "reset": { "command": "echo reset >> resets.txt" } }));
    project.check(&[]);
    assert_eq!(project.read("resets.txt"), "reset\n");
}

#[test]
fn a_reset_that_fails_stops_the_check_before_it_writes() {
    for (reset, cause) in [
        (
            json!({ "command": "echo no database; exit 3" }),
            "no database",
        ),
        (json!({ "url": "/status/403" }), "returned 403"),
        (json!({ "url": "ftp://127.0.0.1/" }), "neither a path nor"),
        (
            json!({ "url": "/reset", "command": "true" }),
            "either `command` or `url`",
        ),
    ] {
        let project = fragile_app().with(json!({ "writes": "all", "reset": reset }));
        project.scout(&["check"]).could_not_run(cause);
        assert_eq!(project.site.lines("DELETE"), NONE);
    }
}

#[test]
fn a_reset_that_ends_the_session_is_followed_by_a_new_sign_in() {
    let is_signed_in = AtomicBool::new(false);
    let project = Project::with_backend("writes/reset", move |request| {
        match request.line.as_str() {
            "POST /reset" => is_signed_in.store(false, Ordering::SeqCst),
            "POST /login" => is_signed_in.store(true, Ordering::SeqCst),
            "GET /" if !is_signed_in.load(Ordering::SeqCst) => {
                return Some(answer(303, &[("location", "/login")], ""));
            }
            _ => return None,
        }
        let is_sign_in = request.line == "POST /login";
        Some(answer(
            if is_sign_in { 303 } else { 204 },
            &[("location", "/")],
            "",
        ))
    });
    let steps =
        json!([{ "goto": "/login" }, { "fill": "User", "text": "ann" }, { "click": "Sign in" }]);
    project.configure(
        json!({ "writes": "all", "reset": { "url": "/reset" }, "auth": { "steps": steps } }),
    );
    assert_eq!(project.findings(), NONE);
    assert_eq!(
        project.site.lines("DELETE"),
        ["DELETE /api/notes", "DELETE /api/all"]
    );
}
