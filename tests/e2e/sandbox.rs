//! Plugins that misbehave.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::LazyLock;

use crate::harness::process::peak_memory;
use crate::harness::*;
use crate::modules::module;

static HOSTILE_TOOL: LazyLock<Vec<u8>> = LazyLock::new(|| component(&module("hostile")));
static HOSTILE_RULE: LazyLock<Vec<u8>> = LazyLock::new(|| component(&module("hostile_rule")));

/// Wraps a core module as a component.
fn component(module: &[u8]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("module.wasm"), module).unwrap();
    let mut wrap = node_tool("jco");
    wrap.args(["new", "module.wasm", "-o", "component.wasm"]);
    run(wrap.current_dir(&folder)).ok();
    std::fs::read(folder.path().join("component.wasm")).unwrap()
}

fn with_hostile_tool() -> Project {
    let project = Project::blank();
    project.write("hostile.wasm", &*HOSTILE_TOOL);
    let plugin = json!({
        "path": "hostile.wasm",
        "grants": ["page", "files"],
        "options": { "mood": "calm" },
    });
    project.with(json!({ "plugins": [plugin] }))
}

#[test]
fn each_misbehaviour_fails_one_call_and_the_server_carries_on() {
    let project = with_hostile_tool();
    let mut client = project.mcp();
    let spinning = client.begin("misbehave", json!({ "how": "spin", "session_id": "busy" }));
    for (how, with, expected) in [
        ("panic", "", "plugin \"hostile\" failed: panicked at"),
        ("panic", "", "the widget is upside down"),
        ("grow", "", "memory limit of 256 MiB"),
        ("recurse", "", "overflowed its stack"),
        ("shout", "2000000", "past the limit of 1 MiB"),
        ("shout", "100000000", "plugin \"hostile\" failed"),
        ("flood", "", "more than 50000 capability calls"),
    ] {
        client.refused("misbehave", json!({ "how": how, "with": with }), expected);
    }
    has(&client.result(spinning).to_string(), "time limit of 10 s");
    let calm = client.data("misbehave", json!({ "how": "" }));
    assert_eq!(calm["options"]["mood"], "calm");
    let peak = peak_memory(&client.child);
    assert!(peak < 600 << 20, "{peak} bytes");
}

#[test]
fn a_plugin_cannot_reach_the_tab_of_another_session() {
    let project = with_hostile_tool();
    let mut client = project.mcp();
    let other = client.data("browser_open_tab", json!({ "session_id": "other" }));
    let input = json!({ "how": "tab", "with": other["tab_id"].to_string() });
    client.refused("misbehave", input, "has no open tab");
}

#[test]
fn a_plugin_reads_neither_outside_the_project_nor_a_dotfile() {
    let project = with_hostile_tool();
    let outside = tempfile::NamedTempFile::with_prefix("outside").unwrap();
    symlink(outside.path(), project.path("link")).unwrap();
    project.write(".env", "SECRET=1");
    let by_parent = Path::new("..").join(outside.path().file_name().unwrap());
    let mut client = project.mcp();
    for (path, expected) in [
        (by_parent.as_path(), "outside the project"),
        (outside.path(), "outside the project"),
        (Path::new("link"), "outside the project"),
        (Path::new(".env"), "dotfile"),
    ] {
        client.refused(
            "misbehave",
            json!({ "how": "read", "with": path }),
            expected,
        );
    }
}

#[test]
fn a_plugins_log_is_cut_off() {
    let ran = with_hostile_tool().scout(&["call", "misbehave", r#"{"how": "log"}"#]);
    assert_eq!(ran.err.lines().count(), 200);
}

/// The bytes with each `old` overwritten by `new`, which has the same length.
fn patched(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut copy = bytes.to_vec();
    for (start, window) in bytes.windows(old.len()).enumerate() {
        if window == old.as_bytes() {
            copy[start..][..old.len()].copy_from_slice(new.as_bytes());
        }
    }
    assert!(copy != bytes, "{old} is not in the plugin");
    copy
}

/// Where the section that begins at `start` ends. Its ID is followed by its size in LEB128.
fn section_end(module: &[u8], start: usize) -> usize {
    let after_id = &module[start + 1..];
    let width = after_id.iter().position(|byte| *byte < 0x80).unwrap() + 1;
    let mut size = 0;
    for byte in after_id[..width].iter().rev() {
        size = size << 7 | usize::from(byte & 0x7f);
    }
    start + 1 + width + size
}

/// The module with a table of 16 million elements in place of its own.
fn with_huge_table(module: &[u8]) -> Vec<u8> {
    const HEADER_LENGTH: usize = 8;
    const TABLE_SECTION: u8 = 4;
    const HUGE_TABLE: [u8; 9] = [TABLE_SECTION, 7, 1, 0x70, 0, 0x80, 0x80, 0x80, 0x08];
    let mut start = HEADER_LENGTH;
    while module[start] != TABLE_SECTION {
        start = section_end(module, start);
    }
    [
        &module[..start],
        &HUGE_TABLE,
        &module[section_end(module, start)..],
    ]
    .concat()
}

#[test]
fn a_plugin_that_cannot_load_says_why_stops_a_check_and_spares_the_other_tools() {
    let project = Project::blank();
    let frozen = std::fs::read(repository("tests/frozen/1.0.0/no-filler.wasm")).unwrap();
    let mut transcript = Transcript::of(&project);
    for (bytes, expected) in [
        (
            HOSTILE_TOOL.clone(),
            r#"put {"path":"scout/plugins/bad.wasm","grants":["files","page"]} under "plugins""#,
        ),
        (b"not wasm".to_vec(), "not a WebAssembly component"),
        (module("hostile_rule"), "core WebAssembly module"),
        (
            patched(&frozen, "@1.0.0", "@9.0.0"),
            "built for scout:plugin@9.0.0",
        ),
        (
            patched(&frozen, "scout:plugin/log", "wasi:stdouts/log"),
            "which Scout does not offer",
        ),
        (
            patched(&HOSTILE_RULE, "panics", "script"),
            "is taken by plugin \"script\" (built-in)",
        ),
        (
            patched(&HOSTILE_TOOL, "misbehave", "mis behav"),
            "its tool is named",
        ),
        (
            component(&with_huge_table(&module("hostile_rule"))),
            "table limit",
        ),
    ] {
        project.write("scout/plugins/bad.wasm", bytes);
        let refusal = project.scout(&["check"]).could_not_run(expected);
        has(
            &refusal,
            "plugin \"bad\" (scout/plugins/bad.wasm) cannot load",
        );
        assert_eq!(list(&project.mcp().tools()).len(), 36);
        transcript.add("$ scout check", &refusal);
    }
    transcript.matches_snapshot("errors-plugin-loading");
}

#[test]
fn a_rule_that_traps_is_a_finding() {
    let project = Project::blank();
    project.write("scout/plugins/panics.wasm", &*HOSTILE_RULE);
    has(
        &project.findings().concat(),
        "error plugin: plugin \"panics\" failed: panicked at",
    );
}

#[test]
fn a_probe_that_asks_too_much_is_a_finding_and_none_of_it_is_tried() {
    let project = Project::app("depth/popup");
    project.write(
        "scout/plugins/greedy.wasm",
        component(&module("hostile_probe")),
    );
    has(
        &project.findings().concat(),
        "100 trials for one step, past the limit of 8",
    );
    assert!(project.site.lines("POST").len() < 8);
}

/// Configures these plugins, waits until the server says that its tools changed, and names them.
fn tools_with(project: &Project, client: &mut Client, plugins: Value) -> String {
    client.tools();
    project.configure(json!({ "plugins": plugins }));
    client.await_message(|message| message["method"] == "notifications/tools/list_changed");
    strings(&client.tools(), "name").join(" ")
}

#[test]
fn a_running_server_follows_its_plugins_and_pins_are_kept() {
    let project = with_hostile_tool();
    let inspected = project.scout(&["plugin", "inspect", "hostile.wasm"]).ok();
    has(&inspected, "grants:  files,page");
    let (_, entry) = inspected.split_once("config:").unwrap();
    let mut entry = parse(entry);
    let mut client = project.mcp();

    let without_upload = json!([entry, { "name": "upload", "enabled": false }]);
    let names = tools_with(&project, &mut client, without_upload);
    has(&names, "misbehave");
    lacks(&names, "upload");

    entry["sha256"] = json!("00");
    lacks(
        &tools_with(&project, &mut client, json!([entry])),
        "misbehave",
    );
    has(&client.call_unknown("misbehave"), "the config pins 00");
}

#[test]
fn compiled_plugins_are_cached_outside_the_project_and_a_damaged_cache_is_survived() {
    let project = with_hostile_tool();
    let inspect_with_cache = |cache: &Path| {
        let mut inspect = project.command(&["plugin", "inspect", "hostile.wasm"]);
        run(inspect.env("XDG_CACHE_HOME", cache)).ok()
    };
    let cache = tempfile::tempdir().unwrap();
    let first = inspect_with_cache(cache.path());
    let cached = files_under(&cache.path().join("scout/plugins"));
    assert_eq!(cached.len(), 3);

    for file in &cached {
        std::fs::write(file, "damaged").unwrap();
    }
    assert_eq!(inspect_with_cache(cache.path()), first);

    let inside_a_file = cached[0].join("cache");
    assert_eq!(inspect_with_cache(&inside_a_file), first);
}
