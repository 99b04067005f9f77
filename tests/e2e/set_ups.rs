//! What real projects need before a check can start: credentials, devices, monorepos.

use std::collections::BTreeSet;

use crate::harness::*;

fn distinct(lines: Vec<String>) -> Vec<String> {
    BTreeSet::from_iter(lines).into_iter().collect()
}

/// `ann:open-sesame`
const AUTHORIZATION: &str = "Basic YW5uOm9wZW4tc2VzYW1l";

#[test]
fn credentials_answer_the_apps_challenge_and_nobody_elses() {
    let project = Project::with_backend("set-ups/api", |request| {
        let challenge = [
            ("www-authenticate", "Basic realm=staging"),
            ("access-control-allow-origin", "*"),
        ];
        (request.header("authorization") != AUTHORIZATION)
            .then(|| answer(401, &challenge, "No entry"))
    });
    let in_url = project.site.origin.replace("//", "//ann:open-sesame@");
    let credentials =
        |password| json!({ "httpCredentials": { "username": "ann", "password": password } });
    for config in [json!({ "url": in_url }), credentials("open-sesame")] {
        project.configure(config);
        assert_eq!(
            project.findings(),
            ["warning network: GET //localhost/api/other returned 401"]
        );
        lacks(&project.read(".scout/states.json"), "open-sesame");
    }
    project.configure(credentials("wrong"));
    has(&project.findings().concat(), "GET / returned 401");
}

#[test]
fn headers_go_to_the_apps_origins_only() {
    let project = Project::app("set-ups/api").with(json!({ "headers": { "X-Preview": "on" } }));
    assert_eq!(project.findings(), NONE);
    let header_of = |line| {
        project.site.received(line)[0]
            .header("x-preview")
            .to_owned()
    };
    assert_eq!(
        ["GET /", "GET /api/own", "GET /api/other"].map(header_of),
        ["on", "on", ""]
    );
}

#[test]
fn each_context_has_its_own_device() {
    let phone =
        json!({ "name": "phone", "mobile": true, "locale": "de-DE", "colorScheme": "dark" });
    let project =
        Project::app("set-ups/device").with(json!({ "contexts": [{ "name": "desk" }, phone] }));
    project.check(&[]);
    assert_eq!(
        distinct(project.site.lines("GET /api/device")),
        [
            "GET /api/device?1280,en-US,true,false",
            "GET /api/device?390,de-DE,false,true"
        ]
    );
    has(
        project.site.received("GET /api/device?390")[0].header("accept-language"),
        "de-DE",
    );
}

#[test]
fn a_sign_in_in_indexeddb_is_carried_from_steps_and_from_a_state_file() {
    let project = Project::app("set-ups/database");
    let since = json!({ "k": "since", "v": { "d": "2001-01-01T00:00:00.000Z" } });
    let record = json!({ "key": "current", "valueEncoded": { "o": [since], "id": 1 } });
    let store =
        json!({ "name": "users", "autoIncrement": false, "indexes": [], "records": [record] });
    let database = json!({ "name": "account", "version": 1, "stores": [store] });
    let origin =
        json!({ "origin": project.site.origin, "localStorage": [], "indexedDB": [database] });
    project.write(
        "state.json",
        json!({ "cookies": [], "origins": [origin] }).to_string(),
    );

    for (auth, seen) in [
        (
            json!({ "steps": [{ "click": "Enter" }] }),
            "GET /api/seen?1970",
        ),
        (
            json!({ "storageState": "state.json" }),
            "GET /api/seen?2001",
        ),
    ] {
        project.site.forget();
        project.configure(json!({ "auth": auth, "seeds": ["/?again"], "concurrency": 1 }));
        assert_eq!(project.findings(), NONE);
        assert_eq!(project.site.lines("GET /api/seen"), [seen, seen]);
    }
}

#[test]
fn a_package_of_a_monorepo_finds_what_lies_above_it() {
    let project = Project::app("oracles/a11y/faint-text");
    project.remove("scout.config.json");
    project.write(".git/HEAD", "");
    project.write("state.json", r#"{ "cookies": [] }"#);
    project.install_axe();
    let config =
        json!({ "url": project.site.origin, "auth": { "storageState": "../../state.json" } });
    project.write("apps/web/scout.config.json", config.to_string());

    let in_package = |command| project.scout(&[command, "--dir", "apps/web"]).ok();
    has(&in_package("check"), "(axe: color-contrast)");
    has(&in_package("doctor"), "axe      runs from");
    has(&in_package("init"), r#""args":["mcp","--dir","apps/web"]"#);
}

#[test]
fn uiscouts_files_keep_their_meaning_and_the_apps_own_rule_files_are_left_alone() {
    let project = Project::app("set-ups/uiscout").with_files("set-ups/uiscout/project");
    project.remove("scout.config.json");
    project.write("next.config.js", "");
    project.write("app/(shop)/page.tsx", "");
    let config = json!({ "url": project.site.origin, "seeds": ["auto"] });
    project.write("uiscout.config.json", config.to_string());
    let result = project.check(&[]);
    assert_eq!(
        findings(&result),
        ["error rule: Rule meantToBreak (shop.rules.ts) does not hold"]
    );
    has(
        &result["notes"].to_string(),
        "where uiscout enters it through the history API",
    );
}

#[test]
fn a_control_left_of_the_viewport_is_walked_where_a_style_says_right_to_left() {
    let project = Project::app("set-ups/right-to-left");
    project.check(&[]);
    assert_ne!(project.site.lines("GET /api/far"), NONE);
}

#[test]
fn a_damaged_cache_is_compiled_again() {
    let project = Project::blank();
    let write_fixture = || {
        run(project
            .command(&["fixture", "txt", "-o", "a.txt"])
            .env("XDG_CACHE_HOME", project.path("cache")))
        .ok()
    };
    write_fixture();
    project.remove("a.txt");
    let compiled = std::fs::read_dir(project.path("cache/scout/plugins")).unwrap();
    let mut compiled: Vec<_> = compiled.map(|entry| entry.unwrap().path()).collect();
    compiled.retain(|path| path.extension().is_some_and(|end| end == "cwasm"));
    let whole = std::fs::read(&compiled[0]).unwrap();
    let mut damaged = whole.clone();
    damaged[4096..whole.len() / 2].fill(0);
    std::fs::write(&compiled[0], damaged).unwrap();

    write_fixture();
    assert!(std::fs::read(&compiled[0]).unwrap() == whole);
}
