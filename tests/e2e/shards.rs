//! `check --shard` and `merge`.

use crate::harness::*;

fn with_baseline() -> Project {
    let project = Project::app("shards").with_files("shards/project");
    project.configure(json!({ "allowWrites": ["POST /status/:id"] }));
    project.check(&["--update"]);
    project
}

fn steps(result: &Value) -> u64 {
    result["summary"]["steps"].as_u64().unwrap()
}

/// Runs three shards, whose merge must equal `whole`, the last run. Gives the shards' results.
fn assert_shards_merge_into(project: &Project, whole: &Value) -> [Value; 3] {
    let stored = project.read(".scout/run.json");
    let shards = [
        project.shard("one", "1/3", &[]),
        project.shard("two", "2/3", &[]),
        project.shard("three", "3/3", &[]),
    ];
    project.site.forget();
    let merged = project.scout(&["merge", "three", "one", "two", "--format", "json"]);
    assert_eq!(&parse(&merged.exits(1)), whole);
    assert_eq!(project.read(".scout/run.json"), stored);
    assert_eq!(project.site.lines(""), NONE);
    for finding in list(&whole["findings"]) {
        let picture = finding["evidence"]["screenshot"].as_str();
        assert!(
            picture.is_none_or(|file| project.path(file).exists()),
            "{finding}"
        );
    }
    let pictures = files_under(&project.path(".scout/screenshots"));
    assert_eq!(pictures.len(), list(&whole["screens"]).len());
    shards
}

#[test]
fn merged_shards_give_the_bytes_of_one_run() {
    let project = with_baseline();
    let whole = project.scout(&["check", "--format", "json"]).result();
    assert_eq!(
        strings(&whole["findings"], "oracle"),
        ["network", "rule", "script", "dead-control", "double-submit"]
    );
    for shard in assert_shards_merge_into(&project, &whole) {
        assert!(steps(&shard) < steps(&whole), "{shard}");
    }
}

#[test]
fn merged_shards_give_the_bytes_of_one_run_after_the_app_has_changed() {
    let project = with_baseline();
    // One screen goes, one comes, and another is now reached from a different shard's screen.
    project.site.replace("/", "changed/index.html");
    project.site.replace("/a", "changed/a.html");
    let whole = project.scout(&["check", "--format", "json"]).result();
    for part in [
        "The screen /c is gone",
        "The screen /new is new",
        "reading 'y'",
    ] {
        has(&findings(&whole).join("\n"), part);
    }
    assert_shards_merge_into(&project, &whole);
}

#[test]
fn a_share_that_makes_no_sense_is_refused_where_a_good_one_runs() {
    let project = Project::app("common/two-screens");
    project.check(&["--update"]);
    project.scout(&["check", "--shard", "1/2"]).ok();
    project.site.forget();
    for share in ["0/2", "3/2", "1", "1/0", "1/257", "a/b"] {
        let ran = project.scout(&["check", "--shard", share]);
        has(
            &ran.err,
            &format!("invalid value '{share}' for '--shard <I/N>'"),
        );
        ran.exits(2);
    }
    let ran = project.scout(&["check", "--shard", "1/2", "--update"]);
    has(&ran.err, "cannot be used with '--update'");
    ran.exits(2);
    assert_eq!(project.site.lines(""), NONE);
}
