//! The server as MCP clients meet it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::harness::*;

#[test]
fn the_tool_list_is_small_and_every_tool_has_all_its_hints() {
    let tools = Project::blank().mcp().tools();
    let size = tools.to_string().len();
    assert!(size < 20_000, "{size}");
    assert_eq!(list(&tools).len(), 36);
    for tool in list(&tools) {
        assert_eq!(tool["annotations"].as_object().unwrap().len(), 4, "{tool}");
    }
}

/// The client fails on any line of standard output that is not a message.
#[test]
fn the_log_stays_out_of_the_protocol() {
    let project = Project::blank();
    let mut client = Client::start(project.command(&["mcp", "-vvv"]));
    client.tools();
    client.data("browser_open_tab", json!({}));
}

#[test]
fn every_schema_is_one_that_strict_clients_take() {
    let refused_words = [
        "$ref",
        "$defs",
        "anyOf",
        "oneOf",
        "allOf",
        "\"null\"",
        "uint",
        "\"format\"",
    ];
    for tool in list(&Project::blank().mcp().tools()) {
        let schema = &tool["inputSchema"];
        for word in refused_words {
            lacks(&schema.to_string(), word);
        }
        for property in schema["properties"].as_object().unwrap().values() {
            let kind = &property["type"];
            assert!(kind.is_string(), "{property}");
            let has_properties = property["properties"].is_object();
            assert_eq!(kind == "object", has_properties, "{property}");
            assert_eq!(kind == "array", property["items"].is_object(), "{property}");
        }
    }
}

/// A run whose first screen leads to all the others, with a finding for each.
fn large_run(ids: &[String]) -> Value {
    let places: Vec<String> = ids[..50].iter().map(|id| format!("load {id}")).collect();
    let mut screens = Vec::new();
    let mut controls = Vec::new();
    let mut edges = Vec::new();
    let mut found = Vec::new();
    for id in ids {
        let target = format!("to {id}");
        screens.push(json!({
            "id": id, "context": "default", "title": "", "way": [["load", id]], "controls": [],
        }));
        controls.push(json!({ "id": target, "skipped": "input" }));
        edges.push(json!({
            "from": ids[0], "context": "default", "verb": "click", "target": target, "to": id,
            "safety": "safe",
        }));
        found.push(json!({
            "oracle": "script", "severity": "error", "message": id, "at": places, "steps": [],
        }));
    }
    screens[0]["controls"] = json!(controls);
    json!({
        "version": 1, "entry": ids[0], "depth": 1,
        "screens": screens, "edges": edges, "findings": found,
    })
}

#[test]
fn results_on_a_large_graph_come_in_pages_of_under_20_kb() {
    let project = Project::blank();
    let ids: Vec<String> = (0..2000)
        .map(|index| format!("/screen-{index:04}"))
        .collect();
    project.write(".scout/run.json", large_run(&ids).to_string());
    let mut client = project.mcp();
    for (tool, input) in [
        ("get_graph", json!({})),
        ("get_node", json!({ "id": ids[0] })),
        ("get_failures", json!({})),
        ("get_uncovered", json!({})),
    ] {
        let result = client.data(tool, input);
        let size = result.to_string().len();
        assert!(size < 20_000, "{tool}: {size}");
        assert!(result["omitted"].is_object(), "{tool}");
    }
    let last_page = client.data("get_graph", json!({ "offset": 1998 }));
    assert_eq!(strings(&last_page["screens"], "id"), ids[1998..]);
}

#[test]
fn the_revision_without_a_handshake_works() {
    let project = Project::blank();
    let mut client = Client::without_handshake(project.command(&["mcp"]));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
    });
    let server = client.request("server/discover", json!({ "_meta": meta }));
    assert!((1..2000).contains(&server["instructions"].as_str().unwrap().len()));
    let result = client.request(
        "tools/call",
        json!({ "name": "list_proposals", "_meta": meta }),
    );
    assert_eq!(result["structuredContent"], json!({ "proposals": [] }));
}

#[test]
fn the_official_clients_drive_the_example() {
    let project = Project::blank();
    for file in ["shop.rules.ts", "shop.intent.md"] {
        project.copy_in(&format!("examples/shop/{file}"), file);
    }
    let mut shop = Command::new("node")
        .arg(repository("examples/shop/server.mjs"))
        .arg("0")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut output = BufReader::new(shop.stdout.take().unwrap()).lines();
    let url = output.next().unwrap().unwrap();
    project.configure(json!({ "url": url, "routes": ["/products/:slug"] }));

    // Nothing is asserted until the shop has stopped, so that a failure does not leave it running.
    let checked = project.scout(&["check", "--format", "json"]);
    let drive = |mut client: Command, script: &str| {
        run(client
            .arg(repository(script))
            .arg(scout_binary())
            .arg(project.path("")))
    };
    let from_node = drive(Command::new("node"), "tests/tools/client.mjs");
    let from_python = drive(python_tool("python"), "tests/tools/client.py");
    shop.kill().unwrap();
    shop.wait().unwrap();

    assert_eq!(
        strings(&checked.result()["findings"], "oracle"),
        ["false-success", "network", "rule", "dead-control", "upload"]
    );
    let expected = "6 screens\nPOST /api/orders returned 500\nverified\nscout-fixture.pdf\n";
    assert_eq!(from_node.ok(), expected);
    assert_eq!(from_python.ok(), expected);
}
