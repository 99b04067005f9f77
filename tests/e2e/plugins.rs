//! A plugin author's path, in Rust and in other languages, and the plugins of the first ABI.

use crate::harness::*;

/// Expects a fixture `note`, a rule `no-filler` and a tool `count-words` in `scout/plugins`.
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
    has(
        &project.scout(&["plugin", "list"]).ok(),
        "scout/plugins/note.wasm",
    );
}

#[test]
fn each_scaffold_builds_passes_its_test_and_works() {
    let project = Project::app("plugins");
    let target = format!("{}/scaffolds", env!("CARGO_TARGET_TMPDIR"));
    let scout =
        |arguments: &[&str]| run(project.command(arguments).env("CARGO_TARGET_DIR", &target));
    let mut transcript = Transcript::of(&project);
    for (kind, name) in [
        ("fixture", "note"),
        ("rule", "no-filler"),
        ("probe", "odd-dates"),
        ("tool", "count-words"),
    ] {
        transcript.scout(&format!("plugin new {kind} {name}"), 0);
        // The snapshot names each case that ran, so a test of no cases cannot pass for one.
        let tested = scout(&["plugin", "test", name]).ok();
        transcript.add(&format!("$ scout plugin test {name}"), &tested);
        let built = scout(&["plugin", "build", name]).ok();
        let component = std::fs::read(built.lines().last().unwrap()).unwrap();
        project.write(&format!("scout/plugins/{name}.wasm"), component);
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
fn plugins_compiled_for_the_first_abi_still_load() {
    let project = Project::app("plugins");
    for name in ["note", "no-filler", "count-words"] {
        let frozen = format!("tests/frozen/1.0.0/{name}.wasm");
        project.copy_in(&frozen, &format!("scout/plugins/{name}.wasm"));
    }
    use_all_three(&project);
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
