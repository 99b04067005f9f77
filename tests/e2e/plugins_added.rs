//! `scout plugin add`.

use crate::harness::*;

const RULE: &str = "tests/frozen/1.1.0/no-filler.wasm";
const FILLER: [&str; 1] = ["error no-filler: Placeholder text is showing"];

#[test]
fn a_plugin_from_a_package_is_copied_and_pinned_and_a_change_to_it_is_refused() {
    let project = Project::app("plugins");
    let config = format!(
        "{{\r\n  \"url\": \"{}\", // Ours\r\n}}\r\n",
        project.site.origin
    );
    project.write("scout.config.json", config);
    let manifest = json!({ "scout": { "plugin": "dist/no-filler.wasm" } });
    project.write(
        "node_modules/@team/rules/package.json",
        manifest.to_string(),
    );
    project.copy_in(RULE, "node_modules/@team/rules/dist/no-filler.wasm");

    let said = project.scout(&["plugin", "add", "@team/rules"]).ok();
    has(&said, "Pinned scout/plugins/no-filler.wasm");
    has(
        &project.read("scout.config.json"),
        "// Ours\r\n  \"plugins\"",
    );
    assert_eq!(project.findings(), FILLER);

    let file = "scout/plugins/no-filler.wasm";
    project.copy_in("tests/frozen/1.0.0/no-filler.wasm", file);
    project
        .scout(&["check"])
        .could_not_run("and the config pins");
    project.scout(&["plugin", "add", file]).ok();
    assert_eq!(
        project.read("scout.config.json").matches("sha256").count(),
        1
    );
    assert_eq!(project.findings(), FILLER);
}

#[test]
fn what_cannot_be_added_is_refused_and_leaves_the_project_as_it_was() {
    let project = Project::blank();
    project.copy_in(RULE, "scout/plugins/first.wasm");
    project.copy_in("tests/frozen/1.1.0/count-screens.wasm", "tool.wasm");
    project.write("page.wasm", "<html>");
    project.write("node_modules/empty/package.json", "{}");
    let config = project.read("scout.config.json");
    let outside = repository(RULE).display().to_string();
    for (arguments, cause) in [
        (vec!["missing.wasm"], "neither a file nor an installed"),
        (vec!["scout"], "holds no built plugin"),
        (vec!["empty"], "does not say which of its files"),
        (vec!["page.wasm"], "not a WebAssembly component"),
        (vec!["tool.wasm"], "run this again with --grant graph"),
        (
            vec!["tool.wasm", "--grant", "graph,files"],
            "does not ask for files",
        ),
        (vec![&outside], "is taken by plugin \"first\""),
    ] {
        let add = [&["plugin", "add"], &arguments[..]].concat();
        project.scout(&add).could_not_run(cause);
        assert_eq!(project.read("scout.config.json"), config);
        assert_eq!(files_under(&project.path("scout")).len(), 1);
    }

    project
        .scout(&["plugin", "add", "tool.wasm", "--grant", "graph"])
        .ok();
    project.check(&[]);
    assert_eq!(
        project.call("count_screens", json!({ "prefix": "/" }))["count"],
        1
    );
}
