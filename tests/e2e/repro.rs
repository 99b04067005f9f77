//! `scout repro` and `verify_fix`: taking one finding's steps again.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::SeqCst};

use crate::harness::*;

struct Notes {
    project: Project,
    /// What the app answers to a new note.
    status: Arc<AtomicU16>,
    id: String,
}

/// An app that has been checked, and whose form got a 500.
fn notes() -> Notes {
    let code = Arc::new(AtomicU16::new(500));
    let answered = code.clone();
    let project = Project::with_backend("repro", move |request| {
        (request.line == "POST /api/notes").then(|| status(answered.load(SeqCst)))
    });
    let id = strings(&project.check(&["--update"])["findings"], "id").remove(0);
    Notes {
        project,
        status: code,
        id,
    }
}

#[test]
fn it_takes_only_the_findings_steps_and_says_whether_it_still_shows() {
    let Notes {
        project,
        status,
        id,
    } = notes();
    project.site.forget();
    has(
        &project.scout(&["repro", &id]).exits(1),
        "POST /api/notes returned 500",
    );
    assert_eq!(project.site.lines("POST"), ["POST /api/notes"]);

    status.store(201, SeqCst);
    has(
        &project.scout(&["repro", &id]).ok(),
        &format!("{id} is gone"),
    );
}

#[test]
fn a_finding_can_be_repeated_after_a_check_that_no_longer_shows_it() {
    let Notes {
        project,
        status,
        id,
    } = notes();
    status.store(201, SeqCst);
    assert!(!strings(&project.check(&[])["findings"], "id").contains(&id));
    status.store(500, SeqCst);
    project.scout(&["repro", &id]).exits(1);
    project
        .scout(&["repro", "00000000"])
        .could_not_run("no recent check has a finding 00000000");
}

#[test]
fn steps_that_go_astray_are_never_a_fix() {
    let Notes { project, id, .. } = notes();
    for (page, why) in [
        ("sends-nothing", "no longer sends anything"),
        ("disabled", "disabled"),
        ("held", "Scout held DELETE /api/notes/:id"),
        ("covered", "covers the control"),
        ("no-form", "add-note"),
    ] {
        project
            .site
            .replace("/notes", &format!("astray/{page}.html"));
        has(
            &project
                .scout(&["repro", &id])
                .could_not_run("could not be taken"),
            why,
        );
    }
    project.site.stop();
    project
        .scout(&["repro", &id])
        .could_not_run("could not be taken");
}

#[test]
fn an_oracle_that_is_switched_off_fixes_nothing() {
    let Notes { project, id, .. } = notes();
    project.configure(json!({ "severity": { "network": "off" } }));
    project.scout(&["repro", &id]).could_not_run("switched off");
}

#[test]
fn verify_fix_names_what_has_taken_a_defects_place() {
    let Notes {
        project,
        status,
        id,
    } = notes();
    let mut client = project.mcp();
    let mut verify = || client.data("verify_fix", json!({ "id": id }));
    let unfixed = verify();
    assert_eq!(unfixed["fixed"], false);
    assert_eq!(
        unfixed["findings"][0]["evidence"]["request"]["sent"],
        "title=scout"
    );

    status.store(502, SeqCst);
    assert_eq!(
        findings(&verify()),
        ["error network: POST /api/notes returned 502"]
    );
    status.store(201, SeqCst);
    assert_eq!(verify(), json!({ "fixed": true, "findings": [] }));
}

#[test]
fn a_finding_of_run_edge_can_be_verified() {
    let Notes {
        project, status, ..
    } = notes();
    status.store(503, SeqCst);
    let walked = project.call(
        "run_edge",
        json!({ "from": "/notes", "element": "Add note" }),
    );
    let id = &walked["findings"][0]["id"];
    assert_eq!(
        project.call("verify_fix", json!({ "id": id }))["fixed"],
        false
    );
}

#[test]
fn each_change_shows_until_the_app_is_as_in_the_baseline() {
    let project = Project::app("baseline/changes");
    project.check(&["--update"]);
    project.site.replace("/", "changed.html");
    let result = project.check(&[]);
    let errors = list(&result["findings"])
        .iter()
        .filter(|finding| finding["severity"] == "error");
    let ids: Vec<&str> = errors
        .map(|finding| finding["id"].as_str().unwrap())
        .collect();
    assert_eq!(ids.len(), 3);
    for id in &ids {
        project.scout(&["repro", id]).exits(1);
    }
    project.site.replace("/", "index.html");
    project.scout(&[&["repro"], &ids[..]].concat()).ok();
}
