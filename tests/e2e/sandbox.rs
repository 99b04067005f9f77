//! Plugins that misbehave.

use std::path::Path;

use crate::harness::*;

/// One of `tests/plugins`, which the build script compiles along with the built-in ones.
fn module(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_BIN_EXE_scout"))
        .ancestors()
        .nth(2)
        .unwrap()
        .join("plugins/wasm32-unknown-unknown/plugin");
    std::fs::read(folder.join(format!("scout_test_{name}.wasm"))).unwrap()
}

fn wrap(module: &[u8]) -> Vec<u8> {
    wit_component::ComponentEncoder::default()
        .module(module)
        .unwrap()
        .encode()
        .unwrap()
}

fn hostile() -> Project {
    let project = Project::page("<button onclick='say(1)'>Go</button>");
    project.write("hostile.wasm", wrap(&module("hostile")));
    project.with(
        json!({ "plugins": [{ "path": "hostile.wasm", "grants": ["page", "files"], "options": { "mood": "calm" } }] }),
    )
}

#[test]
fn each_misbehaviour_fails_one_call_and_the_server_carries_on() {
    let project = hostile();
    project.write(".env", "SECRET=1");
    std::os::unix::fs::symlink("/etc/passwd", project.path("link")).unwrap();
    let mut client = project.mcp();
    let other =
        client.data("browser_open_tab", json!({ "session_id": "other" }))["tab_id"].to_string();
    let spinning = client.begin("misbehave", json!({ "how": "spin", "session_id": "busy" }));
    for (how, with, expected) in [
        ("panic", "", "plugin \"hostile\" failed: panicked at"),
        ("panic", "", "the widget is upside down"),
        ("grow", "", "memory limit of 256 MiB"),
        ("recurse", "", "overflowed its stack"),
        ("shout", "2000000", "past the limit of 1 MiB"),
        ("shout", "100000000", "plugin \"hostile\" failed"),
        ("flood", "", "more than 50000 capability calls"),
        ("tab", &other, "has no open tab"),
        ("read", "../x", "outside the project"),
        ("read", "/etc/passwd", "outside the project"),
        ("read", "link", "outside the project"),
        ("read", ".env", "dotfile"),
    ] {
        client.refused("misbehave", json!({ "how": how, "with": with }), expected);
    }
    has(&client.result(spinning).to_string(), "time limit of 10 s");
    assert_eq!(
        client.data("misbehave", json!({ "how": "" }))["options"]["mood"],
        "calm"
    );
    if let Ok(status) = std::fs::read_to_string(format!("/proc/{}/status", client.child.id())) {
        let peak_kb: u64 = status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert!(peak_kb < 600 << 10, "{peak_kb} KB");
    }
    assert_eq!(
        project
            .scout(&["call", "misbehave", r#"{"how": "log"}"#])
            .err
            .lines()
            .count(),
        200
    );
}

fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut patched = bytes.to_vec();
    memchr::memmem::find_iter(bytes, old)
        .for_each(|at| patched[at..at + old.len()].copy_from_slice(new.as_bytes()));
    patched
}

/// The module with a table of 16 million elements in place of its own.
fn with_huge_table(module: &[u8]) -> Vec<u8> {
    let mut at = 8;
    loop {
        let width = module[at + 1..]
            .iter()
            .position(|byte| *byte < 0x80)
            .unwrap()
            + 1;
        let end = at
            + 1
            + width
            + module[at + 1..][..width]
                .iter()
                .rev()
                .fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        if module[at] == 4 {
            return [
                &module[..at],
                &[4, 7, 1, 0x70, 0, 0x80, 0x80, 0x80, 0x08],
                &module[end..],
            ]
            .concat();
        }
        at = end;
    }
}

#[test]
fn a_plugin_that_cannot_load_says_why_stops_a_check_and_spares_the_other_tools() {
    let (project, tool, rule) = (
        Project::page(""),
        wrap(&module("hostile")),
        module("hostile_rule"),
    );
    for (bytes, expected) in [
        (
            tool.clone(),
            r#"put {"path":"scout/plugins/bad.wasm","grants":["files","page"]} under "plugins""#,
        ),
        (b"not wasm".to_vec(), "not a WebAssembly component"),
        (rule.clone(), "core WebAssembly module"),
        (
            replaced(&wrap(&rule), "@1.0.0", "@9.0.0"),
            "built for scout:plugin@9.0.0",
        ),
        (
            replaced(&wrap(&rule), "scout:plugin/log", "wasi:stdouts/log"),
            "which Scout does not offer",
        ),
        (
            replaced(&wrap(&rule), "panics", "script"),
            "is taken by plugin \"script\" (built-in)",
        ),
        (
            replaced(&tool, "misbehave", "mis behav"),
            "its tool is named",
        ),
        (wrap(&with_huge_table(&rule)), "table limit"),
    ] {
        project.write("scout/plugins/bad.wasm", bytes);
        has(
            &project.scout(&["check"]).could_not_run(expected),
            "plugin \"bad\" (scout/plugins/bad.wasm) cannot load",
        );
        assert_eq!(project.mcp().tools().as_array().unwrap().len(), 24);
    }
}

#[test]
fn a_rule_that_traps_is_a_finding() {
    let project = Project::page("");
    project.write("scout/plugins/panics.wasm", wrap(&module("hostile_rule")));
    has(
        &project.findings().concat(),
        "error plugin: plugin \"panics\" failed: panicked at",
    );
}

#[test]
fn a_running_server_follows_its_plugins_and_pins_are_kept() {
    let project = hostile();
    let inspected = project.scout(&["plugin", "inspect", "hostile.wasm"]).ok();
    has(&inspected, "grants:  files,page");
    let mut entry: Value =
        serde_json::from_str(inspected.split("config:").nth(1).unwrap()).unwrap();
    let mut client = project.mcp();
    let mut names_after = |plugins: Value| {
        client.tools();
        project.configure(json!({ "plugins": plugins }));
        client.await_message(|message| message["method"] == "notifications/tools/list_changed");
        strings(&client.tools(), "name").join(" ")
    };
    let names = names_after(json!([entry, { "name": "upload", "enabled": false }]));
    has(&names, "misbehave");
    lacks(&names, "upload");
    entry["sha256"] = json!("00");
    lacks(&names_after(json!([entry])), "misbehave");
    client.refused("misbehave", json!({}), "the config pins 00");
}

#[test]
fn compiled_plugins_are_cached_outside_the_project_and_a_damaged_cache_is_survived() {
    let (project, cache) = (hostile(), tempfile::tempdir().unwrap());
    let inspect = || {
        run(project
            .command(&["plugin", "inspect", "hostile.wasm"])
            .env("XDG_CACHE_HOME", cache.path()))
        .ok()
    };
    let first = inspect();
    let cached: Vec<_> = std::fs::read_dir(cache.path().join("scout/plugins"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(cached.len(), 2);
    cached
        .iter()
        .for_each(|path| std::fs::write(path, "damaged").unwrap());
    assert_eq!(inspect(), first);
    assert_eq!(
        run(project
            .command(&["plugin", "inspect", "hostile.wasm"])
            .env("XDG_CACHE_HOME", "/dev/null/x"))
        .ok(),
        first
    );
}
