//! A check passes on the data that earlier checks have left.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::harness::*;

#[test]
fn a_switch_that_scout_has_flipped_is_no_rename() {
    let is_paused = AtomicBool::new(false);
    let project = Project::with_backend("second-check/switch", move |request| {
        if request.line.starts_with("POST") {
            is_paused.store(request.line == "POST /api/pause", Ordering::SeqCst);
        }
        let name = if is_paused.load(Ordering::SeqCst) {
            "resume"
        } else {
            "pause"
        };
        (request.line == "GET /").then(|| page(&format!("second-check/switch/{name}.html")))
    });
    project.configure(json!({ "writes": "all" }));
    project.check(&["--update"]);
    for _ in 0..2 {
        project.scout(&["check", "--fail-on", "warning"]).ok();
    }
}

#[test]
fn a_form_that_takes_each_name_once_gets_through_every_time() {
    let names = Mutex::new(HashSet::new());
    let project = Project::with_backend("second-check/unique", move |request| {
        if request.line.starts_with("GET /teams/") {
            return Some(page("second-check/unique/team.html"));
        }
        let name = str::from_utf8(&request.body)
            .unwrap()
            .strip_prefix("name=")?;
        Some(if names.lock().unwrap().insert(name.to_owned()) {
            answer(303, &[("location", &format!("/teams/{name}"))], "")
        } else {
            page("second-check/unique/taken.html")
        })
    });
    project.check(&["--update"]);
    project.site.forget();
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["screens"], json!(["/", "/teams/scout"]));
    assert_ne!(project.site.lines("GET /api/members"), NONE);
}
