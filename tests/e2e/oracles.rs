//! Each oracle, with broken pages and clean ones that look much like them.

use crate::harness::*;

/// Every write leaves, so that no page is clean only because its write was held.
#[track_caller]
fn project_of(app: &str) -> Project {
    Project::app(&format!("oracles/{app}")).with(json!({ "writes": "all" }))
}

#[track_caller]
fn findings_on(app: &str) -> Vec<String> {
    project_of(app).findings()
}

/// The folder's `broken.html` must give this one finding, and its `clean.html` none.
#[track_caller]
fn twins(folder: &str, expected: &str) {
    assert_eq!(findings_on(&format!("{folder}/broken.html")), [expected]);
    assert_eq!(findings_on(&format!("{folder}/clean.html")), NONE);
}

/// No page of the folder may give a finding, though Scout takes at least this many steps there.
#[track_caller]
fn all_clean(folder: &str, least_steps: u64) {
    let result = project_of(folder).check_cases();
    assert_eq!(placed_findings(&result), NONE);
    assert!(
        result["summary"]["steps"].as_u64().unwrap() >= least_steps,
        "{result}"
    );
}

#[test]
fn an_uncaught_exception_is_an_error() {
    twins(
        "script/exception",
        "error script: Uncaught TypeError: Cannot read properties of null (reading 'x')",
    );
}

#[test]
fn an_unhandled_rejection_is_an_error() {
    twins(
        "script/rejection",
        "error script: Unhandled rejection: Error: late",
    );
}

#[test]
fn a_console_error_is_named_without_what_varies_between_runs() {
    assert_eq!(
        findings_on("script/console-error"),
        ["error script: console.error: bad thing at http://127.0.0.1 <id>"]
    );
}

#[test]
fn a_failed_request_and_its_echo_are_one_finding() {
    assert_eq!(
        findings_on("network/echo"),
        ["error network: GET /status/:id returned 500"]
    );
}

#[test]
fn a_missing_image_is_an_error() {
    assert_eq!(
        findings_on("network/missing-image"),
        ["error network: GET /logo.png returned 404"]
    );
}

#[test]
fn a_failure_on_another_origin_is_a_warning() {
    assert_eq!(
        findings_on("network/other-origin"),
        ["warning network: GET //localhost/status/:id returned 503"]
    );
}

#[test]
fn requests_that_only_look_like_failures_are_no_findings() {
    all_clean("network/no-failure", 4);
}

#[test]
fn expected_answers_and_messages_can_be_allowed() {
    let project = project_of("network/allowed");
    assert_eq!(project.findings().len(), 3);
    project.configure(json!({ "allow4xx": [401, "GET /gone"], "ignoreConsole": ["noise"] }));
    assert_eq!(project.findings(), NONE);
}

#[test]
fn a_button_that_does_nothing_is_a_warning() {
    assert_eq!(
        findings_on("dead-control/dead-button"),
        ["warning dead-control: The button \"Nothing\" does nothing"]
    );
}

#[test]
fn a_control_whose_effect_changes_no_text_is_not_dead() {
    all_clean("dead-control/quiet-effects", 15);
}

#[test]
fn a_control_that_is_switched_off_or_out_of_sight_on_purpose_is_not_dead() {
    all_clean("dead-control/switched-off", 5);
}

#[test]
fn a_banner_is_named_once_and_what_it_covered_is_walked_after_it() {
    let project = project_of("dead-control/banner");
    assert_eq!(
        project.findings(),
        ["error dead-control: A click cannot land: div#cookies \"Cookies OK\" covers the control"]
    );
    assert_ne!(project.site.lines("POST /api/covered"), NONE);
}

#[test]
fn a_popover_may_cover_what_it_hides_from_screen_readers() {
    twins(
        "dead-control/popover",
        "error dead-control: A click cannot land: ul covers the control",
    );
}

#[test]
fn overlapping_controls_are_a_warning() {
    assert_eq!(
        findings_on("layout/overlap"),
        ["warning layout: The button \"First\" overlaps the button \"Other\""]
    );
}

#[test]
fn text_that_is_cut_off_is_a_warning() {
    assert_eq!(
        findings_on("layout/cut-off-text"),
        ["warning layout: The text \"A long sentence that is cut\" is cut off with no ellipsis"]
    );
}

#[test]
fn a_page_that_scrolls_sideways_is_a_warning() {
    assert_eq!(
        findings_on("layout/sideways-scroll"),
        ["warning layout: The page scrolls sideways, because of div#wide"]
    );
}

#[test]
fn overlaps_and_clipping_by_design_are_no_findings() {
    all_clean("layout/by-design", 8);
}

#[test]
fn a_button_without_a_name_is_a_warning() {
    assert_eq!(
        findings_on("a11y/unnamed-button"),
        ["warning a11y: A button has no name: button:menu"]
    );
}

#[test]
fn an_image_without_alt_text_is_a_warning() {
    assert_eq!(
        findings_on("a11y/no-alt-text"),
        ["warning a11y: An image has no alt text: an inline image"]
    );
}

#[test]
fn a_page_without_language_or_title_gets_a_warning_for_each() {
    assert_eq!(
        findings_on("a11y/no-language-or-title"),
        [
            "warning a11y: The page has no lang attribute",
            "warning a11y: The page has no title"
        ]
    );
}

#[test]
fn a_name_may_come_from_css_an_svg_or_a_placeholder() {
    all_clean("a11y/named", 3);
}

#[test]
fn axe_runs_where_the_project_has_it() {
    let project = project_of("a11y/faint-text");
    assert_eq!(project.findings(), NONE);
    project.install_axe();
    has(&project.findings().concat(), "(axe: color-contrast)");
    assert_eq!(findings(&project.check(&["--no-a11y"])), NONE);
}

#[test]
fn an_upload_that_gets_a_500_is_an_error() {
    assert_eq!(
        findings_on("upload/server-error"),
        ["error upload: Upload \"Any\": POST /status/:id returned 500"]
    );
}

#[test]
fn taking_a_file_outside_accept_is_a_warning() {
    twins(
        "upload/wrong-type",
        "warning upload: Upload \"Photo\" took a .pdf file, though it accepts only image/*",
    );
}

#[test]
fn a_file_outside_accept_is_followed_to_the_server() {
    twins(
        "upload/wrong-type-in-form",
        "warning upload: Upload \"Later\" took a .pdf file, though it accepts only .csv",
    );
}

#[test]
fn a_polite_refusal_is_not_taken_for_an_upload() {
    twins(
        "upload/polite-refusal",
        "warning upload: Upload \"Photo\" took a .pdf file, though it accepts only .png",
    );
}

#[test]
fn announcing_success_after_a_failed_write_is_an_error() {
    let failure = "error network: POST /status/:id returned 500";
    assert_eq!(
        findings_on("false-success/saved/broken.html"),
        [
            "error false-success: The page says \"Saved at #:#\" though POST /status/:id failed",
            failure
        ]
    );
    assert_eq!(findings_on("false-success/saved/honest.html"), [failure]);
}

#[test]
fn a_brief_message_is_read_and_analytics_are_not_what_it_speaks_of() {
    let project = project_of("false-success/brief-message/broken.html");
    project.configure(json!({ "writes": "all", "allow4xx": [404] }));
    assert_eq!(
        project.findings(),
        ["error false-success: The page says \"Saved\" though POST /lost failed"]
    );
    project.site.replace("/", "clean.html");
    assert_eq!(project.findings(), NONE);
}

const SENT_TWICE: &str =
    "warning double-submit: A double click on the button \"Order\" sends POST /api/orders twice";

#[test]
fn a_double_click_that_writes_twice_is_a_warning_unless_probes_are_off() {
    let project = project_of("double-submit/unguarded");
    assert_eq!(project.findings(), [SENT_TWICE]);
    project.configure(json!({ "writes": "all", "probes": false }));
    assert_eq!(project.findings(), NONE);
}

#[test]
fn a_double_click_that_does_no_harm_is_no_finding() {
    all_clean("double-submit/harmless", 2);
}

#[test]
fn a_button_that_is_disabled_until_the_answer_is_spared_the_double_click() {
    let project = project_of("double-submit/guard/until-the-answer.html");
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("POST"), ["POST /api/orders"]);
}

#[test]
fn a_button_that_is_disabled_only_briefly_is_double_clicked() {
    assert_eq!(
        findings_on("double-submit/guard/too-brief.html"),
        [SENT_TWICE]
    );
}

#[test]
fn a_blank_page_is_an_error() {
    twins("content/blank", "error content: The page is blank");
}

#[test]
fn an_error_page_that_is_served_as_a_success_is_an_error() {
    twins(
        "content/error-page",
        "error content: The page says \"500 Internal Server Error\", though nothing reported a failure",
    );
}

#[test]
fn a_missing_value_on_the_page_is_an_error() {
    twins(
        "content/value",
        "error content: The page shows NaN in the place of a value",
    );
}

#[test]
fn a_link_whose_address_cannot_work_is_one_error() {
    twins(
        "link/address",
        "error link: The link \"Profile\" has \"undefined\" in its address",
    );
}

#[test]
fn a_link_to_a_missing_anchor_is_a_warning() {
    twins(
        "link/anchor",
        "warning link: The link \"Prices\" points at #prices, which is not on the page",
    );
}

#[test]
fn a_later_oracle_does_not_fail_a_baseline_of_the_first_release() {
    let project = Project::app("oracles/content/blank/broken.html");
    project.scout(&["check", "--update"]).exits(1);
    let mut baseline = parse(&project.read("scout/graph.json"));
    baseline.as_object_mut().unwrap().remove("edition");
    project.write("scout/graph.json", baseline.to_string());
    has(
        &project.scout(&["check"]).ok(),
        "warning [content] The page is blank",
    );

    project.configure(json!({ "severity": { "content": "error" } }));
    project.scout(&["check"]).exits(1);
}

#[test]
fn a_link_to_a_bare_hash_is_dead_unless_it_scrolls() {
    twins(
        "dead-control/hash-link",
        "warning dead-control: The link \"Show more\" does nothing",
    );
}
