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

    viewer_of(&project)
}

#[test]
fn scout_finds_nothing_wrong_with_its_own_report_and_it_asks_for_nothing() {
    let report = report_as_app();
    report.install_axe();
    let result = report.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["screens"],
        json!(["/", "/#/finding", "/#/findings", "/#/screen"])
    );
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

fn go_to(client: &mut Client, address: &str) {
    client.text("browser_navigate", json!({ "url": format!("/#{address}") }));
}

#[test]
fn findings_lead_with_their_evidence_and_are_searched_narrowed_and_linked_to() {
    let report = report_as_app();
    let mut client = report.open();
    assert_shows(
        &mut client,
        "main > :first-of-type .finding[open]:first-child .error",
    );
    assert_shows(
        &mut client,
        ".finding[open]:has(.picture img):has(.command)",
    );
    assert_shows(&mut client, "body:not(:has([onerror]))");

    has(
        &client.fill("Search findings", "NETWORK 500"),
        "#/findings?q=NETWORK+500",
    );
    assert_shows(&mut client, "#finding-list > .finding:only-child");
    go_to(&mut client, "/findings?severity=warning");
    assert_shows(
        &mut client,
        "#finding-list:has(.warning):not(:has(summary > .error))",
    );

    let page = report.read("site/report.html");
    let (_, after) = page.split_once(r#""findings":[{"id":""#).unwrap();
    go_to(&mut client, &format!("/finding?id={}", &after[..8]));
    assert_shows(
        &mut client,
        &format!("[data-id='{}'][open] > summary:focus", &after[..8]),
    );
    go_to(&mut client, "/finding?id=0");

    assert_shows(&mut client, "#finding-list > p.faint:first-child");
}

#[test]
fn a_screen_is_named_by_its_id_chosen_by_keyboard_and_shows_its_faults() {
    let report = report_as_app();
    let mut client = report.open();
    client.fill("Search screens", "ORD");
    // From the search, the map lies past the context, the filter and the button that folds.
    for key in ["Tab", "Tab", "Tab", "Tab", "ArrowDown"] {
        client.press(key);
    }
    has(&client.press("Enter"), "#/screen?id=/orders&context=guest");
    for selector in [
        "#groups li:only-child [aria-current][title='/orders']",
        "#screen img[alt='Screenshot of /orders, with 3 controls outlined']",
        "#screen .picture .error[style='left:10%;top:50%;width:20%;height:10%']",
        "#screen .picture .error[title$='onerror=alert(1)><!--']",
    ] {
        assert_shows(&mut client, selector);
    }
    client.press("ArrowLeft");
    assert_shows(
        &mut client,
        ".group:not([open]) > summary:focus .cell.error",
    );
}

/// The data that a project's report page embeds.
fn page_data(project: &Project) -> Value {
    let page = project.read(".scout/report.html");
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    parse(rest.split_once("</script>").unwrap().0)
}

fn viewer_of(project: &Project) -> Project {
    let viewer = Project::blank();
    let page = viewer.write("site/report.html", project.read(".scout/report.html"));
    viewer.site.switch_to(page);
    viewer
}

#[test]
fn a_change_shows_before_and_after_with_what_it_cut_off() {
    let project = Project::app("baseline/changes");
    project.check(&["--update"]);
    project.site.replace("/", "changed.html");
    project.check(&[]);
    let changes = &page_data(&project)["changes"];
    assert_eq!(
        strings(changes, "before"),
        [r#"button "Save""#, r#"link "Old""#, "Leads to /a"]
    );
    assert_eq!(
        strings(changes, "after"),
        [r#"button "Keep""#, "Not there", "Leads to /b"]
    );
    assert_eq!(list(&changes[1]["findings"]).len(), 2);

    let viewer = viewer_of(&project);
    let mut client = viewer.open();
    assert_shows(
        &mut client,
        ".change:nth-child(2) a[href='#/screen?id=/old']",
    );
    assert_shows(&mut client, "#groups [title='/old'] .chip.gone");
}

#[test]
fn a_large_app_is_seen_at_a_glance_and_each_gap_has_its_remedy() {
    let project = Project::with_backend("blank", |request| {
        (request.line != "GET /").then(|| page("report/large.html"))
    });
    let letters =
        ('a'..='x').flat_map(|area| ('a'..='e').map(move |page| format!("/area-{area}/{page}")));
    project.configure(json!({ "seeds": letters.collect::<Vec<_>>(), "maxSteps": 1 }));
    project.check(&[]);
    let gaps = &page_data(&project)["gaps"];
    assert_eq!(strings(gaps, "remedy"), [r#"Raise "maxSteps"."#]);

    let viewer = viewer_of(&project);
    let mut client = viewer.open();
    assert_shows(
        &mut client,
        "#groups:not(:has([open])) > .group:nth-child(25):last-child",
    );

    client.click("Unfold all");
    assert_shows(&mut client, "#groups [title='/area-x/e']");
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
