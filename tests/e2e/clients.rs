//! The server as MCP clients meet it.

use std::io::BufRead;
use std::process::{Command, Stdio};

use crate::harness::*;

#[test]
fn the_tool_list_is_small_and_complete() {
    let project = Project::page("");
    let mut client = Client::start(project.command(&["mcp", "-vvv"]));
    let tools = client.tools();
    assert!(
        tools.to_string().len() < 20_000,
        "{}",
        tools.to_string().len()
    );
    let mut names = strings(&tools, "name");
    names.sort();
    let expected = "audit_upload browser_click browser_close_tab browser_fill browser_list_tabs browser_navigate browser_open_tab \
        browser_press_key browser_screenshot browser_snapshot browser_upload_file get_failures get_graph get_intent get_node get_uncovered \
        list_proposals plan_path propose_edge propose_rule run_check run_edge scout_upload verify_proposal";
    assert_eq!(names.join(" "), expected);
    assert!(
        tools
            .as_array()
            .unwrap()
            .iter()
            .all(|tool| tool["annotations"].as_object().unwrap().len() == 4)
    );
    client.data("browser_open_tab", json!({}));
}

#[test]
fn every_schema_is_one_that_strict_clients_take() {
    for tool in Project::page("").mcp().tools().as_array().unwrap() {
        let schema = &tool["inputSchema"];
        for word in [
            "$ref",
            "$defs",
            "anyOf",
            "oneOf",
            "allOf",
            "\"null\"",
            "uint",
            "\"format\"",
        ] {
            lacks(&schema.to_string(), word);
        }
        for property in schema["properties"].as_object().unwrap().values() {
            let is_flat = property["type"].is_string() && property["type"] != "object";
            assert!(
                is_flat && (property["type"] == "array") == property["items"].is_object(),
                "{property}"
            );
        }
    }
}

#[test]
fn results_on_a_large_graph_come_in_pages_of_under_20_kb() {
    let project = Project::page("");
    let ids: Vec<String> = (0..2000)
        .map(|index| format!("/screen-{index:04}"))
        .collect();
    let controls: Vec<Value> = ids
        .iter()
        .map(|id| json!({ "id": format!("to {id}"), "skipped": "input" }))
        .collect();
    let screen = |id: &String| json!({ "id": id, "context": "default", "title": "", "way": [["load", id]], "controls": if *id == ids[0] { &controls[..] } else { &[] } });
    let edge = |id| json!({ "from": ids[0], "context": "default", "verb": "click", "target": format!("to {id}"), "to": id, "safety": "safe" });
    let finding = |id| json!({ "oracle": "script", "severity": "error", "message": id, "at": ids.iter().take(50).map(|id| format!("load {id}")).collect::<Vec<_>>(), "steps": [] });
    let [screens, edges, found] = [
        ids.iter().map(screen).collect::<Value>(),
        ids.iter().map(edge).collect(),
        ids.iter().map(finding).collect(),
    ];
    project.write(
        ".scout/run.json",
        json!({ "version": 1, "entry": ids[0], "depth": 1, "screens": screens, "edges": edges, "findings": found })
            .to_string(),
    );
    let mut client = project.mcp();
    for (tool, input) in [
        ("get_graph", json!({})),
        ("get_node", json!({ "id": ids[0] })),
        ("get_failures", json!({})),
        ("get_uncovered", json!({})),
    ] {
        let result = client.data(tool, input);
        assert!(
            result.to_string().len() < 20_000 && result["omitted"].is_object(),
            "{tool}: {}",
            result.to_string().len()
        );
    }
    assert_eq!(
        strings(
            &client.data("get_graph", json!({ "offset": 1998 }))["screens"],
            "id"
        ),
        ids[1998..]
    );
}

#[test]
fn the_revision_without_a_handshake_works() {
    let project = Project::page("");
    let mut client = Client::without_handshake(project.command(&["mcp"]));
    let meta = json!({ "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" } });
    let instructions =
        client.request("server/discover", json!({ "_meta": meta }))["instructions"].take();
    assert!((1..2000).contains(&instructions.as_str().unwrap().len()));
    let result = client.request(
        "tools/call",
        json!({ "name": "list_proposals", "_meta": meta }),
    );
    assert_eq!(result["structuredContent"], json!({ "proposals": [] }));
}

#[test]
fn the_official_clients_drive_the_example() {
    let project = Project::page("");
    for file in ["shop.rules.ts", "shop.intent.md"] {
        project.write(
            file,
            std::fs::read(repository("examples/shop").join(file)).unwrap(),
        );
    }
    let mut shop = Command::new("node")
        .arg(repository("examples/shop/server.mjs"))
        .arg("0")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let url = std::io::BufReader::new(shop.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    project.configure(json!({ "url": url, "routes": ["/products/:slug"] }));
    let checked = project.scout(&["check", "--format", "json"]);
    let drive = |mut client: Command, script: &str| {
        run(client
            .arg(repository(script))
            .arg(env!("CARGO_BIN_EXE_scout"))
            .arg(project.path("")))
    };
    let runs = [
        drive(Command::new("node"), "tests/tools/client.mjs"),
        drive(python_tool("python"), "tests/tools/client.py"),
    ];
    shop.kill().unwrap();
    shop.wait().unwrap();

    let oracles = strings(
        &serde_json::from_str::<Value>(&checked.out).unwrap()["findings"],
        "oracle",
    );
    assert_eq!(
        oracles,
        ["false-success", "network", "rule", "dead-control", "upload"]
    );
    for ran in runs {
        assert_eq!(
            ran.ok(),
            "6 screens\nPOST /api/orders returned 500\nverified\nscout-fixture.pdf\n"
        );
    }
}
