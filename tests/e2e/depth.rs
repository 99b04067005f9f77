//! What a check reaches that takes more than a click.

use crate::harness::*;

#[test]
fn one_link_of_each_kind_of_query_is_followed_and_each_page_that_a_query_chooses() {
    let project = Project::app("depth/queries");
    let result = project.check(&["--depth", "0"]);
    let mut queries = project.site.lines("GET /?");
    queries.sort();
    queries.dedup();
    let expected = [
        "genre=1",
        "page=2",
        "page=orders",
        "page=reports",
        "sort=title",
    ];
    assert_eq!(queries, expected.map(|query| format!("GET /?{query}")));
    assert_eq!(
        result["screens"],
        json!(["/", "/?page=orders", "/?page=reports"])
    );
}

#[test]
fn menus_are_opened_by_hovering() {
    let project = Project::app("depth/hover");
    let result = project.check(&[]);
    assert_eq!(
        findings(&result),
        [
            "error network: GET /lamps returned 404",
            "error network: GET /team returned 404"
        ]
    );
    assert_eq!(
        result["findings"][0]["steps"],
        json!(["Open /", "Hover over \"Products\"", "Click \"Lamps\""])
    );
    assert_eq!(result["findings"][1]["steps"][1], "Hover over \"Company\"");
    assert!(!project.site.received("GET /api/profile").is_empty());
}

#[test]
fn a_page_is_scrolled_for_more() {
    let result = Project::app("depth/scroll").check(&[]);
    assert_eq!(
        result["findings"][0]["steps"],
        json!(["Open /", "Scroll to the bottom", "Click \"Older posts\""])
    );
}

#[test]
fn custom_selects_calendars_editors_and_unusual_fields_are_filled() {
    let project = Project::app("depth/widgets").with(json!({ "probes": false }));
    project.check(&[]);
    assert_eq!(
        parse(&project.site.bodies("POST /api/trips")[0]),
        json!({
            "date": "", "day": "21", "team": "Billing", "city": "Lima", "notes": "scout",
            "nickname": "scout", "speed": "slow", "start": "10:00", "country": "Peru",
            "region": "scout",
        })
    );
}

#[test]
fn a_popup_that_filling_has_opened_over_the_button_is_closed() {
    let project = Project::app("depth/popup").with(json!({ "probes": false }));
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.bodies("POST /api/visits"), ["town=scout"]);
}

#[test]
fn a_wizard_without_a_form_element_is_finished_past_the_depth() {
    let result = Project::app("depth/wizard").check(&["--depth", "1"]);
    let steps = list(&result["findings"][0]["steps"]);
    assert_eq!(steps[5], "Fill \"Door\" with \"scout\". Click \"Next\"");
    assert_eq!(steps[6], "Click \"Save\"");
}

#[test]
fn a_refused_form_is_corrected_by_its_messages_and_by_values() {
    let project =
        Project::app("depth/validation").with(json!({ "values": { "licence": "blue heron" } }));
    let result = project.check(&[]);
    assert_eq!(
        project.site.bodies("POST /api/orders")[0],
        "title=scoutxxxxxxx&code=AB-1234&coupon=&adult=on&licence=blue+heron"
    );
    lacks(&result["notes"].to_string(), "Not sent");
}

#[test]
fn a_form_that_never_gets_through_is_listed_with_the_reason() {
    let result = Project::app("depth/validation").check(&[]);
    assert_eq!(
        result["notes"],
        json!([
            "Not sent: button \"Create order\" on /, because the app said \"That is unknown to \
             us\" of \"Licence\"; `values` in the config can give it one"
        ])
    );
}

fn blog() -> Project {
    Project::with_backend("depth/lookalikes", |request| {
        let is_post = request.line.starts_with("GET /blog/");
        is_post.then(|| page("depth/lookalikes/post.html"))
    })
}

#[test]
fn lookalikes_wait_for_the_rest() {
    let result = blog().check(&["--max-steps", "10"]);
    assert_eq!(
        findings(&result),
        ["error network: GET /status/:id returned 500"]
    );
}

#[test]
fn lookalikes_are_all_walked_if_the_budget_lasts() {
    let result = blog().check(&["--max-steps", "26"]);
    assert_eq!(result["summary"]["screens"], 14);
    assert_eq!(
        result["coverage"]["controls"],
        json!({ "walked": 26, "found": 26 })
    );
}

#[test]
fn a_run_that_is_out_of_time_says_so_and_fails_nothing() {
    let project = Project::app("depth/endless").with(json!({ "settleTimeoutMs": 600_000 }));
    let output = project.scout(&["check", "--time", "15s"]).ok();
    has(&output, "1 control not walked; raise --time");
}
