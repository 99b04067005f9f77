//! Snapshots of what Scout prints and writes when all goes well.

use crate::harness::*;

#[test]
fn every_help_page() {
    let mut pages = String::new();
    for Help { command, text } in Project::blank().help_of_every_command("--help") {
        pages += &format!("$ {command} --help\n{text}\n");
    }
    snapshot("help", &pages);
}

#[test]
fn the_handshake_and_the_tool_list() {
    let project = Project::blank();
    let mut client = Client::without_handshake(project.command(&["mcp"]));
    let mut server = client.handshake();
    assert_eq!(
        server["serverInfo"]["version"].take(),
        env!("CARGO_PKG_VERSION")
    );
    snapshot("mcp-handshake", &format!("{server:#}"));
    snapshot("mcp-tools", &format!("{:#}", client.tools()));
}

#[test]
fn setting_up_a_project() {
    let project = Project::blank();
    project.remove("scout.config.json");
    let mut transcript = Transcript::of(&project);
    transcript.scout(&format!("init --skill --url {}", project.site.origin), 0);
    for file in [
        "scout.config.json",
        "scout/rules.d.ts",
        ".claude/skills/scout/SKILL.md",
    ] {
        transcript.add(file, &project.read(file));
    }
    transcript.scout("init", 0);
    transcript.scout("doctor", 0);
    transcript.scout("check", 0);
    transcript.scout("check --update", 0);
    transcript.scout("graph", 0);
    transcript.matches_snapshot("setup");
}

#[test]
fn fixtures_and_plugins_are_listed() {
    let project = Project::blank();
    project.copy_in("tests/frozen/1.0.0/count-words.wasm", "count-words.wasm");
    let mut transcript = Transcript::of(&project);
    transcript.scout("plugin list", 0);
    // The hash of a built-in plugin depends on the compiler.
    transcript.mask(r"\b[0-9a-f]{12}\b", "HASH");
    transcript.scout("plugin inspect count-words.wasm", 0);
    transcript.scout("fixture", 0);
    transcript.scout("fixture csv -o table.csv --seed 7", 0);
    transcript.add("table.csv", &project.read("table.csv"));
    transcript.matches_snapshot("listings");
}

/// Runs a check that fails, and compares each of its reports with a snapshot of its own.
fn assert_reports(project: &Project, name: &str) {
    let mut terminal = Transcript::of(project);
    terminal.scout("check", 1);
    terminal.matches_snapshot(&format!("{name}-terminal"));

    for (file, format) in [
        ("report.md", "markdown"),
        ("junit.xml", "junit"),
        ("report.sarif", "sarif"),
    ] {
        let mut report = project.read(&format!(".scout/{file}"));
        if let Ok(json) = serde_json::from_str::<Value>(&report) {
            report = format!("{json:#}");
        }
        let mut transcript = Transcript::of(project);
        transcript.add(file, &report.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
        transcript.matches_snapshot(&format!("{name}-{format}"));
    }

    let mut json = Transcript::of(project);
    json.add(
        "$ scout check --format json",
        &format!("{:#}", project.check(&[])),
    );
    json.matches_snapshot(&format!("{name}-json"));
}

#[test]
fn the_reports_of_a_check_with_findings() {
    assert_reports(&yardstick(), "findings");
}

#[test]
fn the_reports_of_a_check_with_changes_since_the_baseline() {
    let project = Project::app("baseline/changes");
    project.check(&["--update"]);
    project.site.replace("/", "changed.html");
    assert_reports(&project, "changes");

    let mut transcript = Transcript::of(&project);
    transcript.scout("diff baseline run", 1);
    let changes = project.scout(&["diff", "baseline", "run", "--format", "json"]);
    let changes = format!("{:#}", parse(&changes.exits(1)));
    transcript.add("$ scout diff baseline run --format json", &changes);
    transcript.matches_snapshot("changes-diff");
}

#[test]
fn short_runs_shards_and_recordings_say_what_they_are() {
    let project = Project::app("baseline/changes");
    let mut transcript = Transcript::of(&project);
    transcript.scout("check --max-steps 1", 0);
    transcript.scout("check --depth 0", 0);
    transcript.scout("check --mode record --update", 0);
    transcript.scout("check --mode replay", 0);
    transcript.scout("check --shard 1/1", 0);
    transcript.scout("merge .", 0);
    transcript.matches_snapshot("check-variants");
}

/// Calls a tool on the control whose line in the page's snapshot has this text.
#[track_caller]
fn act(
    transcript: &mut Transcript,
    client: &mut Client,
    tool: &str,
    control: &str,
    mut input: Value,
) {
    input["index"] = json!(client.find(control));
    transcript.call(client, tool, input);
}

#[test]
fn an_agent_browses() {
    let project = yardstick();
    let client = &mut project.mcp();
    let mut log = Transcript::of(&project);
    log.call(
        client,
        "browser_open_tab",
        json!({ "task": "Looking around" }),
    );
    log.call(client, "browser_snapshot", json!({}));
    act(
        &mut log,
        client,
        "browser_click",
        "Opening hours",
        json!({}),
    );
    act(&mut log, client, "browser_click", "Show today", json!({}));
    act(&mut log, client, "browser_click", "Mark as read", json!({}));
    act(
        &mut log,
        client,
        "browser_fill",
        "Search",
        json!({ "text": "bo" }),
    );
    log.call(client, "browser_press_key", json!({ "key": "Enter" }));
    act(
        &mut log,
        client,
        "browser_click",
        "\"Items\"",
        json!({ "return_state": true }),
    );
    log.call(
        client,
        "browser_snapshot",
        json!({ "offset": 2, "limit": 3 }),
    );
    act(
        &mut log,
        client,
        "browser_fill",
        "Order",
        json!({ "text": "By count" }),
    );
    act(&mut log, client, "browser_click", "Delete all", json!({}));
    act(
        &mut log,
        client,
        "browser_click",
        "Export",
        json!({ "return_state": true }),
    );
    act(&mut log, client, "browser_click", "Prepare file", json!({}));
    log.call(client, "browser_press_key", json!({ "key": "Escape" }));
    act(
        &mut log,
        client,
        "browser_click",
        "Bolts",
        json!({ "return_state": true }),
    );
    act(&mut log, client, "browser_click", "Borrow", json!({}));
    act(&mut log, client, "browser_click", "Maker", json!({}));
    log.call(
        client,
        "browser_navigate",
        json!({ "url": "/new", "return_state": true }),
    );
    act(&mut log, client, "browser_click", "Save item", json!({}));
    act(
        &mut log,
        client,
        "browser_fill",
        "\"Count\"",
        json!({ "text": "12" }),
    );
    act(
        &mut log,
        client,
        "browser_click",
        "Counted twice",
        json!({}),
    );
    log.call(client, "browser_navigate", json!({ "history": "back" }));
    log.call(client, "browser_open_tab", json!({ "url": "/settings" }));
    act(&mut log, client, "browser_click", "Print labels", json!({}));
    let absent = json!({ "wait_for_selector": "#absent", "wait_timeout_ms": 0 });
    log.call(client, "browser_snapshot", absent);
    log.call(client, "browser_list_tabs", json!({}));
    log.call(client, "browser_close_tab", json!({}));
    log.add("actions.jsonl", &project.read(".scout/actions.jsonl"));
    log.mask(r#""time":"[^"]*""#, r#""time":"TIME""#);
    log.matches_snapshot("agent-browses");
}

#[test]
fn an_agent_uploads() {
    let project = yardstick();
    let client = &mut project.open();
    client.go("/settings");
    let mut log = Transcript::of(&project);
    log.call(client, "scout_upload", json!({ "size": 2000 }));
    log.call(
        client,
        "scout_upload",
        json!({ "fixture": "txt", "size": 100 }),
    );
    let paths = [project.write("notes.txt", "Some notes")];
    let input = json!({ "paths": paths, "return_state": true });
    act(&mut log, client, "browser_upload_file", "Logo", input);
    log.call(client, "audit_upload", json!({}));
    log.matches_snapshot("agent-uploads");
}

#[test]
fn an_agent_checks_proves_and_proposes() {
    let project = Project::app("proof");
    project.write("app.intent.md", "- An order is confirmed");
    let client = &mut project.mcp();
    let mut log = Transcript::of(&project);
    log.call(client, "run_check", json!({}));
    log.call(client, "get_graph", json!({ "limit": 1 }));
    log.call(client, "get_intent", json!({}));
    for element in ["Order", "Home", "Delete"] {
        log.call(
            client,
            "run_edge",
            json!({ "from": "/cart", "element": element }),
        );
    }
    for (element, to) in [
        ("Home", "/"),
        ("Home", "/help"),
        ("Nope", "/"),
        ("Delete", "/"),
    ] {
        let guess = json!({ "from": "/cart", "element": element, "expectTo": to });
        log.call(client, "propose_edge", guess.clone());
        let id = client.data("propose_edge", guess)["proposal"]["id"].take();
        log.call(client, "verify_proposal", json!({ "id": id }));
    }
    let draft = json!({ "name": "stayHome", "code": "always(() => state.node.is('/'))" });
    log.call(client, "propose_rule", draft);
    log.mask(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "TIME");
    log.matches_snapshot("agent-proves");
}
