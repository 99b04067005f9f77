//! The files that released versions wrote must keep working. See `tests/released/README.md`.

use crate::harness::*;

const RELEASE: &str = "tests/released/0.1.0";

/// The yardstick app's project, with the files that its owner would have committed.
fn committed() -> Project {
    let project = yardstick();
    copy_folder(&repository(RELEASE).join("scout"), &project.path("scout"));
    project
}

/// The same, with the last run too.
fn with_last_run() -> Project {
    let project = committed();
    copy_folder(&repository(RELEASE).join("run"), &project.path(".scout"));
    project
}

fn released(name: &str) -> String {
    std::fs::read_to_string(repository(RELEASE).join(name)).unwrap()
}

/// Where a control lies depends on the machine's fonts, so that it moved is left out.
fn findings_on_any_machine(result: &Value) -> Vec<String> {
    let is_move = |line: &str| line.starts_with("warning structure:") && line.ends_with(" moved");
    let mut all = findings(result);
    all.retain(|line| !is_move(line));
    all
}

fn released_findings() -> Vec<String> {
    findings(&parse(&released("result.json")))
}

fn describe_every_screen(project: &Project, source: &str, transcript: &mut Transcript) {
    let mut client = project.mcp();
    transcript.call(&mut client, "get_graph", json!({ "source": source }));
    let graph = client.data("get_graph", json!({ "source": source }));
    for id in strings(&graph["screens"], "id") {
        transcript.call(
            &mut client,
            "get_node",
            json!({ "id": id, "source": source }),
        );
    }
    transcript.call(&mut client, "get_uncovered", json!({ "source": source }));
    let input = json!({ "from": "/new", "to": "/items [Export]", "source": source });
    transcript.call(&mut client, "plan_path", input);
}

#[test]
fn the_baseline_opens_whole() {
    let project = committed();
    let mut transcript = Transcript::of(&project);
    describe_every_screen(&project, "baseline", &mut transcript);
    transcript.matches_snapshot("released-0.1.0-baseline");
}

#[test]
fn the_last_run_opens_whole() {
    let project = with_last_run();
    let mut transcript = Transcript::of(&project);
    describe_every_screen(&project, "run", &mut transcript);
    let mut client = project.mcp();
    transcript.call(&mut client, "get_failures", json!({}));
    transcript.call(&mut client, "get_intent", json!({}));
    transcript.matches_snapshot("released-0.1.0-run");
}

#[test]
fn the_baseline_and_the_last_run_hold_the_same_graph() {
    let differences = with_last_run().scout(&["diff", "baseline", "run"]).ok();
    assert_eq!(differences, "No change\n");
}

#[test]
fn the_report_page_is_drawn_from_the_last_run() {
    let project = with_last_run();
    project.scout(&["graph"]).ok();
    let page = project.read(".scout/report.html");
    let result = parse(&released("result.json"));
    for screen in list(&result["screens"]) {
        has(&page, &format!("\"id\":{screen}"));
    }
    for finding in list(&result["findings"]) {
        has(&page, &finding["message"].to_string());
    }
}

#[test]
fn drafts_are_tried_on_the_stored_states() {
    let project = with_last_run();
    let mut client = project.mcp();
    let mut transcript = Transcript::of(&project);
    for (code, outcome) in [
        ("always(() => state.read('credit') !== -1)", "violated"),
        ("always(() => !state.element('audit').visible)", "violated"),
        (
            "always(() => !state.node.is('/items [Export]'))",
            "violated",
        ),
        ("always(() => !state.url.endsWith('/items/1'))", "violated"),
        (
            "always(() => state.element('save').name !== 'Save item')",
            "violated",
        ),
        (
            "always(() => state.context.is('guest') || state.context.is('staff'))",
            "holds",
        ),
        (
            "always(when(() => state.node.is('/admin')).then(() => false))",
            "never-triggered",
        ),
    ] {
        let reply = client.data("propose_rule", json!({ "name": "draft", "code": code }));
        let trial = &reply["proposal"]["trial"];
        assert_eq!(trial["outcome"], outcome, "{code}");
        transcript.add(code, &format!("{trial:#}"));
    }
    transcript.matches_snapshot("released-0.1.0-states");
}

#[test]
fn the_proposals_open_whole() {
    let project = committed();
    let mut client = project.mcp();
    let mut transcript = Transcript::of(&project);
    for status in ["proposed", "verified", "refuted"] {
        transcript.call(&mut client, "list_proposals", json!({ "status": status }));
    }
    transcript.matches_snapshot("released-0.1.0-proposals");
}

#[test]
fn a_new_proposal_leaves_the_old_ones_byte_for_byte() {
    let project = committed();
    project.call(
        "propose_edge",
        json!({ "from": "/", "element": "Newcomer" }),
    );
    let old = released("scout/proposals.json");
    let new = project.read("scout/proposals.json");
    has(&new, "Newcomer");

    // The new file is the old one with one stretch of bytes put in.
    let pairs = old.bytes().zip(new.bytes());
    let shared_start = pairs.take_while(|(old, new)| old == new).count();
    let old_end = &old.as_bytes()[shared_start..];
    assert!(new.as_bytes()[shared_start..].ends_with(old_end), "{new}");
}

#[test]
fn a_stored_proposal_is_found_again_by_its_content() {
    let project = committed();
    project.call(
        "propose_edge",
        json!({ "from": "/settings", "element": "Print labels" }),
    );
    let listed = project.call("list_proposals", json!({}));
    let stored = parse(&released("scout/proposals.json"));
    assert_eq!(
        strings(&listed["proposals"], "id"),
        strings(&stored["proposals"], "id")
    );
}

#[test]
fn the_baseline_passes_on_the_unchanged_app() {
    let project = committed();
    assert_eq!(
        findings_on_any_machine(&project.check(&[])),
        released_findings()
    );
    let differences = project.scout(&["diff", "baseline", "run"]).ok();
    assert_eq!(differences, "No change\n");
}

#[test]
fn the_recording_replays_without_the_backend() {
    let project = committed();
    let result = project.check(&["--mode", "replay"]);
    assert_eq!(project.site.lines("GET /api"), NONE);
    assert_eq!(project.site.lines("POST"), NONE);
    assert_eq!(project.site.lines("DELETE"), NONE);

    // Only the recorded answer to the form's POST names the code that leads to this screen.
    assert!(
        list(&result["screens"]).contains(&json!("/new#/saved-K7")),
        "{result}"
    );

    // A replay also walks the destructive button, which the recording run had to leave alone.
    let mut found = findings_on_any_machine(&result);
    let unrecorded = "warning network: DELETE /api/items is not in the recording";
    has(&found.join("\n"), unrecorded);
    found.retain(|finding| finding != unrecorded);
    assert_eq!(found, released_findings());
}

#[test]
fn the_shards_merge_into_the_released_run() {
    let project = committed();
    for folder in ["shard-1", "shard-2"] {
        let file = format!("{folder}/shard.json");
        let mut shard = parse(&released(&file));
        // A merge takes only the shards of its own version, so that field is brought up to date.
        shard["origin"]["version"] = json!(env!("CARGO_PKG_VERSION"));
        project.write(&file, shard.to_string());
    }
    let merged = project.scout(&["merge", "shard-1", "shard-2", "--format", "json"]);
    assert_keeps(&merged.result(), &parse(&released("result.json")));

    let mut run = parse(&project.read(".scout/run.json"));
    // Oracles that came later are among the rules too.
    let rules = run["rules"].as_array_mut().unwrap();
    let later = ["content", "error-handling", "flow", "link", "persistence"];
    rules.retain(|rule| !later.contains(&rule["name"].as_str().unwrap()));
    assert_keeps(&run, &parse(&released("run/run.json")));
}

#[test]
fn the_files_of_the_second_edition_keep_working() {
    let release = repository("tests/released/second-edition");
    let project = yardstick();
    copy_folder(&release, &project.path(""));
    let result = parse(&project.read("result.json"));

    let merged = project.scout(&["merge", "shard-1", "shard-2", "--format", "json"]);
    assert_eq!(findings(&merged.result()), findings(&result));
    assert_eq!(
        project.scout(&["diff", "baseline", "run/run.json"]).ok(),
        "No change\n"
    );
    let stored = parse(&project.read("scout/proposals.json"));
    let listed = project.call("list_proposals", json!({}));
    assert_eq!(
        list(&listed["proposals"]).len(),
        list(&stored["proposals"]).len()
    );

    assert_eq!(
        findings_on_any_machine(&project.check(&[])),
        findings(&result)
    );
    assert_eq!(
        project.scout(&["diff", "baseline", "run"]).ok(),
        "No change\n"
    );
    let replayed = project.check(&["--mode", "replay"]);
    assert!(
        list(&replayed["screens"]).contains(&json!("/new#/saved-K7")),
        "{replayed}"
    );
}

/// An object may have gained keys. All else is as the release had it.
#[track_caller]
fn assert_keeps(now: &Value, released: &Value) {
    match (now, released) {
        (Value::Object(_), Value::Object(fields)) => {
            // The words for steps are for people, and have changed. There is still one for each action.
            if let Some(Value::Array(steps)) = fields.get("steps") {
                assert_eq!(list(&now["steps"]).len(), steps.len());
            }
            for (key, value) in fields
                .iter()
                .filter(|(key, value)| *key != "steps" || !value.is_array())
            {
                assert_keeps(&now[key], value);
            }
        }
        (Value::Array(now), Value::Array(items)) if now.len() == items.len() => {
            for (now, item) in now.iter().zip(items) {
                assert_keeps(now, item);
            }
        }
        _ => assert_eq!(now, released),
    }
}

#[test]
#[ignore = "adds the files of a new release; tests/released/README.md says when to run it"]
fn write_the_files_of_this_version() {
    let project = yardstick();
    let name = std::env::var("RELEASE").expect("RELEASE names the new folder");
    let folder = repository("tests/released").join(name);
    assert!(!folder.exists(), "released files are never rewritten");

    project.check(&["--mode", "record"]);
    project.check(&["--update"]);
    project.shard("shard-1", "1/2", &[]);
    project.shard("shard-2", "2/2", &[]);
    project.write("result.json", format!("{:#}\n", project.check(&[])));
    make_proposals(&mut project.mcp());

    for (from, to) in [
        ("scout/graph.json", "scout/graph.json"),
        ("scout/proposals.json", "scout/proposals.json"),
        ("scout/recordings/api.json", "scout/recordings/api.json"),
        ("shard-1/shard.json", "shard-1/shard.json"),
        ("shard-2/shard.json", "shard-2/shard.json"),
        (".scout/run.json", "run/run.json"),
        (".scout/states.json", "run/states.json"),
        ("result.json", "result.json"),
    ] {
        let copy = folder.join(to);
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::write(copy, project.read(from)).unwrap();
    }
    // It is written only if the screens took unequal times.
    let times = "scout/times.json";
    if project.path(times).exists() {
        std::fs::write(folder.join(times), project.read(times)).unwrap();
    }
}

/// Leaves edges in each status, and rules with each outcome of a trial.
fn make_proposals(client: &mut Client) {
    client.data(
        "propose_edge",
        json!({ "from": "/settings", "element": "Print labels" }),
    );
    for (element, to, status) in [
        ("Export", "/items [Export]", "verified"),
        ("Settings", "/profile", "refuted"),
        ("Import", "/import", "refuted"),
        ("Delete all", "/items", "proposed"),
    ] {
        let guess =
            json!({ "from": "/items", "element": element, "expectTo": to, "note": "Zoë’s" });
        let id = client.data("propose_edge", guess)["proposal"]["id"].take();
        let verdict = client.data("verify_proposal", json!({ "id": id }));
        assert_eq!(verdict["proposal"]["status"], status);
    }
    for (name, code) in [
        ("holds", "always(() => state.url.startsWith('http'))"),
        ("violated", "always(() => !state.node.is('/settings'))"),
        ("idle", "always(when(() => false).then(() => false))"),
        ("invalid", "always(() => 1 +)"),
    ] {
        let line = "A new item shows in the list.";
        client.data(
            "propose_rule",
            json!({ "name": name, "code": code, "intentLine": line }),
        );
    }
}
