//! Tabs, snapshots, actions and sessions.

use std::sync::Barrier;

use crate::harness::*;

#[test]
fn a_click_names_the_controls_requests_and_findings_that_it_caused() {
    let project = Project::app("agent/new-control");
    let mut client = project.open();
    let first = client.text("browser_click", json!({ "ref": "e1" }));
    has(&first, "New controls:\n[2] button \"Added\"");

    // The new button comes first on the page, yet the old one keeps its number.
    let second = client.text("browser_click", json!({ "index": 1 }));
    has(
        &second,
        "Requests: GET /status/500 → 500\nFinding (error, network)",
    );
}

#[test]
fn a_fill_can_submit_and_a_key_goes_to_the_focused_field() {
    let project = Project::app("agent/fields");
    let mut client = project.open();
    let input = json!({ "index": client.find("Name"), "text": "Zoë", "submit": true });
    has(&client.text("browser_fill", input), "\"Hello Zoë\"");
    has(&client.press("Escape"), "\"Escaped\"");
}

#[test]
fn a_password_is_neither_shown_nor_logged() {
    let project = Project::app("agent/fields");
    let reply = project.open().fill("Secret", "hunter2");
    has(&reply, "value=\"•••\"");
    lacks(&reply, "hunter2");
    let log = project.read(".scout/actions.jsonl");
    has(&log, "browser_fill");
    lacks(&log, "hunter2");
}

#[test]
fn a_select_takes_an_options_label_and_lists_them_for_a_wrong_one() {
    let project = Project::app("agent/fields");
    let mut client = project.open();
    has(&client.fill("Size", "Large"), "\"xl\"");
    let input = json!({ "index": client.find("Size"), "text": "Huge" });
    client.refused("browser_fill", input, "\"Small\", \"Large\"");
}

#[test]
fn a_field_refuses_text_that_its_type_cannot_hold() {
    let project = Project::app("agent/fields");
    let mut client = project.open();
    for (field, text, expected) in [
        ("Count", "many", "takes only a number"),
        ("Day", "soon", "dates are written 2030-01-31"),
    ] {
        let input = json!({ "index": client.find(field), "text": text });
        client.refused("browser_fill", input, expected);
    }
    has(&client.snapshot(), "value=\"3\"");
    has(&client.fill("Count", "-1.5"), "value=\"-1.5\"");
}

#[test]
fn a_click_declines_a_confirm_unless_told_to_accept_and_can_be_double() {
    let project = Project::app("agent/confirm");
    let mut client = project.open();
    for (input, expected) in [
        (json!({ "index": 1 }), "\"No\""),
        (json!({ "index": 1, "dialog": "accept" }), "\"Yes\""),
        (json!({ "index": 1, "clicks": 2 }), "\"Twice\""),
    ] {
        has(&client.text("browser_click", input), expected);
    }
}

#[test]
fn a_screenshot_is_of_the_viewport_or_of_one_control() {
    let project = Project::app("common/working-button.html");
    let mut client = project.open();
    let viewport = client.call("browser_screenshot", json!({}))["content"][0].take();
    let control = client.call("browser_screenshot", json!({ "index": 1 }))["content"][0].take();
    assert_eq!(viewport["mimeType"], "image/png");
    assert_eq!(control["mimeType"], "image/png");
    assert_ne!(viewport["data"], control["data"]);
}

#[test]
fn a_number_from_the_last_page_is_stale() {
    let project = Project::app("agent/history");
    let mut client = project.open();
    let stay = client.find("Stay");
    has(&client.click("link"), "/next");
    client.refused("browser_click", json!({ "index": stay }), "stale");
}

#[test]
fn a_tab_moves_through_its_history() {
    let project = Project::app("agent/history");
    let mut client = project.open();
    client.click("link");
    for (history, heading) in [("back", "Home"), ("reload", "Home"), ("forward", "Next")] {
        let input = json!({ "history": history, "return_state": true });
        has(
            &client.text("browser_navigate", input),
            &format!("# \"{heading}\""),
        );
    }
}

#[test]
fn a_task_stays_set_in_the_action_log() {
    let project = Project::app("common/working-button.html");
    let mut client = project.open();
    client.text(
        "browser_press_key",
        json!({ "key": "Escape", "task": "Leaving" }),
    );
    client.click("Go");
    let log: Value = project
        .read(".scout/actions.jsonl")
        .lines()
        .map(parse)
        .collect();
    assert_eq!(strings(&log, "task"), ["Testing", "Leaving", "Leaving"]);
}

#[test]
fn a_large_page_comes_in_pages() {
    let project = Project::app("agent/large-page");
    let mut client = project.open();
    let first = client.snapshot();
    assert!(first.len() < 20_000);
    has(&first, "of 5000 shown");
    let last = client.text("browser_snapshot", json!({ "offset": 4999, "limit": 5 }));
    has(&last, "\n[5000] button \"Row [4999]\"\n");
}

#[test]
fn a_selector_that_does_not_parse_still_gives_the_snapshot() {
    let project = Project::app("common/working-button.html");
    let snapshot = project
        .open()
        .text("browser_snapshot", json!({ "wait_for_selector": "[" }));
    has(&snapshot, "readiness: error");
    has(&snapshot, "button \"Go\"");
}

#[test]
fn a_click_is_answered_only_after_its_whole_chain_of_requests() {
    let project = Project::app("agent/request-chain");
    let mut client = project.open();
    for click in 1..=25 {
        let reply = client.text("browser_click", json!({ "index": 1 }));
        has(&reply, &format!("Done {click}"));
    }
}

/// An app that answers `POST /api/meet` only once this many such requests are waiting.
fn meeting_of(sessions: usize) -> Project {
    let everyone = Barrier::new(sessions);
    Project::with_backend("agent/sessions", move |request| {
        if request.line == "POST /api/meet" {
            everyone.wait();
        }
        None
    })
}

#[test]
fn sessions_have_their_own_cookies_and_keep_their_calls_in_order() {
    let project = meeting_of(2);
    let mut client = project.mcp();
    // The calls of one session are sent without waiting, and must still run in order.
    let mut clicks = Vec::new();
    for name in ["a", "b"] {
        let url = format!("/?{name}");
        client.begin(
            "browser_open_tab",
            json!({ "session_id": name, "url": url }),
        );
        clicks.push(client.begin("browser_click", json!({ "session": name, "index": 1 })));
    }
    for click in clicks {
        has(&client.result(click).to_string(), "POST /api/meet → 200");
    }
    let requests = project.site.received("POST /api/meet");
    let mut cookies: Vec<_> = requests.iter().map(|request| &request.cookie).collect();
    cookies.sort();
    assert_eq!(cookies, ["who=a", "who=b"]);
}

#[test]
fn a_session_sees_only_its_own_tabs() {
    let project = Project::blank();
    let mut client = project.mcp();
    client.data("browser_open_tab", json!({ "session_id": "a" }));
    let tab = client.data("browser_open_tab", json!({ "session_id": "b" }))["tab_id"].take();
    let from_other_session = json!({ "session_id": "a", "tab_id": tab });
    client.refused("browser_snapshot", from_other_session, "has no tab");

    let listed = client.data("browser_list_tabs", json!({ "session_id": "b" }));
    assert_eq!(listed["tabs"][0]["tab_id"], tab);
    let left = client.data("browser_close_tab", json!({ "session_id": "b" }));
    assert_eq!(left["tabs"], json!([]));
}

#[test]
fn sixteen_sessions_work_at_once() {
    let names: Vec<String> = (0..16).map(|number| format!("session{number}")).collect();
    let project = meeting_of(names.len());
    let mut client = project.mcp();
    let mut openings = Vec::new();
    for name in &names {
        let input = json!({ "session_id": name, "url": format!("/?{name}") });
        openings.push(client.begin("browser_open_tab", input));
    }
    for opening in openings {
        client.result(opening);
    }
    let mut clicks = Vec::new();
    for name in &names {
        let input = json!({
            "session_id": name,
            "index": 1,
            "return_state": true,
            "wait_for_selector": "[role=status]:not(:empty)",
        });
        clicks.push(client.begin("browser_click", input));
    }
    for (name, click) in names.iter().zip(clicks) {
        has(
            &client.result(click).to_string(),
            &format!("Done as {name}."),
        );
    }
}
