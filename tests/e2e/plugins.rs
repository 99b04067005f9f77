//! A plugin author's path, in Rust and in other languages, and the plugins of the first ABI.

use std::process::Command;

use crate::harness::*;

const PAGE: &str = "<p>Lorem ipsum</p><input type=file aria-label=Attach accept=.note onchange='/note$/.test(value) && send(files)'>";

/// Expects a fixture `note`, a rule `no-filler` and a tool `count-words` in `scout/plugins`.
fn use_all_three(project: &Project) {
    project.write("app.intent.md", "- No filler <!-- rule: no-filler -->");
    assert_eq!(
        project.findings(),
        ["error no-filler: Placeholder text is showing"]
    );
    assert_eq!(
        project.site.received("POST /api/files?scout-fixture.note")[0].body,
        b"note file 1\n"
    );
    let mut client = project.open();
    assert_eq!(
        client.data("get_intent", json!({}))["lines"][0]["state"],
        "failing"
    );
    has(&client.tools().to_string(), r#""wav","note"]"#);
    assert_eq!(
        client.data("scout_upload", json!({}))["files"][0]["type"],
        "application/x-note"
    );
    assert_eq!(
        client.data("count-words", json!({ "text": "a b c" }))["words"],
        3
    );
    has(
        &project.scout(&["plugin", "list"]).ok(),
        "scout/plugins/note.wasm",
    );
}

#[test]
fn each_scaffold_builds_passes_its_test_and_works() {
    let project = Project::page(PAGE);
    let target = format!("{}/scaffolds", env!("CARGO_TARGET_TMPDIR"));
    let scout =
        |arguments: &[&str]| run(project.command(arguments).env("CARGO_TARGET_DIR", &target));
    for (kind, name) in [
        ("fixture", "note"),
        ("rule", "no-filler"),
        ("tool", "count-words"),
    ] {
        scout(&["plugin", "new", kind, name]).ok();
        has(&scout(&["plugin", "test", name]).ok(), " passed, 0 failed");
        let built = scout(&["plugin", "build", name]).ok();
        project.write(
            &format!("scout/plugins/{name}.wasm"),
            std::fs::read(built.lines().last().unwrap()).unwrap(),
        );
    }
    use_all_three(&project);
    scout(&["plugin", "new", "rule", "note"]).could_not_run("cannot make the folder");
    project.write("no-filler/tests/clean.html", "Lorem ipsum");
    let failed = scout(&["plugin", "test", "no-filler/no-filler.wasm"]);
    assert_eq!(failed.code, 1);
    has(&failed.out, "FAIL clean.html");
}

#[test]
fn plugins_compiled_for_the_first_abi_still_load() {
    let project = Project::page(PAGE);
    for name in ["note", "no-filler", "count-words"] {
        project.write(
            &format!("scout/plugins/{name}.wasm"),
            std::fs::read(repository(&format!("tests/frozen/1.0.0/{name}.wasm"))).unwrap(),
        );
    }
    use_all_three(&project);
}

#[test]
fn a_fixture_in_python() {
    let project = Project::page("");
    let mut build = python_tool("componentize-py");
    build.current_dir(repository("")).args([
        "-d",
        "wit",
        "-w",
        "fixture-plugin",
        "componentize",
        "--stub-wasi",
        "-p",
        "examples/plugins/python-fixture",
        "app",
        "-o",
    ]);
    run(build.arg(project.path("ics.wasm"))).ok();
    has(
        &project.scout(&["plugin", "test", "ics.wasm"]).ok(),
        "ok   is text/calendar",
    );
}

#[test]
fn a_rule_in_javascript() {
    let (project, example) = (
        Project::page(""),
        repository("examples/plugins/javascript-rule"),
    );
    let mut build = Command::new(repository("tests/tools/node_modules/.bin/jco"));
    build
        .arg("componentize")
        .arg(example.join("rule.js"))
        .arg("--wit")
        .arg(repository("wit"))
        .args(["-n", "rule-plugin", "--disable", "all", "-o"]);
    run(build.arg(project.path("no-leaks.wasm"))).ok();
    run(Command::new("cp")
        .arg("-r")
        .arg(example.join("tests"))
        .arg(project.path("")))
    .ok();
    has(
        &project.scout(&["plugin", "test", "no-leaks.wasm"]).ok(),
        "3 passed, 0 failed",
    );
}
