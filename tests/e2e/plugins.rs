//! A plugin author's path, in Rust and in other languages, and the plugins of the first ABI.

use crate::harness::*;

/// Expects a fixture `note`, a rule `no-filler` and a tool `count-words` among the plugins.
fn use_all_three(project: &Project) {
    project.write("app.intent.md", "- No filler <!-- rule: no-filler -->");
    assert_eq!(
        project.findings(),
        ["error no-filler: Placeholder text is showing"]
    );
    assert_eq!(
        project.site.bodies("POST /api/files?scout-fixture.note")[0],
        "note file 1\n"
    );

    let mut client = project.open();
    let intent = client.data("get_intent", json!({}));
    assert_eq!(intent["lines"][0]["state"], "failing");
    has(&client.tools().to_string(), r#""avif","note"]"#);
    let upload = client.data("scout_upload", json!({}));
    assert_eq!(upload["files"][0]["type"], "application/x-note");
    let counted = client.data("count-words", json!({ "text": "a b c" }));
    assert_eq!(counted["words"], 3);
    has(&project.scout(&["plugin", "list"]).ok(), "/note.wasm");
}

const SCAFFOLDS: [(&str, &str); 4] = [
    ("fixture", "note"),
    ("rule", "no-filler"),
    ("probe", "odd-dates"),
    ("tool", "count-words"),
];

/// Runs Scout with one build folder for all scaffolds in Rust.
fn with_cargo(project: &Project, arguments: &[&str]) -> Ran {
    let target = format!("{}/scaffolds", env!("CARGO_TARGET_TMPDIR"));
    run(project.command(arguments).env("CARGO_TARGET_DIR", target))
}

#[test]
fn each_scaffold_builds_passes_its_test_and_works() {
    let project = Project::app("plugins");
    let scout = |arguments: &[&str]| with_cargo(&project, arguments);
    let mut transcript = Transcript::of(&project);
    for (kind, name) in SCAFFOLDS {
        transcript.scout(&format!("plugin new {kind} {name}"), 0);
        // The snapshot names each case that ran, so a test of no cases cannot pass for one.
        let tested = scout(&["plugin", "test", name]).ok();
        transcript.add(&format!("$ scout plugin test {name}"), &tested);
        scout(&["plugin", "add", &format!("{name}/{name}.wasm")]).ok();
    }
    use_all_three(&project);

    project.write("no-filler/tests/clean.html", "Lorem ipsum");
    let failed = scout(&["plugin", "test", "no-filler/no-filler.wasm"]).exits(1);
    has(&failed, "FAIL clean.html");
    transcript.add(
        "$ scout plugin test, with filler on the clean page",
        &failed,
    );
    transcript.matches_snapshot("plugin-scaffolds");
}

#[test]
fn a_built_in_of_each_kind_builds_from_a_scaffold() {
    let project = Project::blank();
    for (kind, built_in, offered) in [
        ("fixture", "xlsx", "xlsx"),
        ("rule", "layout", "layout"),
        ("probe", "odd-values", "odd-values"),
        ("tool", "upload", "audit_upload"),
    ] {
        let name = format!("own-{kind}");
        project.scout(&["plugin", "new", kind, &name]).ok();
        let source = repository(&format!("plugins/{kind}s/{built_in}/src"));
        copy_folder(&source, &project.path(&format!("{name}/src")));
        let built = with_cargo(&project, &["plugin", "build", &name]).ok();
        has(
            &project.scout(&["plugin", "inspect", built.trim()]).ok(),
            offered,
        );
    }
}

#[test]
fn each_scaffold_in_typescript_passes_its_test_and_works() {
    let project = Project::app("plugins");
    project.link_node_tools();
    for (kind, name) in SCAFFOLDS {
        project
            .scout(&["plugin", "new", kind, name, "--lang", "ts"])
            .ok();
        let tested = project.scout(&["plugin", "test", name]).ok();
        assert!(tested.matches("ok  ").count() >= 3, "{tested}");
        let added = project.scout(&["plugin", "add", name]);
        has(&added.ok(), "grants:  none");
    }
    use_all_three(&project);
}

#[test]
fn a_tool_in_typescript_is_typed_asks_for_what_it_imports_and_keeps_the_limits() {
    let project = Project::blank();
    project.link_node_tools();
    project
        .scout(&["plugin", "new", "tool", "odd", "--lang", "ts"])
        .ok();
    let source = std::fs::read_to_string(app_file("plugins/parts/odd-tool.ts")).unwrap();
    project.write("odd/src/index.ts", source.replace("read(what)", "read(7)"));
    project
        .scout(&["plugin", "build", "odd"])
        .could_not_run("error TS2345");

    project.write("odd/src/index.ts", source);
    project.scout(&["plugin", "build", "odd"]).ok();
    let add = ["plugin", "add", "odd/odd.wasm", "--grant", "files"];
    has(&project.scout(&add).ok(), "grants:  files\n");
    project.write("a.txt", "Some text");
    let mut client = project.mcp();
    for (what, expected) in [
        (json!("a.txt"), "Some text"),
        (json!("clock"), "1970-01-01"),
        (json!(".env"), "dotfile"),
        (json!("memory"), "memory limit"),
        (json!("fault"), "of null, at src/index.ts:12"),
        (json!(7), "bad input `what`"),
    ] {
        has(
            &client
                .request(
                    "tools/call",
                    json!({ "name": "odd", "arguments": { "what": what } }),
                )
                .to_string(),
            expected,
        );
    }
}

#[test]
fn plugins_compiled_for_each_released_abi_still_work() {
    for version in ["1.0.0", "1.1.0"] {
        let project = Project::app("plugins");
        for name in ["note", "no-filler", "count-words"] {
            let frozen = format!("tests/frozen/{version}/{name}.wasm");
            project.copy_in(&frozen, &format!("scout/plugins/{name}.wasm"));
        }
        use_all_three(&project);
    }
}

#[test]
fn a_released_probe_and_a_released_rule_in_typescript_still_pass_their_tests() {
    for (kind, name) in [("probe", "odd-dates"), ("rule", "no-filler-ts")] {
        let project = Project::blank();
        project.scout(&["plugin", "new", kind, name]).ok();
        let component = format!("{name}/{name}.wasm");
        project.copy_in(&format!("tests/frozen/1.1.0/{name}.wasm"), &component);
        has(
            &project.scout(&["plugin", "test", &component]).ok(),
            "3 passed, 0 failed",
        );
    }
}

#[test]
fn a_fixture_in_python() {
    let project = Project::blank();
    let mut build = python_tool("componentize-py");
    build
        .current_dir(repository(""))
        .args(["-d", "wit", "-w", "fixture-plugin"])
        .args([
            "componentize",
            "--stub-wasi",
            "-p",
            "examples/plugins/python-fixture",
            "app",
        ])
        .arg("-o")
        .arg(project.path("ics.wasm"));
    run(&mut build).ok();
    has(
        &project.scout(&["plugin", "test", "ics.wasm"]).ok(),
        "ok   is text/calendar",
    );
}

#[test]
fn a_rule_in_javascript() {
    let project = Project::blank();
    let example = repository("examples/plugins/javascript-rule");
    let mut build = node_tool("jco");
    build
        .arg("componentize")
        .arg(example.join("rule.js"))
        .arg("--wit")
        .arg(repository("wit"))
        .args(["-n", "rule-plugin", "--disable", "all", "-o"])
        .arg(project.path("no-leaks.wasm"));
    run(&mut build).ok();
    copy_folder(&example.join("tests"), &project.path("tests"));
    let tested = project.scout(&["plugin", "test", "no-leaks.wasm"]).ok();
    assert_eq!(tested.lines().last(), Some("3 passed, 0 failed"));
}
