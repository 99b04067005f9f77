//! How requests end, and which of them keep a tab busy.

use scout_model::network::HoldReason;
use serde_json::{Value, json};

use super::tab::{FakeTab, URL};
use crate::script::types::Arrivals;
use crate::state::events::{MOST_EVENTS, SeenRequest};
use crate::state::observed::{Busy, GRACE};

fn fail_request(tab: &mut FakeTab, mut params: Value) -> SeenRequest {
    params["requestId"] = json!("1");
    tab.emit("Network.loadingFailed", params);
    tab.observed.take_events().requests.remove(0)
}

#[test]
fn what_a_tab_waits_for_depends_on_the_kind() {
    // The kind, whether the answer is waited for, and whether the body is.
    let cases = [
        ("XHR", true, true),
        ("Script", true, true),
        ("Image", true, true),
        ("Fetch", true, false),
        ("EventSource", false, false),
        ("Media", false, false),
        ("Ping", false, false),
        ("Prefetch", false, false),
    ];
    for (kind, awaits_answer, awaits_body) in cases {
        let mut tab = FakeTab::new();
        tab.start_request(kind);
        assert_eq!(tab.busy().is_some(), awaits_answer, "{kind}");
        tab.answer_request(200);
        assert_eq!(tab.busy().is_some(), awaits_body, "{kind}");
        tab.emit("Network.loadingFinished", json!({ "requestId": "1" }));
        assert_eq!(tab.busy(), None, "{kind}");
    }
}

#[test]
fn a_known_long_poll_is_waited_for_only_briefly() {
    let mut tab = FakeTab::new();
    tab.start_request("XHR");
    let busy_after = |time| {
        tab.observed.busy(
            &|request| (request.url == URL).then_some(GRACE),
            tab.now + time,
        )
    };
    assert_eq!(busy_after(GRACE / 4), Some(Busy::For(GRACE * 3 / 4)));
    assert_eq!(busy_after(GRACE * 2), None);
}

#[test]
fn a_failure_is_worded_by_its_cause() {
    let cors = json!({ "corsError": "MissingHeader" });
    let cases = [
        (
            json!({ "errorText": "net::ERR_FAILED" }),
            Some("net::ERR_FAILED"),
        ),
        (
            json!({ "errorText": "net::", "corsErrorStatus": cors }),
            Some("CORS MissingHeader"),
        ),
        (
            json!({ "errorText": "", "blockedReason": "csp" }),
            Some("blocked by csp"),
        ),
        (json!({ "errorText": "net::ERR_ABORTED" }), None),
        (
            json!({ "errorText": "net::ERR_FAILED", "canceled": true }),
            None,
        ),
    ];
    for (params, expected) in cases {
        let mut tab = FakeTab::new();
        tab.start_request("Fetch");
        assert_eq!(fail_request(&mut tab, params).failure.as_deref(), expected);
    }
}

#[test]
fn a_status_outranks_a_broken_body() {
    let mut tab = FakeTab::new();
    tab.start_request("Fetch");
    tab.answer_request(500);
    let request = fail_request(&mut tab, json!({ "errorText": "net::ERR_FAILED" }));
    assert_eq!(request.status, Some(500));
    assert_eq!(request.failure, None);
}

#[test]
fn a_held_request_is_no_failure() {
    for (method, held) in [("GET", Some(HoldReason::Block)), ("POST", None)] {
        let mut tab = FakeTab::new();
        tab.held.remember(method, URL, HoldReason::Block);
        tab.start_request("Fetch");
        let request = fail_request(
            &mut tab,
            json!({ "errorText": "net::ERR_BLOCKED_BY_CLIENT" }),
        );
        assert_eq!(request.held, held);
        assert_eq!(request.failure.is_some(), held.is_none());
    }
}

#[test]
fn a_background_request_stays_one_through_a_redirect() {
    let mut tab = FakeTab::new();
    tab.tell("background", json!(format!("{URL}#fragment")));
    tab.start_request("Fetch");
    let redirect = json!({
        "requestId": "1",
        "type": "Fetch",
        "request": { "method": "GET", "url": "http://app/b" },
        "redirectResponse": { "status": 302 },
    });
    tab.emit("Network.requestWillBeSent", redirect);

    let hops = &tab.observed.events.requests;
    assert_eq!(hops[0].status, Some(302));
    assert!(hops[0].background && hops[1].background);
    assert_eq!(tab.busy(), None);
}

#[test]
fn an_announcement_covers_one_request() {
    let mut tab = FakeTab::new();
    tab.tell("background", json!(URL));
    tab.start_request("Fetch");
    tab.emit("Network.loadingFinished", json!({ "requestId": "1" }));
    tab.start_request("Fetch");
    assert_eq!(tab.busy(), Some(Busy::UntilEvent));
}

#[test]
fn incidental_requests_are_left_out() {
    let cases = [
        ("Preflight", "preflight", URL, 0),
        ("Image", "parser", "data:image/png,", 0),
        ("Other", "other", "http://app/favicon.ico", 0),
        ("Other", "script", "http://app/favicon.ico", 1),
        ("Image", "other", "http://app/icon.png", 1),
        ("Other", "other", URL, 1),
    ];
    for (kind, initiator, url, expected) in cases {
        let mut tab = FakeTab::new();
        let params = json!({
            "requestId": "1",
            "type": kind,
            "initiator": { "type": initiator },
            "request": { "method": "GET", "url": url },
        });
        tab.emit("Network.requestWillBeSent", params);
        assert_eq!(
            tab.observed.events.requests.len(),
            expected,
            "{kind} {initiator} {url}"
        );
    }
}

#[test]
fn a_new_document_ends_the_wait_for_the_old_ones_requests() {
    for (loader, expected) in [("old", Some(Busy::UntilEvent)), ("new", None)] {
        let mut tab = FakeTab::new();
        tab.start_request("XHR");
        tab.emit(
            "Page.frameNavigated",
            json!({ "frame": { "id": "main", "loaderId": loader } }),
        );
        assert_eq!(tab.busy(), expected);
    }
}

#[test]
fn an_arrival_is_reported_once() {
    let mut tab = FakeTab::new();
    tab.start_request("Fetch");
    assert_eq!(tab.observed.take_arrivals().unanswered, 1);
    tab.answer_request(200);
    assert!(tab.observed.take_arrivals().answer);
    assert_eq!(tab.observed.take_arrivals(), Arrivals::default());

    tab.start_request("Script");
    tab.emit("Network.loadingFinished", json!({ "requestId": "1" }));
    assert!(tab.observed.take_arrivals().script);
}

#[test]
fn a_request_of_an_earlier_step_is_not_followed() {
    let mut tab = FakeTab::new();
    tab.start_request("XHR");
    tab.observed.take_events();
    tab.tell("blocked-socket", json!("ws://other/"));
    tab.answer_request(200);
    assert_eq!(tab.observed.events.requests[0].status, None);
}

#[test]
fn a_step_keeps_a_bounded_number_of_requests() {
    let mut tab = FakeTab::new();
    for _ in 0..=MOST_EVENTS {
        tab.start_request("XHR");
    }
    assert_eq!(tab.observed.events.requests.len(), MOST_EVENTS);
}
