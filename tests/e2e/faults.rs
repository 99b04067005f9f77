//! Things that go wrong around Scout.

use std::sync::{Mutex, mpsc};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::process::{Watched, descendants, kill_browser, peak_memory};
use crate::harness::*;

#[test]
fn ctrl_c_leaves_a_partial_report_and_the_baseline_alone() {
    let project = Project::app("faults/endless-load");
    let check = project.spawn(&["check", "--update"]);
    project.site.await_request("GET /never");
    kill_process(Pid::from_child(&check), Signal::INT).unwrap();
    let printed = Ran::from(check.wait_with_output().unwrap()).exits(2);
    assert!(!project.path("scout").exists());
    for report in [printed, project.read(".scout/report.md")] {
        has(&report, "This run is partial: it was interrupted");
        has(&report, "Uncaught TypeError");
    }
}

#[test]
fn a_page_that_hangs_is_a_finding_and_the_walk_goes_on() {
    let project = Project::app("faults/hang");
    assert_eq!(
        project.findings(),
        ["error script: The page stopped responding"]
    );
    assert_eq!(project.site.lines("GET /api"), ["GET /api/after"]);
}

#[test]
fn a_page_that_crashes_is_a_finding() {
    let project = Project::app("faults/crash");
    project.configure(json!({ "browserArgs": ["--js-flags=--max-old-space-size=64"] }));
    assert_eq!(project.findings(), ["error script: The page crashed"]);
}

/// Starts a click on `common/endless-request.html`, and returns while Scout waits for its request.
fn begin_endless_click(project: &Project, client: &mut Client) -> u64 {
    let index = client.find("Wait");
    let id = client.begin("browser_click", json!({ "index": index }));
    project.site.await_request("POST /never");
    id
}

#[test]
fn a_browser_that_is_killed_is_started_again() {
    let project = Project::app("common/endless-request.html");
    let mut client = project.open();
    let click = begin_endless_click(&project, &mut client);
    kill_browser(&client.child);
    has(&client.result(click).to_string(), "the browser exited");
    client.data("browser_open_tab", json!({}));
    has(&client.snapshot(), "Wait");
}

#[test]
fn malformed_messages_do_not_stop_the_server() {
    let project = Project::blank();
    let mut client = project.mcp();
    client.write("{ not json");
    has(&client.call_unknown("get_grap"), "did you mean get_graph?");
    has(
        &client.call_unknown("entirely_unknown"),
        "the tools are browser_open_tab, ",
    );
    let oversize = json!({ "from": "x".repeat(2 << 20), "element": "a" });
    client.refused("propose_edge", oversize, "past the limit of 1 MiB");
    client.write(&format!("\"{}\"", "x".repeat(64 << 20)));
    client.write(&"[".repeat(100_000));
    assert_eq!(
        client.data("list_proposals", json!({})),
        json!({ "proposals": [] })
    );
}

/// An app whose `POST /api/slow` is answered only once the sender has been dropped.
fn stalling_app() -> (Project, mpsc::Sender<()>) {
    let (release, held) = mpsc::channel();
    let held = Mutex::new(held);
    let project = Project::with_backend("faults/slow-write", move |request| {
        if request.line == "POST /api/slow" {
            _ = held.lock().unwrap().recv();
        }
        None
    });
    (project.with(json!({ "writes": "all" })), release)
}

#[test]
fn a_crawl_outlives_its_browser() {
    let (project, release) = stalling_app();
    let check = project.spawn(&["check", "--format", "json", "--no-screenshots"]);
    project.site.await_request("POST /api/slow");
    kill_browser(&check);
    drop(release);
    let result = Ran::from(check.wait_with_output().unwrap()).result();
    assert_eq!(findings(&result).len(), 1);
    assert_eq!(result, project.check(&[]));
}

#[test]
fn an_app_that_dies_leaves_a_partial_run_and_no_finding() {
    let (project, _release) = stalling_app();
    let check = project.spawn(&["check", "--update", "--format", "json"]);
    project.site.await_request("POST /api/slow");
    project.site.stop();
    let result = parse(&Ran::from(check.wait_with_output().unwrap()).exits(2));
    has(
        result["partial"].as_str().unwrap(),
        "the app does not answer",
    );
    assert_eq!(findings(&result), NONE);
    assert!(!project.path("scout").exists());
}

#[test]
fn an_app_that_never_answers_is_named_and_the_last_run_is_kept() {
    let project = Project::blank();
    project.scout(&["check"]).ok();
    let stored = project.read(".scout/run.json");
    let ran = project.scout(&["check", "--url", &project.site.url("/never")]);
    ran.could_not_run("no answer in 30 s");
    assert_eq!(project.read(".scout/run.json"), stored);
    assert_eq!(files_under(&project.path(".scout/screenshots")).len(), 1);
}

#[test]
fn a_killed_scout_leaves_no_browser_and_the_next_clears_its_folder() {
    let project = Project::app("faults/spin");
    let temporary = tempfile::tempdir().unwrap();
    let scout = |arguments: &[&str]| {
        let mut command = project.command(arguments);
        command.env("TMPDIR", temporary.path());
        command
    };
    let folders_left = || std::fs::read_dir(temporary.path()).unwrap().count();

    let mut client = Client::start(scout(&["mcp"]));
    client.data("browser_open_tab", json!({}));
    let browser = Watched::browser_of(&client.child);
    client.begin("browser_click", json!({ "index": 1 }));
    project.site.await_request("POST /api/spinning");
    client.child.kill().unwrap();
    client.child.wait().unwrap();
    browser.await_exit();
    assert_eq!(folders_left(), 1);

    run(&mut scout(&["call", "browser_open_tab"])).ok();
    assert_eq!(folders_left(), 0);
}

#[test]
fn no_browser_starts_until_a_tool_needs_one() {
    let project = Project::blank();
    let mut client = project.mcp();
    client.tools();
    client.data("list_proposals", json!({}));
    assert_eq!(descendants(Pid::from_child(&client.child)), []);
}

#[test]
fn an_idle_browser_closes_and_the_next_tab_starts_another() {
    let project = Project::app("common/working-button.html");
    let mut client = project.open();
    let browser = Watched::browser_of(&client.child);
    project.configure(json!({ "idleSeconds": 1 }));
    browser.await_exit();
    project.configure(json!({}));
    client.refused("browser_snapshot", json!({}), "call browser_open_tab");
    client.data("browser_open_tab", json!({}));
    has(&client.snapshot(), "Go");
}

#[test]
fn the_server_and_its_browser_end_with_the_input_even_during_a_call() {
    let project = Project::app("common/endless-request.html");
    let mut client = project.open();
    let browser = Watched::browser_of(&client.child);
    begin_endless_click(&project, &mut client);
    drop(client.child.stdin.take());
    browser.await_exit();
    assert!(client.child.wait().unwrap().success());
}

#[test]
fn a_cancelled_call_stops_and_frees_its_session() {
    let project = Project::app("common/endless-request.html");
    let mut client = project.open();
    let click = begin_endless_click(&project, &mut client);
    client.cancel(click);
    has(&client.click("Carry on"), "Done");

    // The calls of a session run in order, and a click that runs to its end is logged.
    let log = project.read(".scout/actions.jsonl");
    has(&log, "click /.button:carry-on");
    lacks(&log, "click /.button:wait");
}

#[test]
fn a_noisy_page_makes_neither_the_server_nor_its_results_grow() {
    let project = Project::app("faults/noise");
    let mut client = project.open();
    client.snapshot();
    let before = peak_memory(&client.child);
    let reply = client.click("Shout");
    has(&reply, "console.error");
    assert!(reply.len() < 20_000);
    assert!(peak_memory(&client.child) - before < 30 << 20);
}
