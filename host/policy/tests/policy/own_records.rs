//! Which records are Scout's own, and what it may then do to them.

use scout_model::control::{Flag, Role};
use scout_model::network::Response;
use scout_model::write::WriteEffect::TouchesOwn;
use scout_policy::Policy;
use scout_policy::own_records::endangers_app;
use scout_policy::writes::Additions;

use crate::build::{ControlBuilder, button, control, fetch, page, pairs, url};
use crate::gestures::*;

/// What is known once a blank form has sent `line`. An answer is a status, and a body or a path.
fn after(line: &str, status: u16, answer: &str) -> Additions {
    let is_path = answer.starts_with('/');
    let response = Response {
        status,
        headers: if is_path {
            pairs(&[("Location", answer)])
        } else {
            Vec::new()
        },
        body: answer.into(),
    };
    let mut own = Additions::default();
    own.note_visit(&url("/notes/5"));
    own.learn(&fetch(line), &blank_form("Add"), &response);
    own
}

fn is_own(own: &Additions, line: &str) -> bool {
    effect_given(own, &press(""), &fetch(line)) == TouchesOwn
}

#[test]
fn an_answer_names_the_new_record() {
    let create = r#"POST /graphql {"query":"mutation { createNote { id } }"}"#;
    let rpc = r#"POST /rpc {"jsonrpc":"2.0","method":"note.add","id":1}"#;
    for (line, status, answer, expected) in [
        ("POST /notes/new", 303, "/notes/12", true),
        (
            "POST /api/notes",
            201,
            r#"{"id":12,"owner":{"id":3}}"#,
            true,
        ),
        (
            "POST /api/notes",
            200,
            r#"{"data":{"id":"12","title":"scout"}}"#,
            true,
        ),
        (create, 200, r#"{"data":{"createNote":{"id":12}}}"#, true),
        (
            rpc,
            200,
            r#"{"jsonrpc":"2.0","id":1,"result":{"id":12}}"#,
            true,
        ),
        (
            rpc,
            200,
            r#"{"jsonrpc":"2.0","id":12,"result":true}"#,
            false,
        ),
        ("POST /api/notes", 200, r#"{"id":12,"title":"Old"}"#, false),
        ("POST /api/notes", 409, r#"{"id":12}"#, false),
        ("POST /api/tags", 201, r#"{"id":12}"#, false),
        ("POST /comments", 303, "/notes/12", false),
        ("POST /notes/12/comments", 303, "/notes/12", false),
        ("POST /notes/new parent=12", 303, "/notes/12", false),
    ] {
        let own = after(line, status, answer);
        assert_eq!(
            is_own(&own, "DELETE /api/notes/12"),
            expected,
            "{line} → {answer}"
        );
    }
}

#[test]
fn a_record_that_was_visited_before_is_never_taken_for_new() {
    assert!(!is_own(
        &after("POST /notes", 303, "/notes/5"),
        "DELETE /notes/5"
    ));
}

#[test]
fn a_write_may_touch_only_the_own_record() {
    let own = after("POST /notes", 303, "/notes/12");
    for (line, expected) in [
        ("PATCH /notes/12", true),
        ("POST /notes/12/archive", true),
        ("GET /notes/12/delete", true),
        (r#"POST /trpc/note.delete {"id":12}"#, true),
        (
            r#"POST /graphql {"query":"mutation { deleteNote(id: 12) }"}"#,
            true,
        ),
        ("DELETE /notes/11", false),
        ("DELETE /users/12", false),
        ("DELETE /notes", false),
        ("DELETE /notes/12/tags/3", false),
        (r#"POST /notes/delete {"ids":[12,11]}"#, false),
        ("POST /notes/12/merge", false),
        ("POST /notes/12/send", false),
    ] {
        assert_eq!(is_own(&own, line), expected, "{line}");
    }
}

#[test]
fn an_upload_may_go_on_at_the_address_that_it_was_given() {
    let own = after("POST /files", 201, "/files/fresh");
    assert!(is_own(&own, "PATCH /files/fresh"));
    assert!(!is_own(&own, "PATCH /files/stale"));
}

#[test]
fn delete_is_pressed_only_on_the_page_of_an_own_record() {
    let own = after("POST /notes", 303, "/notes/12");
    let link =
        |path| control(Role::Link, "Delete").with(|detail| detail.href = Some(url(path).into()));
    for (path, control, is_avoided) in [
        ("/notes/12", button("Delete"), false),
        ("/notes/12", link("/notes/12/delete"), false),
        ("/notes/11", button("Delete"), true),
        ("/notes/12", link("/notes/11/delete"), true),
        (
            "/notes/12",
            button("Delete account").flagged(Flag::Shell),
            true,
        ),
        ("/notes/12", button("Send"), true),
    ] {
        let mut page = page([]);
        page.url = url(path).into();
        let verdict = endangers_app(&Policy::default(), &page, &control, &own);
        let in_a_hunt = Policy {
            keeps_own_records: true,
            ..Policy::default()
        };
        assert!(endangers_app(&in_a_hunt, &page, &control, &own));
        assert_eq!(verdict, is_avoided, "{path} {control:?}");
    }
}
