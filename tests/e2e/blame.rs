//! What Scout itself brings about is never the app's fault.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::harness::*;

#[test]
fn a_request_that_was_cancelled_blocked_or_held_and_a_denied_permission_are_no_findings() {
    let project = Project::app("blame/doings").with(json!({ "block": ["/blocked.js"] }));
    let result = project.check_cases();
    assert_eq!(placed_findings(&result), NONE);
    assert_eq!(result["flaky"], json!([]));
    assert_eq!(result["coverage"]["controls"]["walked"], 4);
}

fn limited_for(refusals: u32) -> Value {
    let asked = AtomicU32::new(0);
    let project = Project::with_backend("blame/rate-limit", move |request| {
        let is_refused =
            request.line == "GET /api/list" && asked.fetch_add(1, Ordering::SeqCst) < refusals;
        is_refused.then(|| answer(429, &[("retry-after", "0")], ""))
    });
    project.check(&[])
}

#[test]
fn a_rate_limit_is_waited_out_or_else_inconclusive() {
    let passing = limited_for(2);
    assert_eq!(findings(&passing), NONE);
    assert_eq!(passing["inconclusive"], json!([]));

    let lasting = limited_for(u32::MAX);
    assert_eq!(findings(&lasting), NONE);
    has(
        &lasting["inconclusive"].to_string(),
        "GET /api/list kept answering 429",
    );
}

#[test]
fn a_message_that_is_real_on_one_screen_is_still_doubted_on_another() {
    let project = Project::app("blame/early-timer").with(json!({ "concurrency": 1 }));
    let result = project.check(&[]);
    assert_eq!(
        placed_findings(&result),
        [r#"error script: console.error: Timed out at ["/real → click /real.button:start"]"#]
    );
    assert_eq!(result["flaky"], json!([]));
}

#[test]
fn each_form_gets_through_though_all_tabs_share_one_token() {
    let token = AtomicU32::new(0);
    let project = Project::with_backend("blame/token", move |request| {
        let html = [("content-type", "text/html")];
        match request.line.split_once(' ').unwrap() {
            (_, "/" | "/favicon.ico") => None,
            ("POST", _) => {
                let wanted = format!("token={}&", token.load(Ordering::SeqCst));
                Some(status(if request.body.starts_with(wanted.as_bytes()) {
                    500
                } else {
                    403
                }))
            }
            _ => {
                let token = token.fetch_add(1, Ordering::SeqCst) + 1;
                let fields = format!(
                    "<input type=hidden name=token value={token}><input name=name title=Name>"
                );
                Some(answer(
                    200,
                    &html,
                    &format!(
                        "<html lang=en><title>Form</title><form method=post>{fields}<button>Add</button>"
                    ),
                ))
            }
        }
    });
    project.configure(json!({ "auth": { "steps": [{ "goto": "/" }] }, "concurrency": 4 }));
    let expected = ["notes", "tags", "tasks", "teams"]
        .map(|name| format!("error network: POST /{name} returned 500"));
    assert_eq!(project.findings(), expected);
}
