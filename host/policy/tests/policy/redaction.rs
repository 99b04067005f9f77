//! Secrets in bodies, pages and controls.

use scout_model::page::{Marked, Page};
use scout_policy::redaction::{redact_body, redact_control, redact_page, without_password};
use serde_json::json;

use crate::build::{ControlBuilder, button, pairs, secrets};

const SECRET: &str = "swordfish";

#[test]
fn json_fields_that_are_named_like_secrets_are_blanked() {
    for (body, expected) in [
        (
            json!({"user": {"password": "x"}}),
            json!({"user": {"password": "REDACTED"}}),
        ),
        (
            json!({"tokens": ["a", "b"]}),
            json!({"tokens": ["REDACTED", "REDACTED"]}),
        ),
        (
            json!({"next": "/a?token=x&b=1"}),
            json!({"next": "/a?token=REDACTED&b=1"}),
        ),
    ] {
        assert_eq!(redact_body(&body.to_string()).text, expected.to_string());
    }
}

#[test]
fn a_web_token_keeps_its_claims_under_any_name() {
    assert_eq!(
        redact_body(r#"["eyJa.eyJb.sig"]"#).text,
        r#"["eyJa.eyJb.REDACTED"]"#
    );
}

#[test]
fn forms_xml_and_urls_in_text_are_blanked() {
    for (body, expected) in [
        ("pwd=x&user=ann", "pwd=REDACTED&user=ann"),
        (
            "<a:Token>x</a:Token><b>y</b>",
            "<a:Token>REDACTED</a:Token><b>y</b>",
        ),
        (
            "see /a?b=1&api_key=x now",
            "see /a?b=1&api_key=REDACTED now",
        ),
    ] {
        assert_eq!(redact_body(body).text, expected);
    }
}

#[test]
fn a_body_without_secrets_stays_byte_for_byte() {
    for body in [
        r#"{ "price": 1.50, "token_type": "Bearer", "secret": "", "pin": 4 }"#,
        r#"{ "session": { "user": "ann" } }"#,
        r#"[ "eyJa.b.c", "a.eyJb.c" ]"#,
        "a=1&&b",
        "plain words",
        "",
    ] {
        assert_eq!(redact_body(body).text, body);
    }
}

#[test]
fn only_long_values_are_handed_on_as_secrets() {
    let body = r#"{"token":"eight888","pin":"seven77","name":"long enough"}"#;
    assert_eq!(redact_body(body).secrets, ["eight888"]);
}

#[test]
fn no_text_of_a_page_keeps_a_secret() {
    let edges = json!({"left": 0, "top": 0, "right": 0, "bottom": 0});
    let layout = json!({
        "wideDocument": {
            "clientWidth": 0, "scrollWidth": 0, "rootOverflow": "", "bodyOverflow": "",
            "widest": SECRET,
        },
        "overflowingBoxes": [{
            "tag": "", "edges": edges, "clientWidth": 0, "clientHeight": 0, "scrollWidth": 0,
            "scrollHeight": 0, "overflowX": "", "overflowY": "", "textOverflow": "",
            "lineClamp": "", "textIndent": "", "hasMask": false, "fontSize": 0,
            "texts": [{"text": SECRET, "edges": edges}],
        }],
        "images": [{"file": SECRET, "width": 0, "height": 0, "namingAttributes": []}],
    });
    let mut page = Page {
        url: format!("/{SECRET}?{SECRET}"),
        title: SECRET.into(),
        overlay: Some(SECRET.into()),
        headings: vec![SECRET.into()],
        messages: vec![SECRET.into()],
        exposed: Some(SECRET.into()),
        marked: vec![Marked {
            test_id: SECRET.into(),
            name: SECRET.into(),
            visible: true,
            disabled: false,
        }],
        ..Page::default()
    };
    page.live.texts.push(SECRET.into());
    page.live.layout = serde_json::from_value(layout).unwrap();
    let expected = format!("{page:?}").replace(SECRET, "REDACTED");
    redact_page(&secrets(&[SECRET]), &mut page);
    assert_eq!(format!("{page:?}"), expected);
}

#[test]
fn no_text_of_a_control_keeps_a_secret() {
    let mut control = button("a").with_test_id(SECRET).with(|detail| {
        detail.options = pairs(&[(SECRET, SECRET)]);
        detail.value = Some(SECRET.into());
        detail.stem = Some(SECRET.into());
        detail.section = Some(SECRET.into());
        detail.handle = Some(SECRET.into());
        detail.href = Some(SECRET.into());
    });
    control.name = SECRET.into();
    let expected = format!("{control:?}").replace(SECRET, "REDACTED");
    redact_control(&secrets(&[SECRET]), &mut control);
    assert_eq!(format!("{control:?}"), expected);
}

#[test]
fn a_short_secret_stays_in_a_test_id() {
    let mut control = button("admin").with_test_id("admin-menu");
    redact_control(&secrets(&["admin"]), &mut control);
    assert_eq!(control.name, "REDACTED");
    assert_eq!(control.test_id.as_deref(), Some("admin-menu"));
}

#[test]
fn the_password_of_any_url_is_blanked() {
    for template in [
        "http://ann:{}@app/",
        "see postgres://ann:{}@db:5432/a and redis://:{}@cache",
        "//ann@example.com:{}@app/a@b",
        r#"{"url":"https:\/\/ann:{}@app\/"}"#,
        "/go?to=http%3A%2F%2Fann%3A{}%40app%2F",
    ] {
        for password in ["x", "p%2540ss"] {
            let text = template.replace("{}", password);
            let expected = template.replace("{}", "REDACTED");
            assert_eq!(secrets(&[]).redacted(&text), expected);
            assert_eq!(secrets(&[]).redacted_url(&text), expected);
        }
    }
    assert_eq!(
        secrets(&[]).redacted("ws://a:p@s:s@app"),
        "ws://a:REDACTED@app"
    );
}

#[test]
fn a_url_without_a_password_stays() {
    for text in [
        "http://app:3000/@ann",
        "http://app:3000?to=ann@example.com",
        "http://app:3000 or ann@example.com",
        r#"["http://app:3000","ann@example.com"]"#,
        "ssh://git@example.com:22/a",
        "mailto:ann@example.com?subject=a/b",
        "/go?to=http%3A%2F%2Fapp%3A3000%2F%40ann",
    ] {
        assert_eq!(secrets(&[]).redacted(text), text);
    }
}

#[test]
fn a_broken_url_loses_its_password() {
    for (address, expected) in [
        ("http://ann:a/b#c@app", "http://ann:REDACTED@app"),
        ("ann:a b@app:3000", "ann:REDACTED@app:3000"),
        ("localhost:3000", "localhost:3000"),
    ] {
        assert_eq!(without_password(address), expected);
    }
}
