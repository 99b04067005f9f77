//! Finding the config, starting the app, and setting a project up.

use std::net::{TcpListener, TcpStream};

use crate::harness::*;

#[test]
fn the_config_is_found_upwards_as_far_as_the_repository() {
    let project = Project::blank();
    project.write("a/b/file", "");
    project.scout(&["check", "--dir", "a/b"]).ok();
    assert_eq!(project.read(".scout/.gitignore"), "*\n");
    project.write("a/.git/HEAD", "");
    project
        .scout(&["check", "--dir", "a/b"])
        .could_not_run("does not know where the app is");
}

#[test]
fn the_web_server_is_started_and_stopped_with_its_children() {
    let free = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let server = repository("examples/shop/server.mjs");
    let command = format!("node {} {} & wait", server.display(), free.port());
    let project = Project::blank().with(json!({
        "url": format!("http://{free}"),
        "webServer": { "command": command },
    }));
    has(
        &project.check(&["--depth", "0"])["screens"].to_string(),
        "/cart",
    );
    assert!(TcpStream::connect(free).is_err());
}

#[test]
fn init_writes_a_config_that_doctor_accepts() {
    let project = Project::blank();
    project.remove("scout.config.json");
    has(&project.scout(&["doctor"]).exits(1), "FAIL app");
    let said = project
        .scout(&["init", "--skill", "--url", &project.site.origin])
        .ok();
    has(&said, "mcpServers");
    has(
        &project.read("scout/rules.d.ts"),
        "declare module 'scout/rules'",
    );
    has(&project.read(".claude/skills/scout/SKILL.md"), "run_check");
    has(&project.scout(&["doctor"]).ok(), "ok   browser");
}

#[test]
fn init_finds_the_dev_server_and_the_next_check_starts_it() {
    let project = Project::blank();
    project.remove("scout.config.json");
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    drop(listener);
    project.link_node_tools();
    project.write("package.json", r#"{ "scripts": { "dev": "vite" } }"#);
    let vite = format!("export default {{ cacheDir: '.vite', server: {{ port: {port} }} }}");
    project.write("vite.config.mjs", vite);
    project.copy_in("tests/apps/common/exception.html", "index.html");

    has(&project.scout(&["init"]).ok(), "Found Vite");
    let config = parse(&project.read("scout.config.json"));
    assert_eq!(config["webServer"], json!({ "command": "npm run dev" }));
    let schema = parse(&project.read(config["$schema"].as_str().unwrap()));
    assert_eq!(schema["properties"]["depth"]["default"], 3);
    has(&project.findings().join("\n"), "Uncaught TypeError");
}

#[test]
fn init_says_why_it_finds_no_dev_server() {
    let project = Project::blank();
    project.remove("scout.config.json");
    project.write("package.json", r#"{ "scripts": { "dev": "vite", } }"#);
    project
        .scout(&["init"])
        .could_not_run("package.json is not valid JSON: trailing comma at line 1");
    project.write("package.json", "{}");
    has(&project.scout(&["init"]).ok(), "Found no command");
}

#[test]
fn the_entry_for_codex_passes_on_the_variables_that_the_config_needs() {
    let project = Project::blank().with(json!({ "headers": { "x-key": "${TEST_PASSWORD}" } }));
    has(
        &project.scout(&["init"]).ok(),
        r#"env_vars = ["SCOUT_BROWSER","TEST_PASSWORD","XDG_CACHE_HOME"]"#,
    );
}

#[test]
fn completions_know_the_flags() {
    has(
        &Project::blank().scout(&["completions", "bash"]).ok(),
        "--max-steps",
    );
}
