//! Gating on new findings only: `scout accept`, `severity` and `--min-coverage`.

use crate::harness::*;

#[test]
fn an_accepted_finding_fails_nothing_until_it_shows_somewhere_new() {
    let project = Project::app("accept");
    let id = strings(&project.check(&[])["findings"], "id").concat();
    project
        .scout(&["accept", &id, "--reason", "Goes with the old editor"])
        .ok();
    has(
        &project.read("scout/known.json"),
        "\n      \"reason\": \"Goes with the old editor\",\n",
    );

    let result = parse(
        &project
            .scout(&["check", "--format", "json", "--fail-on", "warning"])
            .ok(),
    );
    assert_eq!(result["summary"]["errors"], 0);
    assert_eq!(result["findings"][0]["known"], true);
    assert_eq!(result["findings"][0]["id"], id);
    lacks(&project.read(".scout/junit.xml"), "<failure");
    assert_eq!(
        parse(&project.read(".scout/report.sarif"))["runs"][0]["results"],
        json!([])
    );

    project.site.replace("/", "worse.html");
    let result = parse(&project.scout(&["check", "--format", "json"]).exits(1));
    assert_eq!(
        result["findings"][0]["at"],
        json!(["/ → click /.button:new"])
    );
    assert_ne!(result["findings"][0]["id"], id);
    project.scout(&["accept", "--all"]).ok();
    has(&project.scout(&["check"]).ok(), "No new findings, 2 known");

    project.site.replace("/", "mended.html");
    let printed = project.scout(&["check"]).ok();
    has(
        &printed,
        "No longer shown: 2 known findings of scout/known.json",
    );
    has(&printed, &id);
}

#[test]
fn what_cannot_be_accepted_or_read_changes_nothing() {
    let project = Project::app("accept");
    project
        .scout(&["accept", "--all"])
        .could_not_run("there is no run");
    let id = strings(&project.check(&[])["findings"], "id").concat();
    project
        .scout(&["accept", &id, "00000000"])
        .could_not_run("no finding 00000000");
    assert!(!project.path("scout/known.json").exists());

    let conflict = "{\n<<<<<<< ours\n";
    project.write("scout/known.json", conflict);
    for command in [&["accept", "--all"][..], &["check"]] {
        project
            .scout(command)
            .could_not_run("known.json:2 has merge-conflict markers");
    }
    assert_eq!(project.read("scout/known.json"), conflict);
}

#[test]
fn the_config_sets_an_oracles_severity() {
    let project = Project::app("accept");
    project.configure(json!({ "severity": { "script": "warning" } }));
    has(&project.scout(&["check"]).ok(), "0 errors, 1 warning");
    project.configure(json!({ "severity": { "script": "off" } }));
    assert_eq!(project.findings(), NONE);
    project.configure(json!({ "severity": { "scrpt": "off" } }));
    project
        .scout(&["check"])
        .could_not_run("\"scrpt\", which is no oracle");
}

#[test]
fn too_little_coverage_fails_a_check() {
    let project = Project::app("settling/slow-list");
    let check = |least| project.scout(&["check", "--max-steps", "1", "--min-coverage", least]);
    has(&check("50").ok(), "Coverage: 1 of 2 controls walked (50%)");
    let ran = check("51");
    has(&ran.err, "below --min-coverage 51");
    ran.exits(1);
    check("101").exits(2);
}
