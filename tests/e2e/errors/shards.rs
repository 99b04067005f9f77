//! Shards that cannot be run, and sets of them that cannot be merged.

use crate::harness::*;

#[test]
fn missing_and_mismatched_shards_are_refused() {
    let project = Project::app("common/two-screens");
    project.check(&["--update"]);
    let mut transcript = Transcript::of(&project);
    transcript.scout("check --shard 1/2 --mode record", 2);
    transcript.scout("check --update --max-steps 0", 2);

    project.shard("one", "1/2", &[]);
    project.shard("two", "2/2", &[]);
    project.shard("third", "2/3", &[]);
    project.shard("deeper", "2/2", &["--depth", "9"]);
    project.shard("blocked", "2/2", &["--block", "**/api/**"]);
    let mut shard = parse(&project.read("two/shard.json"));
    shard["partial"] = json!("it was interrupted");
    project.write("partial/shard.json", shard.to_string());
    shard["origin"]["version"] = json!("0.0.1");
    project.write("older/shard.json", shard.to_string());
    project.write("cut/shard.json", &project.read("two/shard.json")[..12]);

    project.check(&[]);
    let stored = project.read(".scout/run.json");
    for others in [
        "", "one two", "third", "deeper", "blocked", "partial", "older", "cut", ".",
    ] {
        transcript.scout(&format!("merge one {others}"), 2);
    }
    assert_eq!(project.read(".scout/run.json"), stored);
    has(
        &project.scout(&["merge", "one", "two"]).ok(),
        "Baseline: no change",
    );

    for config in [
        json!({ "ignoreConsole": ["noise"] }),
        json!({ "fillText": "other" }),
    ] {
        transcript.note(&format!("The config is now {config}"));
        project.configure(config);
        transcript.scout("merge one two", 2);
    }
    transcript.note("The baseline now has another title");
    let baseline = project.read("scout/graph.json");
    project.write("scout/graph.json", baseline.replace("Test", "Other"));
    transcript.scout("merge one two", 2);
    transcript.matches_snapshot("errors-shards");
}
