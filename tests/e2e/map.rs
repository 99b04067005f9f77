//! What a check reaches, and how it names it.

use std::process::Command;

use crate::harness::*;

/// The screens of a check, which must find nothing.
#[track_caller]
fn screens(project: &Project) -> Value {
    let mut result = project.check(&[]);
    assert_eq!(placed_findings(&result), NONE);
    result["screens"].take()
}

/// Each page requests `/api/hit/` and its own name when its control is used.
#[test]
fn every_kind_of_control_is_walked() {
    let project = Project::app("map/controls");
    project.configure(json!({ "origins": [project.site.other_origin()] }));
    let result = project.check_cases();
    assert_eq!(placed_findings(&result), NONE);

    let pages = cases("map/controls");
    assert_eq!(
        list(&result["screens"]).len(),
        pages.len() + 1,
        "the pages and the entry"
    );
    for name in pages {
        let hits = project.site.lines(&format!("GET /api/hit/{name}"));
        assert_ne!(hits, NONE, "the control in {name}.html was not used");
    }
    assert_eq!(
        project.site.lines("GET /api/hit/select"),
        ["GET /api/hit/select?medium", "GET /api/hit/select?large"]
    );
}

#[test]
fn screens_are_named_without_their_data_and_can_be_read_back() {
    let project = Project::app("map/screens");
    project.configure(json!({ "routes": ["/blog/:slug"], "seeds": ["/api/secret"] }));
    let expected = [
        "/",
        "/ [New order]",
        "/ [Tools]",
        "/#/active",
        "/#/active [New order]",
        "/#/active [Tools]",
        "/api/secret",
        "/blog/:slug",
        "/help",
        "/late",
        "/orders/:id",
    ];
    assert_eq!(screens(&project), json!(expected));

    // The crawl is the slow part, so each reader of its map is tried on this one.
    let mut client = project.mcp();
    only_the_seed_is_unreachable(&mut client);
    a_late_change_of_screen_is_a_delayed_edge(&mut client);
    the_shortest_way_is_planned(&mut client);
    skipped_controls_have_their_reasons(&mut client);
    a_short_page_says_how_to_get_the_next(&mut client);
    a_mistyped_screen_gets_a_suggestion(&mut client);
}

fn only_the_seed_is_unreachable(client: &mut Client) {
    let graph = client.data("get_graph", json!({}));
    assert_eq!(graph["entry"], "/");
    for screen in list(&graph["screens"]) {
        assert_eq!(
            screen["reachable"] == false,
            screen["id"] == "/api/secret",
            "{screen}"
        );
    }
    client.refused(
        "plan_path",
        json!({ "to": "/api/secret" }),
        "no observed way",
    );
}

fn a_late_change_of_screen_is_a_delayed_edge(client: &mut Client) {
    let node = client.data("get_node", json!({ "id": "/" }));
    let late = list(&node["actions"])
        .iter()
        .find(|action| action["to"] == "/late");
    assert_eq!(late.unwrap()["delayed"], true);
}

fn the_shortest_way_is_planned(client: &mut Client) {
    let path = client.data(
        "plan_path",
        json!({ "from": "/orders/:id", "to": "/blog/:slug" }),
    );
    assert_eq!(
        strings(&path["steps"], "action"),
        ["click /orders/:id.link:help@nav", "click /help.link:post"]
    );
}

fn skipped_controls_have_their_reasons(client: &mut Client) {
    let counted = client.data("get_uncovered", json!({}));
    assert_eq!(counted["reasons"]["repeat"], Value::Null);
    let uncovered = client.data("get_uncovered", json!({ "repeats": true }));
    assert_eq!(
        counted["repeats"],
        list(&uncovered["reasons"]["repeat"]).len()
    );
    for (reason, element) in [
        ("disabled", "/.button:off"),
        ("external", "/.link:away"),
        ("repeat", "/.link:two"),
    ] {
        has(&uncovered["reasons"][reason].to_string(), element);
    }
}

fn a_short_page_says_how_to_get_the_next(client: &mut Client) {
    let graph = client.data("get_graph", json!({ "limit": 2 }));
    has(&graph["omitted"].to_string(), "pass offset 2");
}

fn a_mistyped_screen_gets_a_suggestion(client: &mut Client) {
    client.refused(
        "get_node",
        json!({ "id": "/order" }),
        "the nearest are /orders/:id",
    );
}

/// Gives the `run.json` that one tab and four tabs must agree on.
fn run_at_any_concurrency(budget: &str) -> String {
    let project = Project::app("map/screens");
    let run_with = |tabs| {
        project.check(&["--concurrency", tabs, "--max-steps", budget]);
        project.read(".scout/run.json")
    };
    let alone = run_with("1");
    assert_eq!(alone, run_with("4"));
    alone
}

#[test]
fn the_run_is_the_same_at_any_concurrency() {
    lacks(&run_at_any_concurrency("1000"), "raise maxSteps");
}

#[test]
fn the_run_is_the_same_at_any_concurrency_when_the_budget_runs_out() {
    has(&run_at_any_concurrency("12"), "raise maxSteps");
}

#[test]
fn forms_get_values_that_pass_their_validation() {
    let project = Project::app("map/form-values");
    assert_eq!(screens(&project), json!(["/", "/done"]));
    let submitted = "GET /done?mail=scout%40example.com&code=AA-111&n=5&day=2031-02-01\
                     &zip=12345&long=scoutxxx&s=x&ok=on";
    assert_eq!(project.site.lines("GET /done"), [submitted]);
}

#[test]
fn the_full_browser_gives_the_same_map() {
    let full_browser = [
        "chromium",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ]
    .into_iter()
    .find(|name| Command::new(name).arg("--version").output().is_ok())
    .expect("the tests need a full browser");

    let project = Project::app("map/screens");
    let mut check = project.command(&["check", "--format", "json", "--depth", "0"]);
    let result = run(check.env("SCOUT_BROWSER", full_browser)).ok();
    assert_eq!(parse(&result), project.check(&["--depth", "0"]));
}

#[test]
fn the_apps_own_back_button_follows_the_way() {
    let project = Project::app("map/back-button");
    assert_eq!(screens(&project), json!(["/", "/next"]));
    let node = project.call("get_node", json!({ "id": "/next" }));
    assert_eq!(node["actions"][0]["to"], "/");
}

#[test]
fn a_scaled_frame_takes_clicks() {
    let project = Project::app("map/scaled-frame");
    assert_eq!(screens(&project), json!(["/"]));
    assert_eq!(project.site.lines("GET /api"), ["GET /api/inner"]);
}
