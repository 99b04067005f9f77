//! Configs that Scout cannot use.

use crate::harness::*;

/// Checks with a config that has each of these as its third line.
fn assert_lines_are_refused(snapshot: &str, lines: &[&str]) {
    let project = Project::blank();
    let url = &project.site.origin;
    let mut transcript = Transcript::of(&project);
    for line in lines {
        // Neither a byte order mark nor carriage returns may shift the line that is named.
        project.write(
            "scout.config.json",
            format!("\u{feff}{{\r\n\"url\": \"{url}\",\r\n{line} }}"),
        );
        transcript.note(line);
        transcript.scout("check", 2);
    }
    transcript.matches_snapshot(snapshot);
}

#[test]
fn unknown_keys() {
    let lines = [
        r#""maxStep": 3"#,
        r#""entirelyUnknown": 3"#,
        r#""webServer": { "comand": "x" }"#,
        r#""viewport": { "widht": 3 }"#,
        r#""auth": { "step": [] }"#,
        r#""contexts": [{ "nam": "guest" }]"#,
        r#""plugins": [{ "name": "upload", "enable": false }]"#,
    ];
    assert_lines_are_refused("errors-config-keys", &lines);
}

#[test]
fn wrong_values() {
    let lines = [
        r#""depth": "deep""#,
        r#""depth": -1"#,
        r#""seeds": "/admin""#,
        r#""origins": ["localhost:1"]"#,
        r#""network": "offline""#,
        r#""writes": "some""#,
        r#""clock": "slow""#,
        r#""now": "yesterday""#,
        r#""timezone": "Mars/Olympus""#,
        r#""block": ["[a"]"#,
        r#""allow4xx": [true]"#,
        r#""viewport": { "width": 0 }"#,
        r#""fillText": "${NO_SUCH_VARIABLE}""#,
        r#""baseline": "../x""#,
        r#""root": "nowhere""#,
        r#""uploadRoots": ["nowhere"]"#,
        r#""webServer": {}"#,
        r#""auth": {}"#,
        r#""auth": { "steps": [{}] }"#,
        r#""auth": { "steps": [{ "fill": "Email" }] }"#,
        r#""auth": { "steps": [{ "goto": "/", "click": "Go" }] }"#,
        r#""contexts": [{ "name": "twin" }, { "name": "twin" }]"#,
    ];
    assert_lines_are_refused("errors-config-values", &lines);
}

#[test]
fn wrong_plugin_entries() {
    let lines = [
        r#""plugins": [{ "name": "uplod", "enabled": false }]"#,
        r#""plugins": [{ "path": "missing.wasm" }]"#,
        r#""plugins": [{ "path": "missing.wasm", "grants": ["everything"] }]"#,
        r#""plugins": [{}]"#,
    ];
    assert_lines_are_refused("errors-config-plugins", &lines);
}

#[test]
fn broken_syntax() {
    let lines = [
        r#""depth" 1"#,
        r#""seeds": ["/admin""#,
        r#""fillText": "unclosed"#,
    ];
    assert_lines_are_refused("errors-config-syntax", &lines);
}

#[test]
fn files_that_are_no_config() {
    let project = Project::blank();
    let mut transcript = Transcript::of(&project);
    for content in [
        &b"[]"[..],
        b"",
        b"{}",
        b"{ \"fillText\": \"caf\xe9\" }",
        b"{ \"url\": \"nowhere\" }",
        b"{ \"url\": \"file:///app\" }",
    ] {
        project.write("scout.config.json", content);
        transcript.note(&format!("{:?}", String::from_utf8_lossy(content)));
        transcript.scout("check", 2);
    }
    transcript.scout("check --config missing.json", 2);
    transcript.scout("check --dir missing", 2);
    transcript.matches_snapshot("errors-config-files");
}

#[test]
fn a_wrong_config_stops_a_new_server_and_is_named_by_a_running_one() {
    let project = Project::blank();
    let mut client = project.mcp();
    project.configure(json!({ "maxStep": 3 }));
    let mut transcript = Transcript::of(&project);
    transcript.refusal(&mut client, "get_graph", json!({}));
    transcript.scout("mcp", 2);
    transcript.scout("doctor", 1);
    transcript.matches_snapshot("errors-config-elsewhere");
}
