//! Commands and flags that make no sense.

use crate::harness::*;

fn assert_commands_are_refused(project: &Project, snapshot: &str, lines: &[&str]) {
    let mut transcript = Transcript::of(project);
    for line in lines {
        transcript.scout(line, 2);
    }
    transcript.matches_snapshot(snapshot);
}

#[test]
fn wrong_flags() {
    let lines = [
        "chek",
        "check --dept 1",
        "check --depth deep",
        "check --max-steps many",
        "check --mode offline",
        "check --fail-on info",
        "check --format xml",
        "check --now yesterday",
        "check --block [a",
        "check --url nowhere",
        "check --allow-origin localhost:1",
        "check --upload-root missing",
        "check --shard 0/2",
        "check --shard 3/2",
        "check --shard 1",
        "check --shard 1/257",
        "check --shard 1/2 --update",
        "merge",
        "diff run",
        "call",
        "call get_graph {",
        "completions dos",
    ];
    assert_commands_are_refused(&Project::blank(), "errors-flags", &lines);
}

#[test]
fn wrong_fixtures() {
    let lines = [
        "fixture tiff -o file",
        "fixture pdf",
        "fixture pdf -o file --size 1",
        "fixture pdf -o file --size 999999999",
        "fixture pdf -o missing/file",
    ];
    assert_commands_are_refused(&Project::blank(), "errors-fixtures", &lines);
}

#[test]
fn wrong_plugin_commands() {
    let project = Project::blank();
    project.write("taken/file", "");
    project.write("text.wasm", "not wasm");
    for folder in ["untested", "damaged", "empty"] {
        project.copy_in(
            "tests/frozen/1.0.0/no-filler.wasm",
            &format!("{folder}/rule.wasm"),
        );
    }
    project.write("damaged/tests/cases.json", "[{");
    project.write("empty/tests/cases.json", "[]");
    let mut transcript = Transcript::of(&project);
    for line in [
        "plugin new widget name",
        "plugin new rule Bad_Name",
        "plugin new rule taken",
        "plugin build taken",
        "plugin test taken",
        "plugin test missing.wasm",
        "plugin inspect missing.wasm",
        "plugin inspect text.wasm",
        "plugin test untested/rule.wasm",
        "plugin test damaged/rule.wasm",
        "plugin test empty/rule.wasm",
    ] {
        transcript.scout(line, 2);
    }
    transcript.matches_snapshot("errors-plugin-commands");
}
