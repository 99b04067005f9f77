//! An agent's actions that cannot be taken.

use crate::harness::*;

#[test]
fn navigations_that_cannot_be_made() {
    let project = Project::blank().with(json!({
        "block": ["**/ads/**"],
        "contexts": [{ "name": "guest" }, { "name": "staff" }],
    }));
    let other = project.site.other_origin();
    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({}),
        json!({ "url": "/", "history": "back" }),
        json!({ "history": "sideways" }),
        json!({ "history": "forward" }),
        json!({ "history": "back" }),
        json!({ "url": "http://" }),
        json!({ "url": other }),
        json!({ "url": "javascript:1" }),
        json!({ "url": format!("/redirect?{other}/") }),
        json!({ "url": "/ads/banner" }),
        json!({ "url": "/status/204" }),
        json!({ "url": "/", "tab_id": 99 }),
    ] {
        transcript.refusal(&mut client, "browser_navigate", input);
    }
    transcript.refusal(
        &mut client,
        "browser_open_tab",
        json!({ "context": "staff" }),
    );
    transcript.matches_snapshot("errors-navigation");
}

#[test]
fn clicks_that_cannot_be_made() {
    let project = Project::app("errors/controls");
    let mut client = project.open();
    let vanished = client.find("Vanish");
    let hidden = client.find("Hide");
    // A hidden file input has a number, but no line of its own in the snapshot.
    let concealed = client.find("Size") + 1;
    client.click("Vanish");
    client.click("Hide");
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({}),
        json!({ "index": 999 }),
        json!({ "index": vanished }),
        json!({ "index": hidden }),
        json!({ "index": concealed }),
        json!({ "index": client.find("Off") }),
        json!({ "index": client.find("Under") }),
        json!({ "index": client.find("Tick"), "clicks": 4 }),
        json!({ "index": client.find("Tick"), "dialog": "maybe" }),
    ] {
        transcript.refusal(&mut client, "browser_click", input);
    }
    for index in [vanished, concealed] {
        transcript.refusal(&mut client, "browser_screenshot", json!({ "index": index }));
    }
    transcript.matches_snapshot("errors-clicks");
}

#[test]
fn fills_and_keys_that_cannot_be_made() {
    let project = Project::app("errors/controls");
    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    for control in [
        "Vanish", "Locked", "Fixed", "Count", "Day", "Tick", "Size", "Far",
    ] {
        let input = json!({ "index": client.find(control), "text": "much" });
        transcript.note(control);
        transcript.refusal(&mut client, "browser_fill", input);
    }
    for key in ["Entr", "Hyper+a", ""] {
        transcript.refusal(&mut client, "browser_press_key", json!({ "key": key }));
    }
    transcript.matches_snapshot("errors-fills");
}

#[test]
fn waits_that_make_no_sense() {
    let project = Project::blank();
    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({ "wait_timeout_ms": 5 }),
        json!({ "wait_for_selector": "" }),
        json!({ "wait_for_selector": "p", "wait_timeout_ms": 60_000 }),
    ] {
        transcript.refusal(&mut client, "browser_snapshot", input);
    }
    let without_state = json!({ "key": "Tab", "wait_for_selector": "p" });
    transcript.refusal(&mut client, "browser_press_key", without_state);
    transcript.matches_snapshot("errors-waits");
}
