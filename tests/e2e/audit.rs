//! `audit_upload`, on apps that validate in different places.

use axum::response::Response;

use crate::harness::*;

/// What a careful app takes: a whole PDF of modest size, named as one.
fn is_sound(request: &Received) -> bool {
    request.line.ends_with(".pdf")
        && request.body.starts_with(b"%PDF")
        && request.body.ends_with(b"%%EOF\n")
        && request.body.len() < 1 << 20
}

/// Audits a page of `tests/apps/audit` whose server answers each file with `respond`.
fn audit(page: &str, respond: fn(&Received) -> Response) -> Value {
    let project = Project::with_backend(&format!("audit/{page}"), move |request| {
        request.line.starts_with("POST").then(|| respond(request))
    });
    let mut client = project.open();
    client.click("Open");
    let result = client.data("audit_upload", json!({}));
    lacks(&client.snapshot(), "scout-fixture");
    result
}

fn verdicts(result: &Value) -> Vec<String> {
    strings(&result["probes"], "verdict")
}

/// The verdicts on an app that takes only sound files, and gets `refusal` for each other.
fn verdicts_of_a_careful_app(refusal: &str) -> [&str; 11] {
    [
        "accepted", // valid
        refusal,    // wrong-type
        refusal,    // disguised
        refusal,    // truncated
        refusal,    // empty
        refusal,    // oversize
        "accepted", // long-name
        "accepted", // unicode-name
        "accepted", // markup-name
        refusal,    // double-extension
        "accepted", // same-file-twice
    ]
}

#[test]
fn validation_in_the_client() {
    let result = audit("client-validation.html", |_| status(200));
    let mut expected = verdicts_of_a_careful_app("rejected-by-client");
    // The page does not look inside a file, so the disguised and the truncated one get past it.
    expected[2..4].fill("accepted");
    // Nor does it clear its input, so picking the same file again is no change.
    expected[10] = "no-reaction";
    assert_eq!(verdicts(&result), expected);
    assert_eq!(findings(&result), NONE);
}

#[test]
fn validation_on_the_server_with_a_4xx() {
    let result = audit("server-validation.html", |request| {
        if is_sound(request) {
            answer(201, &[], "Uploaded")
        } else {
            answer(415, &[], "No")
        }
    });
    assert_eq!(
        verdicts(&result),
        verdicts_of_a_careful_app("rejected-by-server")
    );
    assert_eq!(findings(&result), NONE);
}

#[test]
fn validation_on_the_server_with_an_error_in_a_200() {
    let result = audit("server-validation.html", |request| {
        let text = if is_sound(request) {
            "Uploaded"
        } else {
            "Error: not a PDF"
        };
        answer(200, &[], text)
    });
    assert_eq!(
        verdicts(&result),
        verdicts_of_a_careful_app("rejected-by-server")
    );
    assert_eq!(findings(&result), NONE);
}

#[test]
fn an_answer_that_does_not_decide_is_not_guessed_at() {
    let result = audit("server-validation.html", |request| {
        answer(200, &[], if is_sound(request) { "Okey" } else { "Hmm" })
    });
    assert_eq!(verdicts(&result), verdicts_of_a_careful_app("no-reaction"));
    assert_eq!(findings(&result), NONE);
}

#[test]
fn no_validation_at_all() {
    let result = audit("no-validation.html", |request| match request.body.len() {
        0 => status(500),
        1_000_000.. => status(413),
        _ => status(200),
    });
    let mut expected = ["accepted"; 11];
    expected[4] = "server-error"; // empty
    expected[5] = "rejected-by-server"; // oversize
    expected[10] = "no-reaction"; // same-file-twice
    assert_eq!(verdicts(&result), expected);
    for part in [
        "returned 500",
        "renders a file's name as markup",
        "took a .png file",
        "took a .exe file",
        "showed no message",
    ] {
        has(&findings(&result).join("\n"), part);
    }
}

#[test]
fn a_valid_file_that_is_refused_on_submit_is_a_finding() {
    let project = Project::app("audit/refusing-form");
    project.check(&[]);
    // With `from` and `element`, the audit needs no open tab.
    let mut input = json!({ "from": "/", "element": "Doc", "probes": ["valid"] });
    let unsubmitted = project.call("audit_upload", input.clone());
    has(&unsubmitted["probes"][0].to_string(), "does not decide");

    input["submit"] = json!("Save");
    assert_eq!(
        findings(&project.call("audit_upload", input)),
        ["error upload: Upload \"Doc\" refused a valid file"]
    );
}

#[test]
fn each_probe_starts_from_what_the_agent_typed() {
    let project = Project::app("audit/typed-text");
    let mut client = project.open();
    client.fill("Passphrase", "sesame");
    client.data("audit_upload", json!({ "probes": ["valid"] }));
    assert_eq!(project.site.lines("POST"), ["POST /api/sesame"]);
}
