//! What an agent can do besides a plain click: hover, drag, scroll, type key by key, emulate, mock.

use crate::harness::*;

fn on(page: &str) -> (Project, Client) {
    let project = Project::app(&format!("acting/{page}.html"));
    let agent = project.open();
    (project, agent)
}

#[test]
fn a_hover_opens_a_menu_that_only_a_style_sheet_knows_of() {
    let (_project, mut agent) = on("hover");
    let index = agent.find("\"Products\" hoverable");
    has(
        &agent.text("browser_hover", json!({ "index": index })),
        "link \"Lamps\"",
    );
}

#[test]
fn a_click_follows_a_control_that_the_hover_moves() {
    let (project, mut agent) = on("shifting-row");
    has(&agent.click("link \"View\""), "/hover");
    assert_eq!(project.site.lines("POST"), NONE);
}

#[test]
fn an_html_drag_carries_its_data() {
    let (project, mut agent) = on("html-drag");
    let (index, to) = (agent.find("\"Write docs\" draggable"), agent.find("Done"));
    has(
        &agent.text("browser_drag", json!({ "index": index, "to": to })),
        "POST /api/moved → 200",
    );
    assert_eq!(project.site.bodies("POST"), ["docs"]);
}

#[test]
fn a_pointer_drag_reorders_a_list() {
    let (project, mut agent) = on("pointer-drag");
    let (index, to) = (agent.find("First"), agent.find("Third"));
    let dragged = agent.text("browser_drag", json!({ "index": index, "to": to }));
    has(
        &dragged,
        r#"New order: [2] button "Second", [3] button "Third", [1] button "First""#,
    );
    assert_eq!(project.site.bodies("POST"), ["Second,Third,First"]);
}

#[test]
fn scrolling_and_the_end_key_each_load_more_of_a_feed() {
    let (_project, mut agent) = on("feed");
    for round in 1..=10 {
        has(
            &agent.text("browser_scroll", json!({ "to": "bottom" })),
            &format!("\"Post {}\"", round * 20),
        );
        has(
            &agent.press("End"),
            &format!("\"Post {}\"", round * 20 + 10),
        );
    }
    has(
        &agent.text("browser_scroll", json!({ "to": "top" })),
        "Scrolled to 0 of",
    );
    has(
        &agent.text("browser_scroll", json!({ "by": 300 })),
        "Scrolled to 300 of",
    );
}

#[test]
fn a_click_has_its_button_its_modifiers_and_its_answer() {
    let (_project, mut agent) = on("buttons");
    let (row, greet) = (agent.find("Row"), agent.find("Greet"));
    for (input, expected) in [
        (
            json!({ "index": row, "button": "right" }),
            "contextmenu shift=false",
        ),
        (
            json!({ "index": row, "modifiers": ["Shift"] }),
            "click shift=true",
        ),
        (json!({ "index": greet, "promptText": "Ada" }), "Hello Ada"),
        (json!({ "index": greet, "dialog": "accept" }), "Hello you"),
        (json!({ "index": greet }), "Hello null"),
    ] {
        has(&agent.text("browser_click", input), expected);
    }
}

#[test]
fn a_mask_and_a_row_of_boxes_get_every_key() {
    let (_project, mut agent) = on("typing");
    has(&agent.fill("Phone", "5551234"), "value=\"(555) 1234\"");
    let filled = agent.fill("Digit 1", "482");
    for (name, digit) in [("Digit 1", 4), ("Digit 2", 8), ("Digit 3", 2)] {
        has(&filled, &format!("\"{name}\" value=\"{digit}\""));
    }
}

#[test]
fn a_code_editor_gets_exactly_the_given_text() {
    let (_project, mut agent) = on("code");
    has(&agent.fill("Code", "a\n b"), "Holds <a|_b>");
    has(&agent.fill("Code", ""), "Holds <>");
}

#[test]
fn an_emulated_device_is_judged_and_lasts_for_the_session() {
    let (_project, mut agent) = on("device");
    let narrow = agent.text(
        "browser_emulate",
        json!({ "mobile": true, "colorScheme": "dark" }),
    );
    for part in ["button \"Menu\"", "Night", "Finding (warning, layout)"] {
        has(&narrow, part);
    }
    agent.call("browser_open_tab", json!({}));
    has(&agent.snapshot(), "Menu");
    agent.call("browser_emulate", json!({ "mobile": false }));
    lacks(&agent.snapshot(), "Menu");
    agent.call("browser_open_tab", json!({ "session_id": "other" }));
    lacks(
        &agent.text("browser_snapshot", json!({ "session_id": "other" })),
        "Night",
    );
    agent.refused("browser_emulate", json!({ "width": 5 }), "100 to 7680");
}

#[test]
fn an_offline_page_is_told_and_reaches_nothing() {
    let (project, mut agent) = on("device");
    has(
        &agent.text("browser_emulate", json!({ "offline": true })),
        "Online: false",
    );
    let pinged = agent.click("Ping");
    has(&pinged, "No answer");
    lacks(&pinged, "Finding");
    assert_eq!(project.site.lines("GET /api"), NONE);
    agent.call("browser_emulate", json!({ "offline": false }));
    has(&agent.click("Ping"), "GET /api/ping → 200");
}

#[test]
fn what_the_app_does_with_a_mocked_failure_is_judged_and_the_failure_is_not() {
    let (project, mut agent) = on("saving");
    agent.call(
        "browser_mock",
        json!({ "url": "/api/notes", "method": "post", "status": 500 }),
    );
    let careless = agent.click("carelessly");
    has(&careless, "POST /api/notes → 500 (mocked)");
    has(&careless, "Finding (error, false-success)");
    lacks(&careless, "network");
    lacks(&agent.click("carefully"), "Finding");

    agent.call("browser_mock", json!({ "url": "**/api/*", "fail": true }));
    has(
        &agent.click("Load"),
        "Finding (error, script): Unhandled rejection",
    );
    assert_eq!(project.site.lines("POST"), NONE);

    agent.call("browser_mock", json!({ "url": "*", "clear": true }));
    has(&agent.click("carefully"), "POST /api/notes → 200");
}

#[test]
fn a_mock_gives_its_body_or_only_delays() {
    let (project, mut agent) = on("saving");
    agent.call(
        "browser_mock",
        json!({ "url": "/api/notes", "method": "GET", "body": { "notes": ["a", "b"] } }),
    );
    has(&agent.click("Load"), "\"a,b\"");
    agent.call(
        "browser_mock",
        json!({ "url": "/api/notes", "method": "POST", "delayMs": 50 }),
    );
    has(&agent.click("carefully"), "Saved");
    assert_eq!(project.site.lines("POST").len(), 1);
    for (input, cause) in [
        (json!({ "url": "/a" }), "it needs `status`"),
        (json!({ "url": "/a[", "fail": true }), "no glob"),
        (json!({ "url": "/a", "status": 99 }), "200 to 599"),
        (json!({ "url": "/a", "clear": true }), "no mock has"),
    ] {
        agent.refused("browser_mock", input, cause);
    }
}

#[test]
fn a_mock_cannot_take_a_tab_from_the_app() {
    let project = Project::blank();
    let mut agent = project.open();
    let other = project.site.other_origin();
    agent.call(
        "browser_mock",
        json!({ "url": format!("{other}/*"), "body": "<p>Elsewhere" }),
    );
    agent.refused(
        "browser_navigate",
        json!({ "url": format!("/redirect?{other}/a") }),
        "outside the app",
    );
}
