//! Stored files that are missing, or that Scout cannot understand.

use crate::harness::*;

const UNREADABLE: [&[u8]; 4] = [
    b"{\"version\": 1, \"prop",
    b"{\n<<<<<<< HEAD\n}",
    b"{\"version\": 9}",
    b"caf\xe9",
];

#[test]
fn missing_files() {
    let project = Project::blank();
    let mut transcript = Transcript::of(&project);
    transcript.scout("graph", 2);
    transcript.scout("diff run run", 2);
    transcript.scout("diff baseline baseline", 2);
    transcript.scout("diff missing.json missing.json", 2);
    transcript.scout("check --mode replay", 2);
    transcript.scout("check --shard 1/2", 2);
    transcript.scout("call get_graph", 1);
    transcript.scout(r#"call get_graph {"source":"baseline"}"#, 1);
    transcript.scout(r#"call run_edge {"from":"/","element":"Go"}"#, 1);
    transcript.matches_snapshot("errors-missing-files");
}

/// Runs the command with each unreadable content in the file, which it must leave alone.
fn assert_named_and_kept(file: &str, line: &str, code: i32, snapshot: &str) {
    let project = Project::blank();
    let mut transcript = Transcript::of(&project);
    for content in UNREADABLE {
        project.write(file, content);
        transcript.note(&format!("{:?}", String::from_utf8_lossy(content)));
        transcript.scout(line, code);
        assert_eq!(std::fs::read(project.path(file)).unwrap(), content);
    }
    transcript.matches_snapshot(snapshot);
}

#[test]
fn an_unreadable_baseline_is_named_and_left_alone() {
    assert_named_and_kept(
        "scout/graph.json",
        "check --update",
        2,
        "errors-stored-baseline",
    );
}

#[test]
fn unreadable_proposals_are_named_and_left_alone() {
    let line = r#"call propose_edge {"from":"/","element":"a"}"#;
    assert_named_and_kept("scout/proposals.json", line, 1, "errors-stored-proposals");
}

#[test]
fn an_unreadable_recording_is_named_and_left_alone() {
    let file = "scout/recordings/api.json";
    assert_named_and_kept(file, "check --mode replay", 2, "errors-stored-recording");
}

#[test]
fn an_unreadable_run_is_named_and_left_alone() {
    assert_named_and_kept(".scout/run.json", "call get_graph", 1, "errors-stored-run");
}

#[test]
fn an_unreadable_shard_is_named_and_left_alone() {
    assert_named_and_kept("one/shard.json", "merge one", 2, "errors-stored-shard");
}
