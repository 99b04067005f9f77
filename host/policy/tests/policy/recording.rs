//! How calls are known, what is kept of their answers, and in which order those come back.

use scout_model::network::Response;
use scout_model::text::digest;
use scout_policy::recording::{Call, CallHistory, Exchange, Recording};
use scout_policy::secrets::Secrets;
use serde_json::Value;

use crate::build::{fetch, pairs, secrets, site};

/// The calls of one context since a clean start.
fn calls(lines: &[&str]) -> Vec<Call> {
    let mut history = CallHistory::new("guest");
    let secrets = secrets(&["swordfish"]);
    lines
        .iter()
        .map(|line| history.add(&fetch(line), &site(), &secrets))
        .collect()
}

fn call(line: &str) -> Call {
    calls(&[line]).remove(0)
}

fn ok(body: impl Into<Vec<u8>>) -> Response {
    Response {
        status: 200,
        headers: Vec::new(),
        body: body.into(),
    }
}

/// A recording of requests in a row, each with its answer.
fn record(exchanges: &[(&str, &str)]) -> Recording {
    let lines: Vec<&str> = exchanges.iter().map(|&(line, _)| line).collect();
    let mut recording = Recording::default();
    for (call, &(_, answer)) in calls(&lines).into_iter().zip(exchanges) {
        recording.add(call, ok(answer), &Secrets::default());
    }
    recording
}

/// The answer to each request, or `-` where there is none.
fn replay<'a>(recording: &'a Recording, lines: &[&str]) -> Vec<&'a str> {
    let answer = |call| recording.find(&call).map_or("-", |response| &response.text);
    calls(lines).into_iter().map(answer).collect()
}

fn stored_and_replayed(response: Response) -> Response {
    let mut recording = Recording::default();
    recording.add(call("GET /a"), response, &Secrets::default());
    let json = serde_json::to_string(&recording.exchanges(&Secrets::default())).unwrap();
    let read = Recording::new(serde_json::from_str(&json).unwrap());
    read.find(&call("GET /a")).unwrap().to_response()
}

#[test]
fn a_url_is_known_without_its_port_its_secrets_and_what_defeats_caches() {
    for (line, expected) in [
        ("GET /a/1767225600000", "/a/1767225600000"),
        ("GET /a?page=2&_=1767225600000", "/a?page=2&_=<id>"),
        ("GET /swordfish?token=x", "/REDACTED?token=REDACTED"),
        ("GET https://api.test/a", "https://api.test/a"),
    ] {
        assert_eq!(call(line).url, expected);
    }
}

#[test]
fn a_body_is_known_by_a_digest_of_what_stays_the_same() {
    for (body, lasting) in [
        ("a=1", "a=1"),
        ("a=1767225600000", "a=<id>"),
        ("a=swordfish&pwd=x", "a=REDACTED&pwd=REDACTED"),
    ] {
        assert_eq!(call(&format!("POST /a {body}")).body, digest(lasting)[..12]);
    }
    assert_eq!(call("POST /a").body, "");
    assert_eq!(call("POST /a --boundary").body, "multipart");
}

#[test]
fn a_body_that_sends_a_blanked_secret_back_is_the_call_that_was_recorded() {
    let recorded = call(r#"POST /a { "token": "a-real-token" }"#);
    let replayed = call(r#"POST /a { "token": "REDACTED" }"#);
    assert_eq!(replayed, recorded);
}

#[test]
fn repeats_are_counted_from_the_last_write() {
    let calls = calls(&["GET /a", "GET /b", "GET /a", "GET /a", "PUT /b", "GET /a"]);
    let repeats: Vec<u32> = calls.iter().map(|call| call.repeat).collect();
    assert_eq!(repeats, [0, 0, 1, 2, 0, 0]);
    assert_eq!(calls[5].after, ["PUT /b"]);
}

#[test]
fn a_graphql_query_does_not_count_as_a_write() {
    let calls = calls(&[r#"POST /graphql {"query":"{ me }"}"#, "GET /a"]);
    assert!(calls[1].after.is_empty());
}

#[test]
fn a_clean_start_forgets_writes_and_repeats() {
    let mut history = CallHistory::new("guest");
    let secrets = Secrets::default();
    for line in ["POST /a", "GET /a"] {
        history.add(&fetch(line), &site(), &secrets);
        history.clear();
        assert_eq!(
            history.add(&fetch("GET /a"), &site(), &secrets),
            call("GET /a")
        );
        history.clear();
    }
}

#[test]
fn a_poll_gets_its_answers_in_order_and_then_the_last() {
    let recording = record(&[("GET /a", "wait"), ("GET /a", "wait"), ("GET /a", "done")]);
    assert_eq!(
        replay(&recording, &["GET /a"; 4]),
        ["wait", "wait", "done", "done"]
    );
}

#[test]
fn a_read_shows_a_write_only_after_that_write() {
    let recording = record(&[("GET /a", "old"), ("POST /a", "ok"), ("GET /a", "new")]);
    assert_eq!(replay(&recording, &["GET /a", "GET /a"]), ["old", "old"]);
    assert_eq!(replay(&recording, &["POST /a", "GET /a"]), ["ok", "new"]);
    assert_eq!(replay(&recording, &["POST /b", "GET /a"]), ["-", "old"]);
    assert_eq!(
        replay(&recording, &["POST /a", "POST /b", "GET /a"]),
        ["ok", "-", "new"]
    );
}

#[test]
fn a_call_that_comes_too_soon_gets_the_earliest_answer() {
    let recording = record(&[("PUT /b", ""), ("GET /a", "first"), ("GET /a", "second")]);
    assert_eq!(replay(&recording, &["GET /a"]), ["first"]);
}

#[test]
fn another_method_body_query_or_context_gets_no_answer() {
    let recording = record(&[("POST /a x=1", "ok")]);
    let as_admin = Call {
        context: "admin".into(),
        ..call("POST /a x=1")
    };
    for other in [
        call("PUT /a x=1"),
        call("POST /a x=2"),
        call("POST /a?b x=1"),
        as_admin,
    ] {
        assert_eq!(recording.find(&other), None, "{other:?}");
    }
}

#[test]
fn the_first_answer_to_a_call_is_kept() {
    let mut recording = record(&[("GET /a", "first")]);
    recording.add(call("GET /a"), ok("second"), &Secrets::default());
    assert_eq!(replay(&recording, &["GET /a"]), ["first"]);
}

#[test]
fn an_answer_that_replay_would_give_anyway_is_not_stored() {
    let recording = record(&[("GET /a", "same"), ("GET /a", "same")]);
    assert_eq!(recording.exchanges(&Secrets::default()).len(), 1);
}

#[test]
fn only_the_headers_that_apps_read_are_kept() {
    let headers = pairs(&[
        ("Date", "today"),
        ("Content-Type", "text/plain"),
        ("Location", "/b"),
        ("Link", "</c>"),
        ("X-Total-Count", "3"),
        ("Set-Cookie", "sid=abc; HttpOnly"),
    ]);
    let expected = pairs(&[
        ("content-type", "text/plain"),
        ("location", "/b"),
        ("link", "</c>"),
        ("x-total-count", "3"),
        ("set-cookie", "sid=REDACTED; Path=/"),
    ]);
    assert_eq!(
        stored_and_replayed(Response { headers, ..ok("") }).headers,
        expected
    );
}

#[test]
fn text_and_binary_bodies_come_back_as_they_were() {
    for response in [ok("größer"), ok([0xff, 0, 0xfe]), ok("")] {
        assert_eq!(stored_and_replayed(response.clone()), response);
    }
}

#[test]
fn a_secret_that_is_learnt_later_is_taken_out_of_earlier_exchanges() {
    let secrets = Secrets::default();
    let mut recording = Recording::default();
    let early = Response {
        headers: pairs(&[("location", "/t0ps3cret")]),
        ..ok("is t0ps3cret")
    };
    let answers = [early, ok(r#"{"token":"t0ps3cret"}"#)];
    for (call, answer) in calls(&["PUT /t0ps3cret", "GET /me"])
        .into_iter()
        .zip(answers)
    {
        recording.add(call, answer, &secrets);
    }
    let json = serde_json::to_string(&recording.exchanges(&secrets)).unwrap();
    assert!(!json.contains("t0ps3cret"), "{json}");
    assert_eq!(json.matches("REDACTED").count(), 5, "{json}");
}

#[test]
fn a_released_recording_is_written_again_as_it_was() {
    let text = include_str!("../../../../tests/released/0.1.0/scout/recordings/api.json");
    let file: Value = serde_json::from_str(text).unwrap();
    let mut exchanges: Vec<Exchange> = serde_json::from_value(file["exchanges"].clone()).unwrap();
    exchanges.reverse();
    let written = Recording::new(exchanges).exchanges(&Secrets::default());
    assert_eq!(
        serde_json::to_string(&written).unwrap(),
        file["exchanges"].to_string()
    );
}
