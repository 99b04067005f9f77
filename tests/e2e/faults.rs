//! Things that go wrong around Scout.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

fn browser_of(scout: u32) -> Pid {
    let children = run(Command::new("pgrep").args(["-P", &scout.to_string()])).ok();
    Pid::from_raw(children.lines().next().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn ctrl_c_leaves_a_partial_report_and_the_baseline_alone() {
    let project =
        Project::pages(&[("/", "<a href=/next>Next</a><script>null.x</script>"), ("/next", "<a href=/never>Slow</a>")]);
    let child = project.command(&["check", "--update"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    project.site.await_request("GET /never");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), project.path("scout").exists()), (Some(2), false));
    for report in [String::from_utf8(output.stdout).unwrap(), project.read(".scout/report.md")] {
        has(&report, "This run is partial: it was interrupted");
        has(&report, "Uncaught TypeError");
    }
}

#[test]
fn a_page_that_hangs_is_a_finding_and_the_walk_goes_on() {
    let project = Project::page(
        "<button onclick='for (;;);'>Hang</button><button onclick=\"fetch('/api/after')\">After</button>",
    );
    assert_eq!(project.findings(), ["error script: The page stopped responding"]);
    assert_eq!(project.site.lines("GET /api/after").len(), 1);
}

#[test]
fn a_page_that_crashes_is_a_finding() {
    let project =
        Project::page("<button onclick='for (const all = []; ; ) all.push(new Array(1e6).fill(1.5))'>Eat</button>");
    project.configure(json!({ "browserArgs": ["--js-flags=--max-old-space-size=64"] }));
    assert_eq!(project.findings(), ["error script: The page crashed"]);
}

#[test]
fn a_browser_that_is_killed_is_started_again() {
    let project = Project::page("<button onclick=\"post('/never')\">Wait</button>");
    let mut client = project.open();
    let id = client.begin("browser_click", json!({ "index": 1 }));
    project.site.await_request("POST /never");
    kill_process(browser_of(client.child.id()), Signal::KILL).unwrap();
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
    client.refused("propose_edge", json!({ "from": "x".repeat(2 << 20), "element": "a" }), "past the limit of 1 MiB");
}
