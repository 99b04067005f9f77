//! Errors inside an answer, and the addresses of long polls.

use scout_model::network::Response;
use scout_policy::inner_errors::{error_inside, may_fail_inside};
use scout_policy::long_polls::{PollSign, poll_sign};

use crate::build::{fetch, url};

fn inside(body: &str) -> Option<(Option<u16>, String)> {
    let response = Response {
        status: 200,
        headers: Vec::new(),
        body: body.into(),
    };
    error_inside(&response).map(|error| (error.status, error.message))
}

#[test]
fn each_protocols_failure_is_read_with_the_status_of_its_code() {
    for (body, status) in [
        (r#"{"data":null,"errors":[{"message":"Oops"}]}"#, None),
        (
            r#"{"errors":[{"message":"Oops","extensions":{"code":"INTERNAL_SERVER_ERROR"}}]}"#,
            Some(500),
        ),
        (
            r#"[{"data":{}},{"errors":[{"message":"Oops","extensions":{"code":"BAD_USER_INPUT"}}]}]"#,
            Some(422),
        ),
        (
            r#"{"jsonrpc":"2.0","error":{"code":-32603,"message":"Oops"}}"#,
            Some(500),
        ),
        (
            r#"{"jsonrpc":"2.0","error":{"code":7,"message":"Oops"}}"#,
            None,
        ),
        (
            r#"[{"result":{}},{"error":{"message":"Oops","data":{"httpStatus":500}}}]"#,
            Some(500),
        ),
        (
            r#"[{"error":{"json":{"message":"Oops","data":{"httpStatus":401}}}}]"#,
            Some(401),
        ),
        (
            "{\"0\":[[0]]}\n[0,0,[[{\"error\":{\"message\":\"Oops\",\"data\":{\"httpStatus\":500}}}]]]",
            Some(500),
        ),
    ] {
        assert_eq!(inside(body), Some((status, "Oops".into())), "{body}");
    }
}

#[test]
fn data_that_is_about_errors_is_no_failure() {
    for body in [
        r#"{"data":{"errors":[{"message":"In the log"}]}}"#,
        r#"{"data":{},"errors":[]}"#,
        r#"{"errors":[{"message":"A row of a list"}]}"#,
        r#"{"errors":[{"message":"PersistedQueryNotFound","extensions":{}}]}"#,
        r#"{"error":null}"#,
        "<html>",
    ] {
        assert_eq!(inside(body), None, "{body}");
    }
}

#[test]
fn only_the_answers_of_those_protocols_are_read() {
    for (line, is_read) in [
        ("GET /graphql?query={a}", true),
        (r#"POST /api {"query":"{a}"}"#, true),
        (r#"POST /rpc {"jsonrpc":"2.0"}"#, true),
        ("GET /api/trpc/posts.list", true),
        ("GET /api/posts", false),
    ] {
        assert_eq!(may_fail_inside(&fetch(line)), is_read, "{line}");
    }
}

#[test]
fn an_address_may_give_a_long_poll_away() {
    for (address, sign) in [
        ("/socket.io/?EIO=4&transport=polling", PollSign::Sure),
        ("/message-bus/1/poll", PollSign::Sure),
        ("/db/_changes?feed=longpoll", PollSign::Sure),
        ("/api/updates", PollSign::Likely),
        ("/api/inbox?timeout=30", PollSign::Likely),
        ("/api/events/7", PollSign::None),
        ("/api/report", PollSign::None),
    ] {
        assert_eq!(poll_sign(&url(address)), sign, "{address}");
    }
}
