//! The config, and the messages for a set-up that is not right.

use crate::harness::*;

#[test]
fn a_wrong_config_names_the_file_the_line_and_the_key() {
    let project = Project::page("");
    for (line, expected) in [
        (
            r#""depth": "deep""#,
            "scout.config.json:3: \"depth\": invalid type",
        ),
        (
            r#""maxStep": 3"#,
            "scout.config.json:3: unknown key \"maxStep\"\nhint: did you mean \"maxSteps\"?",
        ),
        (
            r#""webServer": { "comand": "x" }"#,
            "did you mean \"command\"?",
        ),
        (
            r#""origins": ["localhost:1"]"#,
            ":3: \"origins[0]\": \"localhost:1\" is not a URL",
        ),
        (
            r#""fillText": "${NO_SUCH_VARIABLE}""#,
            ":3: the environment variable NO_SUCH_VARIABLE is not set",
        ),
        (
            r#""baseline": "../x""#,
            ":3: \"baseline\": it must name a folder inside the project",
        ),
        (
            r#""root": "nowhere""#,
            ":3: \"root\": it must name a folder inside the project",
        ),
        (
            r#""plugins": [{ "name": "uplod", "enabled": false }]"#,
            "did you mean \"upload\"?",
        ),
        (r#""depth": 1,"#, "trailing comma"),
    ] {
        project.write(
            "scout.config.json",
            format!(
                "\u{feff}{{\r\n\"url\": \"{}\",\r\n{line} }}",
                project.site.origin
            ),
        );
        project.scout(&["check"]).could_not_run(expected);
    }
}

#[test]
fn the_config_is_found_upwards_as_far_as_the_repository() {
    let project = Project::page("");
    project.write("a/b/file", "");
    project.scout(&["check", "--dir", "a/b"]).ok();
    assert_eq!(project.read(".scout/.gitignore"), "*\n");
    project.write("a/.git/HEAD", "");
    project
        .scout(&["check", "--dir", "a/b"])
        .could_not_run("does not know where the app is");
}

#[test]
fn no_browser_no_app_and_no_run_each_say_what_to_do() {
    let project = Project::page("");
    run(project
        .command(&["check"])
        .env("SCOUT_BROWSER", "/no/such/browser"))
    .could_not_run("SCOUT_BROWSER names /no/such/browser");
    run(project.command(&["check"]).env("SCOUT_BROWSER", "false")).could_not_run("did not start");
    let closed = Site::serve(&[], |_| None).origin.clone();
    project
        .scout(&["check", "--url", &closed])
        .could_not_run("the app does not answer");
    let ran = project.scout(&["call", "get_graph"]);
    assert_eq!(
        (ran.code, ran.out.as_str()),
        (
            1,
            "there is no run yet\nhint: start the app, then call run_check or run `scout check`\n"
        )
    );
}

#[test]
fn the_web_server_is_started_and_stopped_with_its_children() {
    let project = Project::page("");
    let port = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let command = format!(
        "node {} {port} & wait",
        repository("examples/shop/server.mjs").display()
    );
    project.configure(
        json!({ "url": format!("http://127.0.0.1:{port}"), "webServer": { "command": command } }),
    );
    has(
        &project.check(&["--depth", "0"])["screens"].to_string(),
        "/cart",
    );
    assert!(std::net::TcpStream::connect(("127.0.0.1", port)).is_err());
    project.configure(
        json!({ "url": format!("http://127.0.0.1:{port}"), "webServer": { "command": "echo no database; exit 3" } }),
    );
    project.scout(&["check"]).could_not_run("no database");
}

#[test]
fn init_writes_a_config_that_doctor_accepts() {
    let project = Project::page("");
    std::fs::remove_file(project.path("scout.config.json")).unwrap();
    assert_eq!(project.scout(&["doctor"]).code, 1);
    has(
        &project
            .scout(&["init", "--skill", "--url", &project.site.origin])
            .ok(),
        "mcpServers",
    );
    has(
        &project.read("scout/rules.d.ts"),
        "declare module 'scout/rules'",
    );
    has(&project.read(".claude/skills/scout/SKILL.md"), "run_check");
    has(&project.scout(&["doctor"]).ok(), "ok   browser");
    has(&project.scout(&["completions", "bash"]).ok(), "--max-steps");
}
