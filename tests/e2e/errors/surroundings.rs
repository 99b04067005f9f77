//! A browser, an app or a sign-in that does not work.

use crate::harness::*;

#[test]
fn no_browser() {
    let project = Project::blank();
    let mut transcript = Transcript::of(&project);
    for browser in [project.path("missing").to_str().unwrap(), "/bin/false"] {
        transcript.note(&format!("SCOUT_BROWSER={browser}"));
        transcript.command(project.command(&["check"]).env("SCOUT_BROWSER", browser), 2);
    }
    transcript.note("Nothing listens at the address, and then something that is no browser");
    let closed = ClosedPort::reserve();
    transcript.scout(&format!("check --cdp {}", closed.origin), 2);
    transcript.scout(&format!("check --cdp {}", project.site.origin), 2);
    transcript.matches_snapshot("errors-browser");
}

#[test]
fn no_program_to_open_the_report_with() {
    let project = Project::blank();
    project.check(&[]);
    let mut transcript = Transcript::of(&project);
    transcript.command(
        project
            .command(&["graph", "--open"])
            .env("BROWSER", "no-such-opener"),
        2,
    );
    transcript.matches_snapshot("errors-opener");
}

#[test]
fn no_app() {
    let closed = ClosedPort::reserve();
    let project = Project::blank().with(json!({ "url": closed.origin }));
    let mut transcript = Transcript::of(&project);
    transcript.scout("check", 2);
    transcript.scout("call browser_open_tab", 1);
    transcript.scout("call run_check", 1);
    transcript.scout("doctor", 1);

    transcript.note("The entry redirects to another site, and then has no content");
    let site = &project.site;
    let away = site.url(&format!("/redirect?{}/", site.other_origin()));
    transcript.scout(&format!("check --url {away}"), 2);
    transcript.scout(&format!("check --url {}", site.url("/status/204")), 2);
    transcript.matches_snapshot("errors-app");
}

#[test]
fn a_web_server_that_does_not_start() {
    let closed = ClosedPort::reserve();
    let project = Project::blank();
    let mut transcript = Transcript::of(&project);
    for web_server in [
        json!({ "command": "echo no database; exit 3" }),
        json!({ "command": "echo starting; tail -f /dev/null", "timeout": 1 }),
        json!({ "command": "true", "url": project.site.origin, "reuseExisting": false }),
    ] {
        transcript.note(&web_server.to_string());
        project.configure(json!({ "url": closed.origin, "webServer": web_server }));
        transcript.scout("check", 2);
    }
    transcript.matches_snapshot("errors-web-server");
}

#[test]
fn a_sign_in_that_fails() {
    let project = Project::app("errors/sign-in");
    project.write("text.json", "not JSON");
    let password = json!({ "fill": "Password", "text": "${TEST_PASSWORD}" });
    let mut transcript = Transcript::of(&project);
    for auth in [
        json!({ "storageState": "missing.json" }),
        json!({ "storageState": "text.json" }),
        json!({ "steps": [password, { "click": "Log in" }], "waitFor": "/home" }),
        json!({ "steps": [{ "click": "Sign on" }] }),
        json!({ "steps": [{ "press": "Entr" }] }),
        json!({ "steps": [{ "eval": "null.x" }] }),
        json!({ "steps": [{ "goto": project.site.other_origin() }] }),
    ] {
        transcript.note(&auth.to_string());
        project.configure(json!({ "auth": auth }));
        transcript.scout("check", 2);
    }
    transcript.matches_snapshot("errors-sign-in");
}
