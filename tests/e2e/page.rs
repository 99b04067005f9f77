//! Tabs, snapshots, actions and sessions.

use crate::harness::*;

#[test]
fn actions_say_what_changed_and_numbers_stay_with_their_elements() {
    let project = Project::pages(&[
        ("/next", "<h1>Next</h1><button>Other</button>"),
        ("/", "<h1>Home</h1><button onclick=\"insertAdjacentHTML('beforebegin', '<button>Added</button>'); fetch('/status/500')\">Add</button>
          <input aria-label=Name onkeydown=\"event.key == 'Enter' ? say('Hello ' + value) : event.key == 'Escape' && say('Escaped')\">
          <input type=password aria-label=Secret><select aria-label=Size onchange='say(value)'><option>Small<option value=xl>Large</select>
          <button onclick=\"say(confirm('Sure?') ? 'Yes' : 'No')\" ondblclick=\"say('Twice')\">Ask</button><a href=/next>Next</a>
          <script>onbeforeunload = (event) => event.preventDefault()</script>"),
    ]);
    let mut client = project.open();
    let [add, name, secret, size, ask] =
        ["Add", "Name", "Secret", "Size", "Ask"].map(|label| client.find(label));
    for (tool, input, expected) in [
        (
            "browser_click",
            json!({ "ref": "e1" }),
            "New controls:\n[7] button \"Added\"",
        ),
        (
            "browser_click",
            json!({ "index": add }),
            "Requests: GET /status/500 → 500\nFinding (error, network)",
        ),
        (
            "browser_fill",
            json!({ "index": name, "text": "Zoë", "submit": true }),
            "\"Hello Zoë\"",
        ),
        (
            "browser_press_key",
            json!({ "key": "Escape", "task": "Leaving" }),
            "\"Escaped\"",
        ),
        (
            "browser_fill",
            json!({ "index": secret, "text": "hunter2" }),
            "value=\"•••\"",
        ),
        (
            "browser_fill",
            json!({ "index": size, "text": "Large" }),
            "\"xl\"",
        ),
        ("browser_click", json!({ "index": ask }), "\"No\""),
        (
            "browser_click",
            json!({ "index": ask, "dialog": "accept" }),
            "\"Yes\"",
        ),
        (
            "browser_click",
            json!({ "index": ask, "clicks": 2 }),
            "\"Twice\"",
        ),
    ] {
        has(&client.text(tool, input), expected);
    }
    client.refused(
        "browser_fill",
        json!({ "index": size, "text": "Huge" }),
        "\"Small\", \"Large\"",
    );
    client.refused(
        "browser_press_key",
        json!({ "key": "Entr" }),
        "no key named",
    );
    for input in [json!({}), json!({ "index": add })] {
        assert_eq!(
            client.call("browser_screenshot", input, false)["content"][0]["mimeType"],
            "image/png"
        );
    }
    has(&client.click("link"), "/next");
    client.refused("browser_click", json!({ "index": add }), "stale");
    for (history, heading) in [("back", "Home"), ("reload", "Home"), ("forward", "Next")] {
        has(
            &client.text(
                "browser_navigate",
                json!({ "history": history, "return_state": true }),
            ),
            &format!("Headings: \"{heading}\""),
        );
    }
    let log = project.read(".scout/actions.jsonl");
    assert_eq!(
        [log.lines().next(), log.lines().last()].map(|line| serde_json::from_str::<Value>(
            line.unwrap()
        )
        .unwrap()["task"]
            .take()),
        ["Testing", "Leaving"]
    );
    lacks(&log, "hunter2");
}

#[test]
fn a_large_page_comes_in_pages() {
    let project = Project::page(
        "<script>for (let i = 0; i < 5000; i++) document.write(`<button>Row\\n[${i}]</button>`)</script>",
    );
    let mut client = project.open();
    let first = client.snapshot();
    assert!(first.len() < 20_000);
    has(&first, "of 5000 shown");
    has(
        &client.text("browser_snapshot", json!({ "offset": 4999, "limit": 5 })),
        "\n[5000] button \"Row [4999]\"\n",
    );
    has(
        &client.text("browser_snapshot", json!({ "wait_for_selector": "[" })),
        "readiness: error",
    );
    client.refused(
        "browser_snapshot",
        json!({ "wait_timeout_ms": 5 }),
        "needs wait_for_selector",
    );
}

#[test]
fn sessions_have_their_own_cookies_and_tabs_and_run_at_the_same_time() {
    // Answers only once both sessions have asked.
    let both = std::sync::Barrier::new(2);
    let page = "<button onclick=\"document.cookie = 'who=' + location.search.slice(1); fetch('/api/meet')\">Meet</button>";
    let project = Project::on(Site::serve(&[("/", page)], move |request| {
        (request.line == "GET /api/meet")
            .then(|| both.wait())
            .and(None)
    }));
    let mut client = project.mcp();
    // The calls of one session are sent without waiting, and must still run in order.
    let sent = ["a", "b"].map(|name| {
        let opened = client.begin(
            "browser_open_tab",
            json!({ "session_id": name, "url": format!("/?{name}") }),
        );
        (
            opened,
            client.begin("browser_click", json!({ "session": name, "index": 1 })),
        )
    });
    let tabs = sent.map(|(opened, clicked)| {
        has(&client.result(clicked).to_string(), "GET /api/meet → 200");
        client.result(opened)["structuredContent"]["tab_id"].take()
    });
    let mut cookies: Vec<_> = project
        .site
        .received("GET /api/meet")
        .into_iter()
        .map(|request| request.cookie)
        .collect();
    cookies.sort();
    assert_eq!(cookies, ["who=a", "who=b"]);
    client.refused(
        "browser_snapshot",
        json!({ "session_id": "a", "tab_id": tabs[1] }),
        "has no tab",
    );
    assert_eq!(
        client.data("browser_list_tabs", json!({ "session_id": "b" }))["tabs"][0]["tab_id"],
        tabs[1]
    );
    assert_eq!(
        client.data("browser_close_tab", json!({ "session_id": "b" }))["tabs"],
        json!([])
    );
}

#[test]
fn a_click_is_answered_only_after_its_whole_chain_of_requests() {
    let project = Project::page(
        "<button onclick='go()'>Go</button><script>let clicks = 0;
         async function go() { for (let left = 8; left--; ) await (await fetch('/api/next')).json(); say('Done ' + ++clicks) }</script>",
    );
    let mut client = project.open();
    (1..=25).for_each(|click| {
        has(
            &client.text("browser_click", json!({ "index": 1 })),
            &format!("Done {click}"),
        )
    });
}

#[test]
fn a_field_refuses_text_that_its_type_cannot_hold() {
    let project = Project::page(
        "<input type=number aria-label=Count value=3><input type=date aria-label=Day>",
    );
    let mut client = project.open();
    let [count, day] = ["Count", "Day"].map(|label| client.find(label));
    client.refused(
        "browser_fill",
        json!({ "index": count, "text": "many" }),
        "takes only a number",
    );
    client.refused(
        "browser_fill",
        json!({ "index": day, "text": "soon" }),
        "dates are written 2030-01-31",
    );
    has(&client.text("browser_snapshot", json!({})), "value=\"3\"");
    has(
        &client.text("browser_fill", json!({ "index": count, "text": "-1.5" })),
        "value=\"-1.5\"",
    );
}
