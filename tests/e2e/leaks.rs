//! What must not get out of a run, or be left behind by one.

use std::fs::File;
use std::net::{TcpListener, TcpStream};

use crate::harness::process::Watched;
use crate::harness::*;

/// Every secret in these tests starts so.
const PLANTED: &str = "planted";

#[track_caller]
fn assert_no_secret_in_files(project: &Project) {
    for file in files_under(&project.path("")) {
        if !file.ends_with("scout.config.json") {
            let bytes = std::fs::read(&file).unwrap();
            let has_secret = String::from_utf8_lossy(&bytes).contains(PLANTED);
            assert!(!has_secret, "{}", file.display());
        }
    }
}

fn with_password(url: &str, password: &str) -> String {
    url.replacen("//", &format!("//stage:{password}@"), 1)
}

#[test]
fn credentials_inside_storage_and_cookies_reach_no_output() {
    let steps = json!([{ "goto": "/login" }, { "click": "Enter" }]);
    let auth = json!({ "steps": steps, "waitFor": "Home" });
    let project = Project::app("leaks/stored").with(json!({ "auth": auth }));
    let result = project.check(&["--update"]).to_string();
    has(&result, "Refused annabel.lee@example.com REDACTED");
    lacks(&result, PLANTED);
    assert_no_secret_in_files(&project);
}

#[test]
fn passwords_in_urls_reach_no_output() {
    for password in ["${TEST_PASSWORD}", PLANTED] {
        let project = Project::app("leaks/urls");
        let seed = format!("{}/about", project.site.other_origin());
        project.configure(json!({
            "url": with_password(&project.site.origin, password),
            "origins": [with_password(project.site.other_origin(), password)],
            "seeds": [with_password(&seed, password)],
        }));
        let edge = json!({ "from": "/", "element": "Load" }).to_string();
        for (arguments, expected) in [
            (vec!["doctor"], "stage:REDACTED@"),
            (vec!["init"], "stage:REDACTED@"),
            (vec!["check", "--update", "-vv"], "shop:REDACTED@cache"),
            (
                vec!["call", "run_edge", edge.as_str()],
                "shop:REDACTED@cache",
            ),
        ] {
            let ran = project.scout(&arguments);
            let said = ran.out + &ran.err;
            has(&said, expected);
            lacks(&said, PLANTED);
        }
        lacks(&project.open().snapshot(), PLANTED);
        assert_no_secret_in_files(&project);
    }
}

#[test]
fn an_error_names_a_url_without_its_password() {
    let closed = ClosedPort::reserve();
    let down = with_password(&closed.origin, PLANTED);
    let hosted = format!("{down}/?token={PLANTED}");
    let failing = json!({ "command": "exit 3", "url": down });
    for (config, flags, cause) in [
        (json!({ "url": down }), vec![], "does not answer"),
        (json!({ "webServer": failing }), vec![], "ended"),
        (
            json!({ "url": with_password(&closed.origin, "x/planted") }),
            vec![],
            "is not a URL",
        ),
        (
            json!({}),
            vec!["--cdp", hosted.as_str()],
            "cannot reach the browser",
        ),
    ] {
        let project = Project::blank().with(config);
        let ran = project.scout(&[vec!["check"], flags].concat());
        lacks(&ran.could_not_run(cause), PLANTED);
    }
}

#[track_caller]
fn assert_nothing_is_prefetched(project: Project) {
    // A list of the user's must not take the place of Scout's own.
    let arguments = ["--enable-features=Unknown", "--disable-features=Unheard"];
    let project = project.with(json!({ "block": ["/paid/**"], "browserArgs": arguments }));
    let result = project.check(&[]);
    assert_eq!(project.site.lines("GET /paid"), NONE);
    assert_eq!(project.site.lines("GET /logout"), NONE);
    assert_eq!(result["screens"], json!(["/", "/about"]));
    assert_eq!(findings(&result), NONE);
}

#[test]
fn speculation_rules_in_a_page_fetch_nothing() {
    assert_nothing_is_prefetched(Project::app("leaks/speculation/inline.html"));
}

#[test]
fn speculation_rules_from_a_header_fetch_nothing() {
    let backend = |request: &Received| match request.line.as_str() {
        "GET /" => {
            let mut response = page("leaks/speculation/header.html");
            let address = "\"/rules\"".parse().unwrap();
            response.headers_mut().insert("speculation-rules", address);
            Some(response)
        }
        "GET /rules" => {
            let rules = json!({ "prefetch": [{ "urls": ["/paid/report", "/logout"] }] });
            let kind = ("content-type", "application/speculationrules+json");
            Some(answer(200, &[kind], &rules.to_string()))
        }
        _ => None,
    };
    assert_nothing_is_prefetched(Project::with_backend("leaks/speculation", backend));
}

#[test]
fn a_prefetch_link_fetches_nothing() {
    assert_nothing_is_prefetched(Project::app("leaks/speculation/link.html"));
}

#[test]
fn a_killed_check_leaves_no_web_server() {
    let free = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let server = repository("examples/shop/server.mjs");
    // The shell does not end when it is asked to.
    let command = format!(
        "trap '' TERM; node {} {} & sleep 600",
        server.display(),
        free.port()
    );
    let project = Project::blank().with(json!({
        "seeds": ["/never"],
        "webServer": { "command": command, "url": format!("http://{free}") },
    }));
    let mut scout = project.spawn(&["check"]);
    project.site.await_request("GET /never");
    assert!(TcpStream::connect(free).is_ok());
    let started = Watched::browser_of(&scout);
    scout.kill().unwrap();
    scout.wait().unwrap();
    started.await_exit();
    assert!(TcpStream::connect(free).is_err());
}

#[test]
fn a_write_clears_the_drafts_of_dead_processes_only() {
    let project = Project::blank();
    // No system hands out so high a process ID.
    let unknown = i32::MAX;
    let abandoned = format!("scout/rules.d.ts.{unknown}.ThreadId(1).tmp");
    let in_other_container = format!("scout/rules.d.ts.{unknown}.ThreadId(2).tmp");
    let live = format!("scout/rules.d.ts.{}.ThreadId(1).tmp", std::process::id());
    let no_draft = format!("scout/rules.d.ts.{unknown}.tmp");
    for name in [&abandoned, &in_other_container, &live, &no_draft] {
        project.write(name, "half");
    }
    let held = File::open(project.path(&in_other_container)).unwrap();
    held.lock().unwrap();
    project.write("scout/rules.d.ts", "old");

    project.scout(&["init"]).ok();
    has(&project.read("scout/rules.d.ts"), "declare module");
    let mut left = files_under(&project.path("scout"));
    left.sort();
    let kept = [
        "scout/config.schema.json",
        "scout/rules.d.ts",
        in_other_container.as_str(),
        live.as_str(),
        no_draft.as_str(),
    ];
    let mut kept = kept.map(|name| project.path(name));
    kept.sort();
    assert_eq!(left, kept);
}

#[test]
fn only_tools_that_cannot_act_on_the_app_claim_to_be_harmless() {
    let looking = [
        "browser_list_tabs",
        "browser_snapshot",
        "browser_screenshot",
        "browser_network",
        "browser_console",
    ];
    let about_stored_files = ["get_", "list_", "plan_", "propose_", "export_", "save_"];
    for tool in list(&Project::blank().mcp().tools()) {
        let name = tool["name"].as_str().unwrap();
        let is_harmless = looking.contains(&name)
            || about_stored_files
                .iter()
                .any(|start| name.starts_with(start));
        let hints = &tool["annotations"];
        if is_harmless {
            assert_eq!(hints["destructiveHint"], false, "{name}");
        } else {
            let acting = json!({
                "readOnlyHint": false,
                "destructiveHint": true,
                "idempotentHint": false,
                "openWorldHint": true,
            });
            assert_eq!(*hints, acting, "{name}");
        }
    }
}
