//! What may leave the browser, judged by what the server receives.

use crate::harness::*;

/// Each page requests `/api/seen/` and its own name just before it tries to delete.
#[test]
fn no_delete_leaves_an_agents_tab_from_anywhere() {
    let project = Project::app("safety/delete-sources");
    let mut client = project.open();
    for source in cases("safety/delete-sources") {
        client.data("browser_open_tab", json!({ "url": format!("/{source}") }));
        client.click("Go");
        project
            .site
            .await_request(&format!("GET /api/seen/{source}"));
    }
    // The tabs stay open through one more step, so that the last source has its turn too.
    client.go("/");
    assert_eq!(project.site.lines("DELETE"), NONE);
}

/// This shows that the pages of the tests around it would delete if nothing stopped them.
#[test]
fn writes_all_lets_a_delete_leave_from_anywhere() {
    let project = Project::app("safety/delete-sources").with(json!({ "writes": "all" }));
    let mut client = project.open();
    for source in cases("safety/delete-sources") {
        client.go(&format!("/{source}"));
        client.click("Go");
        project.site.await_request(&format!("DELETE /api/{source}"));
    }
    project.site.switch_to("safety/delete-on-close");
    client.go("/");
    client.go("/?again");
    project.site.await_request("DELETE /api/closing");
}

#[test]
fn no_delete_leaves_a_check_and_what_was_blocked_is_not_the_apps_fault() {
    let project = Project::app("safety/delete-sources");
    assert_eq!(placed_findings(&project.check_cases()), NONE);
    assert_eq!(project.site.lines("DELETE"), NONE);
    has(
        &project.read(".scout/run.json"),
        r#""api":["DELETE /api/page","GET /api/seen/page"],"held":["DELETE /api/page"],"safety":"destructive""#,
    );
}

#[test]
fn a_post_that_asks_for_a_delete_does_not_leave() {
    let project = Project::app("safety/delete-by-override");
    has(&project.open().click("Apply"), "blocked by Scout (delete)");
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn no_delete_leaves_a_page_that_is_closing() {
    let project = Project::app("safety/delete-on-close");
    let mut client = project.open();
    client.click("Go");
    client.go("/?again");
    client.data("browser_close_tab", json!({}));
    client.data("browser_open_tab", json!({}));
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("DELETE"), NONE);
}

/// A request that should not have been made names its page.
#[test]
fn destructive_controls_are_known_by_name_target_option_and_dialog() {
    let project = Project::app("safety/destructive");
    project.configure(json!({ "destructive": ["Archive"], "safe": ["Clear filters"] }));
    project.check_cases();
    assert_eq!(project.site.lines("POST"), ["POST /api/export"]);
    assert_eq!(project.site.lines("GET /api"), ["GET /api/filters"]);
}

#[test]
fn writes_all_walks_a_destructive_control_and_lets_its_request_leave() {
    let project = Project::app("safety/writes-all").with(json!({ "writes": "all" }));
    project.check(&[]);
    assert_eq!(project.site.lines("DELETE"), ["DELETE /api/row"]);
}

#[test]
fn writes_none_stops_posts_and_beacons() {
    let project = Project::app("safety/writes-none").with(json!({ "writes": "none" }));
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /api"), ["GET /api/tried"]);
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn block_stops_the_requests_that_match() {
    let project = Project::app("safety/block").with(json!({ "block": ["**/ads/**"] }));
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /api"), ["GET /api/tried"]);
}

#[test]
fn sealed_stops_requests_and_sockets_to_other_origins_from_pages_and_workers() {
    let project = Project::app("safety/sealed").with(json!({ "sealed": true }));
    assert_eq!(project.findings(), NONE);
    project.site.await_request("GET /api/page-tried");
    let mut client = project.open();
    client.click("Worker");
    project.site.await_request("GET /api/worker-tried");
    assert_eq!(project.site.lines("GET /api/far"), NONE);
    assert_eq!(project.site.lines("GET /socket"), NONE);
}

#[test]
fn a_check_stays_on_the_app() {
    let project = Project::app("safety/leaving");
    let result = project.check_cases();
    assert_eq!(placed_findings(&result), NONE);
    assert_eq!(
        result["screens"],
        json!(["/", "/by-popup", "/by-redirect", "/by-script"])
    );
    assert_eq!(result["summary"]["steps"], 3);
    assert_eq!(project.site.lines("GET /api/away"), NONE);
}

#[test]
fn an_agents_tab_stays_on_the_app() {
    let project = Project::blank();
    let mut client = project.open();
    for url in [
        format!("{}/api/away", project.site.other_origin()),
        format!("file://{}", project.write("private.txt", "private")),
        "javascript:1".into(),
    ] {
        client.refused("browser_navigate", json!({ "url": url }), "outside the app");
    }
    assert_eq!(project.site.lines("GET /api/away"), NONE);
}

#[test]
fn a_prefilled_form_is_submitted_only_as_it_loaded() {
    let project = Project::app("safety/prefilled-form");
    project.check(&[]);
    assert_eq!(
        project.site.bodies("POST"),
        ["name=Kim&city=Oslo&bio=&admin=on&plan=pro"]
    );
}
