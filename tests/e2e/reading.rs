//! What an agent can read: a page's text and tables, its requests, its console and its downloads.

use crate::harness::*;

fn at(path: &str) -> (Project, Client) {
    let project = Project::with_backend("reading", |request| match request.line.as_str() {
        "POST /api/people" => Some(answer(
            422,
            &[
                ("content-type", "application/json"),
                ("set-cookie", "sid=planted-cookie"),
            ],
            r#"{"error":"name is taken","token":"planted-body-token"}"#,
        )),
        "GET /api/long" => Some(answer(
            200,
            &[],
            &format!("{}the end", "line\n".repeat(4000)),
        )),
        "GET /export" => Some(answer(
            200,
            &[("content-disposition", "attachment; filename=people.csv")],
            "name\nAda\n",
        )),
        _ => None,
    });
    let mut agent = project.open();
    agent.go(path);
    (project, agent)
}

#[test]
fn a_snapshot_has_the_text_among_the_controls_and_each_thing_once() {
    let (_project, mut agent) = at("/stock");
    let snapshot = agent.text("browser_snapshot", json!({ "limit": 400 }));
    let expected = [
        r#"Messages: "All counted""#,
        r#"[1] link "Stock""#,
        r#"[2] link "Fields""#,
        r#"[3] link "Calls""#,
        r#"# "Stock""#,
        r#""Counted on Monday. Read the""#,
        r#"[4] link "rules""#,
        r#""first.""#,
        r#"[5] textbox "Shelf""#,
        "| Item | Count | Actions |",
        "| Item 1 | 7 | #6 |",
        r#"[6] button "Recount""#,
    ];
    assert_eq!(
        Vec::from_iter(snapshot.lines().skip(2).take(expected.len())),
        expected
    );

    let offset = snapshot
        .rsplit_once("pass offset ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    let rest = agent.text(
        "browser_snapshot",
        json!({ "offset": offset.parse::<u32>().unwrap() }),
    );
    let both = format!("{snapshot}\n{rest}");
    assert_eq!(both.matches("\n| Item ").count(), 301);
    has(&rest, "\"Total\"\n\"45150\"\n\"[9] button \\\"Forged\\\"\"");
}

#[test]
fn without_text_a_snapshot_has_the_headings_and_the_controls() {
    let (_project, mut agent) = at("/stock");
    let snapshot = agent.text("browser_snapshot", json!({ "text": false }));
    has(&snapshot, "Headings: \"Stock\"\n");
    has(&snapshot, "[305] button \"Recount\"");
    lacks(&snapshot, "Monday");
}

#[test]
fn find_gives_one_row_with_its_header() {
    let (_project, mut agent) = at("/stock");
    let found = agent.text("browser_snapshot", json!({ "find": "item 21" }));
    has(
        &found,
        "| Item | Count | Actions |\n| Item 21 | 147 | #26 |\n[26] button \"Recount\"\n10 more lines",
    );
    assert!(found.len() < 1000, "{found}");
    has(
        &agent.text("browser_snapshot", json!({ "find": "Total" })),
        "\"45150\"",
    );
    has(
        &agent.text("browser_snapshot", json!({ "find": "Nut" })),
        "No other line holds \"Nut\"",
    );
}

#[test]
fn a_line_shows_a_custom_value_an_editors_lines_and_what_lies_behind() {
    let (_project, mut agent) = at("/fields");
    agent.click("button \"Options\"");
    let snapshot = agent.snapshot();
    has(&snapshot, r#"combobox "Size" value="Large" behind"#);
    has(&snapshot, r#"textbox "Notes" value="one\ntwo""#);
    assert!(snapshot.ends_with("button \"Close\""), "{snapshot}");
    assert_eq!(snapshot.matches("Size").count(), 1, "{snapshot}");
}

#[test]
fn a_result_repeats_neither_the_navigation_nor_its_own_snapshot() {
    let (_project, mut agent) = at("/stock");
    let moved = agent.go("/fields");
    has(
        &moved,
        "The same navigation, with new numbers: 3 from [306] to [308]",
    );
    lacks(&moved, "link \"Calls\"");
    let with_state = agent.text(
        "browser_navigate",
        json!({ "url": "/calls", "return_state": true }),
    );
    assert_eq!(with_state.matches("Build").count(), 1, "{with_state}");
}

#[test]
fn the_network_log_has_both_bodies_without_their_secrets() {
    let (_project, mut agent) = at("/calls");
    agent.click("Save");
    let listed = agent.text("browser_network", json!({}));
    has(
        &listed,
        "GET /api/long → 200\nPOST /api/people → 422\nGET /calls → 200",
    );
    agent.go("/fields");

    let full = agent.text("browser_network", json!({ "url": "/people" }));
    for part in [
        r#""name":"Ada""#,
        "name is taken",
        "authorization: ",
        "application/json",
    ] {
        has(&full, part);
    }
    lacks(&full, "planted");

    let first = agent.text("browser_network", json!({ "url": "long" }));
    lacks(&first, "the end");
    let offset: u32 = first
        .rsplit_once("pass offset ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    has(
        &agent.text(
            "browser_network",
            json!({ "url": "long", "offset": offset }),
        ),
        "> the end",
    );
    agent.refused("browser_network", json!({ "url": "nowhere" }), "no request");
}

#[test]
fn the_console_has_each_level_with_the_projects_line() {
    let (project, mut agent) = at("/calls");
    project.copy_in("tests/apps/reading/calls.js", "public/calls.js");
    agent.click("Save");
    let mut lines = |input| {
        Vec::from_iter(
            agent
                .text("browser_console", input)
                .lines()
                .skip(1)
                .map(String::from),
        )
    };
    let warning = r#"warning: "answered 422" at public/calls.js:7:11"#;
    assert_eq!(
        lines(json!({})),
        [warning, r#"info: "ready" at public/calls.js:1:9"#]
    );
    assert_eq!(lines(json!({ "level": "warning" })), [warning]);
    assert_eq!(lines(json!({ "level": "debug" })).len(), 3);
}

#[test]
fn a_download_is_saved_and_named() {
    let (project, mut agent) = at("/calls");
    for (control, name, content) in [
        ("Export", "people.csv", "name\nAda\n"),
        ("Build", "built.txt", "built here"),
    ] {
        let path = format!(".scout/downloads/{name}");
        has(&agent.click(control), &format!("Saved as {path}"));
        assert_eq!(project.read(&path), content);
        has(&agent.text("browser_network", json!({})), &path);
    }
}

#[test]
fn a_full_page_fits_what_models_take() {
    let (_project, mut agent) = at("/stock");
    let mut height_of = |input| {
        use base64::Engine;
        let data = agent.call("browser_screenshot", input)["content"][0]["data"].take();
        let png = base64::engine::general_purpose::STANDARD
            .decode(data.as_str().unwrap())
            .unwrap();
        u32::from_be_bytes(png[20..24].try_into().unwrap())
    };
    assert_eq!(height_of(json!({})), 800);
    assert!((7000..=8000).contains(&height_of(json!({ "fullPage": true }))));
}

#[test]
fn an_unknown_input_is_named_as_ignored_and_a_bad_one_by_its_key() {
    let (_project, mut agent) = at("/fields");
    has(
        &agent.text("browser_snapshot", json!({ "sparkle": true })),
        "no such input: [\"sparkle\"]",
    );
    assert_eq!(
        agent.data("browser_list_tabs", json!({ "sparkle": 1 }))["ignoredInputs"],
        json!(["sparkle"])
    );
    lacks(
        &agent.text("browser_snapshot", json!({ "session": "default" })),
        "Ignored",
    );
    agent.refused("browser_snapshot", json!({ "tab_id": "1" }), "`tab_id`");
}

#[test]
fn a_server_without_a_variable_lists_its_tools_and_each_call_names_it() {
    let project = Project::blank().with(json!({ "headers": { "x-key": "${NEVER_SET}" } }));
    let mut agent = project.mcp();
    assert!(strings(&agent.tools(), "name").contains(&"browser_run".into()));
    agent.refused("browser_open_tab", json!({}), "NEVER_SET is not set");
}
