//! Faults of the first release, which must not come back.

use crate::harness::*;

#[test]
fn merged_shards_give_the_bytes_of_one_run_on_an_app_with_disclosures() {
    let project = Project::app("shards/disclosures");
    project.check(&["--update"]);
    project.scout(&["check"]).exits(1);
    let whole = project.read(".scout/run.json");
    project.shard("one", "1/2", &[]);
    project.shard("two", "2/2", &[]);
    project.scout(&["merge", "one", "two"]).exits(1);
    assert_eq!(project.read(".scout/run.json"), whole);
}

#[test]
fn a_cancelled_click_does_not_leave_dialogs_being_accepted() {
    let project = Project::app("agent/cancelled-accept");
    let mut client = project.open();
    let enter = json!({ "index": client.find("Command"), "text": "x", "submit": true });
    let sync = json!({ "index": client.find("Sync"), "dialog": "accept" });

    let click = client.begin("browser_click", sync);
    project.site.await_request("POST /never");
    client.cancel(click);
    let reply = client.text("browser_fill", enter);
    assert_eq!(project.site.lines("POST /api"), NONE);
    has(&reply, "Declined");
}

#[test]
fn filling_a_form_never_picks_a_destructive_option() {
    let project = Project::app("safety/destructive-option");
    project.check(&[]);
    let bodies = project.site.bodies("POST /api/bulk");
    lacks(&bodies.join("\n"), "delete_selected");
    assert_ne!(bodies, NONE, "the form is still submitted");
}

#[test]
fn the_enabled_twin_of_a_disabled_first_row_is_the_one_clicked() {
    let project = Project::app("map/disabled-first-row");
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /api"), ["GET /api/up?beta"]);
}

#[test]
fn a_config_may_have_comments_and_trailing_commas() {
    let project = Project::app("common/two-screens");
    let url = &project.site.origin;
    let lines = [
        "// Local settings",
        "{",
        &format!(r#"  "url": "{url}", // The slashes in the URL begin no comment."#),
        r#"  /* No link leads here. */ "seeds": ["/api/unlinked",],"#,
        "}",
    ];
    project.write("scout.config.json", lines.join("\n"));
    assert_eq!(
        project.check(&[])["screens"],
        json!(["/", "/api/unlinked", "/next"])
    );
}
