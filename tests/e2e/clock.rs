//! What a step waits for, and what moving the page's clock must not invent.

use crate::harness::*;

#[test]
fn early_timers_invent_no_failure() {
    let result = Project::app("clock/races").check_cases();
    assert_eq!(placed_findings(&result), NONE);
    assert_eq!(result["notes"], json!([]));
    assert_eq!(result["summary"]["steps"], 4);
}

#[test]
fn streams_and_endless_animations_are_not_waited_for() {
    let result = Project::app("clock/endless-work").check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["notes"], json!([]));
    assert_eq!(result["summary"]["steps"], 1);
}

#[test]
fn a_timer_that_makes_a_request_is_fired_early_once() {
    let project = Project::app("clock/polling");
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["notes"], json!([]));
    assert_eq!(project.site.lines("GET /api"), ["GET /api/poll"]);
}

#[test]
fn events_carry_the_time_of_the_clock_that_was_moved() {
    let result = Project::app("clock/event-time").check(&[]);
    assert_eq!(findings(&result), NONE);
    // A finding that the real clock then clears would show here.
    assert_eq!(result["flaky"], json!([]));
    assert_eq!(result["summary"]["steps"], 1);
}

#[test]
fn a_loop_of_frames_is_the_steps_only_if_it_draws() {
    assert_eq!(
        Project::app("clock/frame-loop/broken.html").findings(),
        ["warning dead-control: The button \"Go\" does nothing"]
    );
    assert_eq!(Project::app("clock/frame-loop/clean.html").findings(), NONE);
}

#[test]
fn what_waits_for_a_rendered_frame_is_part_of_the_step() {
    let project = Project::app("clock/rendered-frame");
    assert_eq!(placed_findings(&project.check_cases()), NONE);
    let mut requests = project.site.lines("GET /api");
    requests.sort();
    assert_eq!(
        requests,
        [
            "GET /api/animation",
            "GET /api/intersection",
            "GET /api/resize",
            "GET /api/transition"
        ]
    );
}

#[test]
fn an_exception_in_a_view_transition_is_a_finding() {
    let found = Project::app("clock/failing-transition").findings();
    has(&found.concat(), "TypeError: Cannot read properties of null");
}

#[test]
fn a_transition_between_documents_takes_no_click_and_raises_nothing() {
    // The dead button's finding is confirmed by the whole way, and not by loading its page.
    let result = Project::app("clock/document-transition").check(&[]);
    assert_eq!(
        findings(&result),
        ["warning dead-control: The button \"Dead\" does nothing"]
    );
    assert_eq!(result["flaky"], json!([]));
}

#[test]
fn the_page_sees_the_configured_time_zone_and_viewport() {
    let project = Project::app("clock/time-zone-and-viewport").with(json!({
        "now": "2031-01-01T00:10:00Z",
        "timezone": "Asia/Tokyo",
        "viewport": { "width": 500 },
        "clock": "real",
    }));
    project.check(&[]);
    assert_eq!(
        project.site.lines("GET /api/seen"),
        ["GET /api/seen?2031-9-500"]
    );
}
