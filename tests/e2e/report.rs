//! The reports, and `report.html` looked at in the browser.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::harness::*;

#[test]
fn every_report_keeps_page_text_as_text() {
    let project = Project::app("report/markup");
    let message = "console.error: <b>`x`</b>  [31m]]> [a](b)";
    has(
        &project.scout(&["check"]).exits(1),
        &format!("error [script] {message}"),
    );
    has(
        &project.read(".scout/report.md"),
        &format!("`` {message} ``"),
    );
    has(&project.read(".scout/junit.xml"), "&lt;b&gt;");
    let sarif = parse(&project.read(".scout/report.sarif"));
    assert_eq!(
        strings(&sarif["runs"][0]["results"], "level"),
        ["error", "warning"]
    );
}

#[test]
fn a_warning_fails_a_check_only_when_asked_to() {
    let project = Project::app("oracles/dead-control/dead-button");
    project.scout(&["check"]).ok();
    project.scout(&["check", "--fail-on", "warning"]).exits(1);
}

/// The report of an app with something in every section, as an app of its own.
fn report_as_app() -> Project {
    let contexts =
        json!([{ "name": "guest" }, { "name": "staff", "setup": [{ "goto": "/orders" }] }]);
    let config = json!({ "contexts": contexts, "allowWrites": ["POST /status/:id"] });
    let project = Project::app("report/sections").with(config);
    project.write("app.intent.md", "- Orders are saved");
    project.check(&["--update"]);
    project.site.replace("/help", "help-changed.html");
    project.scout(&["check"]).exits(1);

    let report = Project::blank();
    let page = report.write("site/report.html", project.read(".scout/report.html"));
    report.site.switch_to(page);
    report
}

#[test]
fn scout_finds_nothing_wrong_with_its_own_report_and_it_asks_for_nothing() {
    let report = report_as_app();
    report.install_axe();
    let result = report.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["screens"], json!(["/", "/#/screen/:id"]));
    for line in report.site.lines("") {
        assert_eq!(line, "GET /");
    }

    report.configure(json!({
        "viewport": { "width": 390, "height": 800 },
        "contexts": [{ "name": "dark", "setup": [{ "click": "Dark theme" }] }],
        "depth": 0,
    }));
    assert_eq!(report.findings(), NONE);
}

#[track_caller]
fn assert_shows(client: &mut Client, selector: &str) {
    let input = json!({ "wait_for_selector": selector, "wait_timeout_ms": 0 });
    let snapshot = client.text("browser_snapshot", input);
    assert!(
        snapshot.contains("readiness: met"),
        "{selector} is not in:\n{snapshot}"
    );
}

#[test]
fn a_screen_is_chosen_by_keyboard_and_shows_its_faults() {
    let report = report_as_app();
    let mut client = report.open();
    client.press("/");
    // From the search, the map lies past the context, the filter and the three zoom buttons.
    for _ in 0..6 {
        client.press("Tab");
    }
    client.press("ArrowRight");
    client.press("Enter");
    assert_shows(
        &mut client,
        "#nodes [aria-current][title='/help'] [aria-label='1 warning']",
    );
    assert_shows(&mut client, ".picture .warning");

    client.press("ArrowDown");
    has(&client.press("Enter"), "POST /status/:id");
    for selector in [
        ".picture img[alt='Screenshot of /orders, with 3 faults outlined']",
        ".picture .error[style='left:10%;top:50%;width:20%;height:10%']",
        "body:not(:has([onerror]))",
        ".picture .error[title$='onerror=alert(1)><!--']",
        "#findings li:first-child .chip.error",
        "body:has(#changes .added):has(#intent .pending):has(#uncovered summary)",
    ] {
        assert_shows(&mut client, selector);
    }
}

#[test]
fn the_map_is_searched_narrowed_to_a_context_and_zoomed() {
    let report = report_as_app();
    let mut client = report.open();
    client.fill("Search screens", "ORD");
    assert_shows(
        &mut client,
        "#canvas:has(.passed[title='/']):has(.error[title='/orders']):not(:has([title='/help']))",
    );
    client.fill("\"Context\"", "staff");
    assert_shows(&mut client, "#nodes li:only-child [title='/orders']");
    has(&client.click("Zoom out"), "80%");
}

#[test]
fn graph_writes_the_page_from_the_baseline_and_opens_it() {
    let project = Project::blank();
    // The opener writes to a pipe, so reading that waits until the opener has run.
    run(Command::new("mkfifo").arg(project.path("opened"))).ok();
    let opener = project.write("opener", "#!/bin/sh\necho \"$1\" > opened");
    std::fs::set_permissions(&opener, Permissions::from_mode(0o755)).unwrap();
    let scout = |arguments: &[&str]| run(project.command(arguments).env("BROWSER", &opener)).ok();
    let folder = project.path("").canonicalize().unwrap();
    let page = format!("{}/.scout/report.html\n", folder.display());

    scout(&["check", "--update", "--open"]);
    assert_eq!(project.read("opened"), page);

    std::fs::remove_dir_all(project.path(".scout")).unwrap();
    assert_eq!(scout(&["graph", "--open"]), page);
    assert_eq!(project.read("opened"), page);
    has(
        &project.read(".scout/report.html"),
        r#""screens":[{"id":"/""#,
    );
}
