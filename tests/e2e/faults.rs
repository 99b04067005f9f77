//! Things that go wrong around Scout.

use std::process::Stdio;
use std::sync::{Arc, Barrier, Mutex, mpsc};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::process::{Watched, descendants, kill_browser, peak_memory};
use crate::harness::*;

#[test]
fn ctrl_c_leaves_a_partial_report_and_the_baseline_alone() {
    let project = Project::pages(&[
        ("/", "<a href=/next>Next</a><script>null.x</script>"),
        ("/next", "<a href=/never>Slow</a>"),
    ]);
    let child = project
        .command(&["check", "--update"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    project.site.await_request("GET /never");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), project.path("scout").exists()),
        (Some(2), false)
    );
    for report in [
        String::from_utf8(output.stdout).unwrap(),
        project.read(".scout/report.md"),
    ] {
        has(&report, "This run is partial: it was interrupted");
        has(&report, "Uncaught TypeError");
    }
}

#[test]
fn a_page_that_hangs_is_a_finding_and_the_walk_goes_on() {
    let project = Project::page(
        "<button onclick='for (;;);'>Hang</button><button onclick=\"fetch('/api/after')\">After</button>",
    );
    assert_eq!(
        project.findings(),
        ["error script: The page stopped responding"]
    );
    assert_eq!(project.site.lines("GET /api/after").len(), 1);
}

#[test]
fn a_page_that_crashes_is_a_finding() {
    let project = Project::page(
        "<button onclick='for (const all = []; ; ) all.push(new Array(1e6).fill(1.5))'>Eat</button>",
    );
    project.configure(json!({ "browserArgs": ["--js-flags=--max-old-space-size=64"] }));
    assert_eq!(project.findings(), ["error script: The page crashed"]);
}

#[test]
fn a_browser_that_is_killed_is_started_again() {
    let project = Project::page("<button onclick=\"post('/never')\">Wait</button>");
    let mut client = project.open();
    let id = client.begin("browser_click", json!({ "index": 1 }));
    project.site.await_request("POST /never");
    kill_browser(&client.child);
    has(&client.result(id).to_string(), "the browser exited");
    client.data("browser_open_tab", json!({}));
    has(&client.snapshot(), "Wait");
}

#[test]
fn malformed_messages_do_not_stop_the_server() {
    let project = Project::page("");
    let mut client = project.mcp();
    client.write("{ not json");
    client.refused("get_grap", json!({}), "did you mean get_graph?");
    client.refused(
        "propose_edge",
        json!({ "from": "x".repeat(2 << 20), "element": "a" }),
        "past the limit of 1 MiB",
    );
    client.write(&format!("\"{}\"", "x".repeat(64 << 20)));
    client.write(&"[".repeat(100_000));
    assert_eq!(
        client.data("list_proposals", json!({})),
        json!({ "proposals": [] })
    );
}

/// A site whose first `POST /api/slow` is answered only when the sender is dropped.
fn stalling(pages: &[(&str, &str)]) -> (Site, mpsc::Sender<()>) {
    let (release, held) = mpsc::channel();
    let held = Mutex::new(held);
    let wait = move |request: &Received| {
        _ = (request.line == "POST /api/slow").then(|| held.lock().unwrap().recv());
        None
    };
    (Site::serve(pages, wait), release)
}

const SLOW: [(&str, &str); 3] = [
    ("/", "<a href=/next>Next</a>"),
    (
        "/next",
        "<button onclick=\"disabled = true; post('/api/slow').then(() => location = '/last')\">Go</button>",
    ),
    ("/last", "<button onclick='null.x'>Break</button>"),
];

#[test]
fn a_crawl_outlives_its_browser() {
    let (site, release) = stalling(&SLOW);
    let project = Project::on(site);
    let child = project
        .command(&["check", "--format", "json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    project.site.await_request("POST /api/slow");
    kill_browser(&child);
    drop(release);
    let result: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&result, findings(&result).len()), (&project.check(&[]), 1));
}

#[test]
fn an_app_that_dies_leaves_a_partial_run_and_no_finding() {
    let (site, _release) = stalling(&SLOW);
    let project = Project::page("").with(json!({ "url": site.origin }));
    let mut check = project.command(&["check", "--update", "--format", "json"]);
    let child = check
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    site.await_request("POST /api/slow");
    drop(site);
    let output = child.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    has(
        result["partial"].as_str().unwrap(),
        "the app does not answer",
    );
    assert_eq!(
        (
            output.status.code(),
            findings(&result),
            project.path("scout").exists()
        ),
        (Some(2), vec![], false)
    );
}

#[test]
fn an_app_that_never_answers_is_named_and_the_last_run_is_kept() {
    let project = Project::page("");
    project.scout(&["check"]).ok();
    let stored = project.read(".scout/run.json");
    project
        .scout(&["check", "--url", &format!("{}/never", project.site.origin)])
        .could_not_run("no answer in 30 s");
    assert_eq!(project.read(".scout/run.json"), stored);
    assert_eq!(
        std::fs::read_dir(project.path(".scout/screenshots"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_killed_scout_leaves_no_browser_and_the_next_clears_its_folder() {
    let (project, temporary) = (
        Project::page(
            "<button onclick=\"post('/api/spinning'); setTimeout(() => { for (;;); }, 50)\">Spin</button>",
        ),
        tempfile::tempdir().unwrap(),
    );
    let scout = |arguments: &[&str]| {
        let mut command = project.command(arguments);
        command.env("TMPDIR", temporary.path());
        command
    };
    let left = || std::fs::read_dir(temporary.path()).unwrap().count();
    let mut client = Client::start(scout(&["mcp"]));
    client.data("browser_open_tab", json!({}));
    let browser = Watched::browser_of(&client.child);
    client.begin("browser_click", json!({ "index": 1 }));
    project.site.await_request("POST /api/spinning");
    client.child.kill().unwrap();
    client.child.wait().unwrap();
    browser.await_exit();
    assert_eq!(left(), 1);
    run(&mut scout(&["call", "browser_open_tab"])).ok();
    assert_eq!(left(), 0);
}

#[test]
fn the_browser_starts_late_closes_when_idle_and_ends_with_the_input() {
    let project = Project::page("<button onclick=\"post('/never')\">Wait</button>");
    let mut client = project.mcp();
    client.tools();
    client.data("list_proposals", json!({}));
    assert_eq!(descendants(Pid::from_child(&client.child)), []);

    client.data("browser_open_tab", json!({}));
    let browser = Watched::browser_of(&client.child);
    project.configure(json!({ "idleSeconds": 1 }));
    browser.await_exit();
    project.configure(json!({}));
    client.refused("browser_snapshot", json!({}), "call browser_open_tab");

    client.data("browser_open_tab", json!({}));
    let (browser, index) = (Watched::browser_of(&client.child), client.find("Wait"));
    client.begin("browser_click", json!({ "index": index }));
    project.site.await_request("POST /never");
    drop(client.child.stdin.take());
    browser.await_exit();
    assert!(client.child.wait().unwrap().success());
}

#[test]
fn a_cancelled_call_stops_and_frees_its_session() {
    let project = Project::page("<button onclick=\"post('/never')\">Wait</button>");
    let mut client = project.open();
    let id = client.begin("browser_click", json!({ "index": 1, "task": "Cancelled" }));
    project.site.await_request("POST /never");
    client.notify("notifications/cancelled", json!({ "requestId": id }));
    has(&client.snapshot(), "Wait");
    lacks(&project.read(".scout/actions.jsonl"), "/never");
}

#[test]
fn sixteen_sessions_work_at_once() {
    const SESSIONS: usize = 16;
    let everyone = Arc::new(Barrier::new(SESSIONS));
    let page = "<button onclick=\"post('/api/together').then(() => say('Done ' + location.search))\">Go</button>";
    let project = Project::on(Site::serve(&[("/", page)], move |request| {
        _ = (request.line == "POST /api/together").then(|| everyone.wait());
        None
    }));
    let mut client = project.mcp();
    let mut in_each = |tool: &str, input: fn(usize) -> Value| {
        let begin = |session: usize| {
            let mut input = input(session);
            input["session_id"] = json!(session.to_string());
            client.begin(tool, input)
        };
        (0..SESSIONS)
            .map(begin)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|id| client.result(id).to_string())
            .collect::<Vec<_>>()
    };
    in_each(
        "browser_open_tab",
        |session| json!({ "url": format!("/?session{session}") }),
    );
    let results = in_each(
        "browser_click",
        |_| json!({ "index": 1, "return_state": true, "wait_for_selector": "[role=status]:not(:empty)" }),
    );
    results
        .iter()
        .enumerate()
        .for_each(|(session, result)| has(result, &format!("Done ?session{session}")));
}

#[test]
fn a_noisy_page_makes_neither_the_server_nor_its_results_grow() {
    let project = Project::page(
        "<script>const long = 'x'.repeat(100_000)</script>
         <button onclick=\"for (let i = 0; i < 500; i++) console.error(i + long)\">Shout</button>",
    );
    let mut client = project.open();
    client.snapshot();
    let before = peak_memory(&client.child);
    assert!(client.click("Shout").len() < 20_000);
    assert!(peak_memory(&client.child) - before < 30 << 20);
}
