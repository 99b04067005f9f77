//! The files that Scout 0.1.0 wrote. If one of these tests fails, users' files would break too.

use std::path::Path;

use scout_model::edition::Edition;
use scout_model::finding::{Finding, consolidate};
use scout_plan::journal::{Journal, JournalV1, retrace};
use scout_plan::map::{MapResult, MapSettings};
use scout_plan::run::Run;
use scout_plan::scope::Scope;
use scout_plan::shard::ShardScope;
use scout_plan::states::States;
use scout_plan::times::Times;
use serde_json::{Value, json};

use crate::look::{sightings, words};
use crate::stored::read_run;
use crate::walk::guest_and_staff;

/// The file without the version of its format.
fn released(file: &str) -> Value {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0.1.0");
    let bytes = std::fs::read(folder.join(file)).unwrap();
    let mut stored: Value = serde_json::from_slice(&bytes).unwrap();
    stored.as_object_mut().unwrap().remove("version");
    stored
}

fn merged_shards() -> MapResult {
    let journals = ["shard-1/shard.json", "shard-2/shard.json"].map(|file| {
        let journal: JournalV1 = serde_json::from_value(released(file)).unwrap();
        Journal::from(journal)
    });
    let settings = MapSettings {
        policy: scout_policy::Policy {
            edition: Edition::First,
            ..Default::default()
        },
        ..guest_and_staff()
    };
    retrace(&settings, &journals)
}

/// The run as JSON, without the fields of findings that 0.1.0 did not have.
fn as_released(run: &Run) -> Value {
    let mut stored = json!(run);
    for finding in stored["findings"].as_array_mut().unwrap() {
        let fields = finding.as_object_mut().unwrap();
        let released = ["oracle", "severity", "message", "at", "steps"];
        fields.retain(|name, _| released.contains(&name.as_str()));
    }
    stored
}

#[test]
fn the_baseline_is_read_whole() {
    let stored = released("scout/graph.json");
    let baseline = read_run(&stored);
    assert_eq!(json!(baseline.graph), stored);
    assert_eq!(baseline.graph.reachable().len(), 7);
}

#[test]
fn the_run_is_read_whole_and_equals_its_baseline() {
    let stored = released("run/run.json");
    let run = read_run(&stored);
    assert_eq!(as_released(&run), stored);
    assert_eq!(
        run.changes_since(&read_run(&released("scout/graph.json"))),
        []
    );
}

#[test]
fn findings_are_seen_where_the_release_showed_them() {
    let run = read_run(&released("run/run.json"));
    for (oracle, expected) in [
        ("rule", "/items/:id: borrow"),
        ("script", "/settings: /settings.button:print-labels@main"),
        ("a11y", "/settings: "),
        ("layout", "/settings: "),
    ] {
        let finding = run.findings.iter().find(|one| one.oracle == oracle);
        let expected = [format!("guest {expected}"), format!("staff {expected}")];
        assert_eq!(sightings(finding.unwrap()), expected);
    }
}

#[test]
fn every_state_has_its_path() {
    let states: States = serde_json::from_value(released("run/states.json")).unwrap();
    assert_eq!(states.count(), 49);
    for last in 0..states.count() {
        assert!(states.path(last).is_some(), "step {last}");
    }
    let path = states.path(48).unwrap();
    let screens = path.iter().map(|step| &step.page().screen);
    assert_eq!(words(screens), ["/", "/items", "/items [Export]", "/items"]);
}

#[test]
fn the_shards_merge_into_the_run() {
    let stored = released("run/run.json");
    let whole = read_run(&stored);
    let rule_names = whole.rules.iter().map(|rule| rule.name.as_str());
    let mut merged = merged_shards().conclude(Vec::new(), rule_names.collect());
    merged.findings = consolidate(std::mem::take(&mut merged.findings));
    for (merged, released) in merged.findings.iter_mut().zip(&whole.findings) {
        // The words for steps have changed. There is still one for each action.
        assert_eq!(merged.way.steps().len(), released.way.steps().len());
        merged.way = released.way.clone();
    }
    assert_eq!(as_released(&merged), stored);
    let seen = |findings: &[Finding]| findings.iter().map(sightings).collect::<Vec<_>>();
    assert_eq!(seen(&merged.findings), seen(&whole.findings));
}

#[test]
fn shards_divide_the_baseline_as_they_did() {
    let baseline = read_run(&released("scout/graph.json")).graph;
    for (shard, file) in [("1/2", "shard-1/shard.json"), ("2/2", "shard-2/shard.json")] {
        let scope = ShardScope::new(&baseline, shard.parse().unwrap(), &Times::default());
        let journal = released(file);
        let entries = journal["entries"].as_array().unwrap();
        for edge in &baseline.edges {
            let at = json!([edge.context, edge.from, edge.action]);
            let was_taken = entries.iter().any(|entry| entry["at"] == at);
            let actions = [edge.action.to_action().unwrap()];
            let walks = scope.walks(&edge.from, &edge.context, None, &actions);
            assert_eq!(walks, was_taken, "{shard}: {at}");
        }
    }
}
