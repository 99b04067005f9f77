//! How known secrets are found in text.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use scout_policy::secrets::{Secrets, is_secret_name};
use serde_json::json;
use url::Url;

use crate::build::secrets;

const TOKEN: &str = "tok9f8e7d6c5b4a3928";

fn percent_encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[test]
fn a_secret_is_found_in_each_of_its_encodings() {
    let secrets = secrets(&[r#"a "b"&c"#]);
    for text in [
        r#"a "b"&c"#,
        "a+%22b%22%26c",
        "a%20%22b%22%26c",
        r#"a \"b\"&c"#,
    ] {
        assert_eq!(
            secrets.redacted(&format!("<{text}|{text}>")),
            "<REDACTED|REDACTED>"
        );
    }
}

#[test]
fn three_letters_are_too_few_for_a_secret() {
    assert_eq!(
        secrets(&["abc", "wxyz", ""]).redacted("abc wxyz"),
        "abc REDACTED"
    );
}

#[test]
fn a_secret_that_holds_another_goes_whole() {
    for values in [["hunter", "hunter-two"], ["hunter-two", "hunter"]] {
        assert_eq!(secrets(&values).redacted("hunter-two"), "REDACTED");
    }
}

#[test]
fn a_short_secret_stays_in_a_path_but_not_in_a_query() {
    let secrets = secrets(&["manager", "eight888"]);
    assert_eq!(
        secrets.redacted_url("/manager/eight888?user=manager"),
        "/manager/REDACTED?user=REDACTED"
    );
}

#[test]
fn a_long_secret_is_found_where_it_was_cut() {
    let token = "0123456789é".repeat(8);
    let secrets = secrets(&[&token]);
    let cut: String = token.chars().take(50).collect();
    assert_eq!(
        secrets.redacted(&format!("{cut}… or {token}.")),
        "REDACTED… or REDACTED."
    );
    assert_eq!(secrets.redacted("is 0123456789é"), "is 0123456789é");
}

#[test]
fn a_stored_value_is_a_secret_if_it_is_long_or_named_like_one() {
    for (name, length, expected) in [
        ("theme", 15, false),
        ("theme", 16, true),
        ("sid", 7, false),
        ("sid", 8, true),
    ] {
        let secrets = Secrets::default();
        let value = "x".repeat(length);
        secrets.add_stored(name, &value);
        assert_eq!(
            secrets.redacted(&value) == "REDACTED",
            expected,
            "{name} {length}"
        );
    }
}

#[test]
fn secret_names_are_known_in_any_spelling() {
    for name in [
        "Password",
        "new_passwd",
        "X-API-Key",
        "access token",
        "csrfmiddleware",
        "PIN",
    ] {
        assert!(is_secret_name(name), "{name}");
    }
    for name in ["author", "shipping", "passenger", "side", "key", ""] {
        assert!(!is_secret_name(name), "{name}");
    }
}

#[test]
fn a_token_is_found_inside_a_stored_value() {
    let session = json!({ "access_token": TOKEN }).to_string();
    for (name, value) in [
        ("app", session.clone()),
        (
            "app",
            json!({ "state": { "users": [{ "apiKey": TOKEN }] } }).to_string(),
        ),
        ("persist:root", json!({ "auth": session }).to_string()),
        (
            "persist:root",
            json!({ "token": json!(TOKEN).to_string() }).to_string(),
        ),
        ("app", json!({ "refresh": TOKEN }).to_string()),
        ("app", json!({ "token": { "value": TOKEN } }).to_string()),
        (
            "app",
            json!({ "header": format!("Bearer {TOKEN}") }).to_string(),
        ),
        ("sb-auth-token", json!([TOKEN, null]).to_string()),
        ("token", json!(TOKEN).to_string()),
        ("app", percent_encoded(&session)),
        ("app", percent_encoded(&format!("j:{session}"))),
        (
            "app",
            format!("base64-{}", URL_SAFE_NO_PAD.encode(&session)),
        ),
        ("app", STANDARD.encode(&session)),
    ] {
        let secrets = Secrets::default();
        secrets.add_stored(name, &value);
        assert_eq!(secrets.redacted(TOKEN), "REDACTED", "{name}: {value}");
    }
}

#[test]
fn a_stored_web_token_is_found_under_any_name() {
    let secrets = Secrets::default();
    secrets.add_stored("app", r#"{"t":"eyJa.eyJb.sig"}"#);
    assert_eq!(secrets.redacted("eyJa.eyJb.sig"), "REDACTED");
}

#[test]
fn what_is_stored_beside_a_token_stays_readable() {
    for (name, value) in [
        ("email", "annabel.lee@example.com"),
        ("name", "Annabel Lee of the Sea"),
        ("id", "0b9d6c1e-52f4-4a7b-9c3d-7e1f2a3b4c5d"),
        ("workspace", "64b7f0c2a1d3e4f5a6b7c8d9"),
        ("theme", "solarized-high-contrast"),
        ("access", "administrator"),
        ("credentialType", "RefreshToken2"),
        ("cookies", "accepted"),
        ("cookieConsent", "necessary-and-analytics"),
        ("tokenExpiresAt", "2030-01-31T09:00:00Z"),
        ("tokenUrl", "https://example.com/oauth"),
        ("passwordResetEmail", "annabel.lee@example.com"),
    ] {
        let secrets = Secrets::default();
        let stored = json!({ "token": TOKEN, name: value, "user": { name: value } });
        secrets.add_stored("sb-auth-token", &stored.to_string());
        assert_eq!(secrets.redacted(value), value, "{name}");
        assert_eq!(secrets.redacted(TOKEN), "REDACTED");
    }
}

#[test]
fn a_cookie_is_found_as_the_app_reads_it() {
    let signed = "s%3Aq7Lm2Xw9Rt4Zk8Vb.c2ln%2Bbm%2F0dXJl";
    for (name, value, read, is_secret) in [
        ("sid", "ab%2Fcd%2Bef%3D", "ab/cd+ef=", true),
        ("shop", "q7Lm2Xw9Rt4Zk8Vb%3d", "q7Lm2Xw9Rt4Zk8Vb=", true),
        ("shop", "\"q7Lm2Xw9Rt4Zk8Vb\"", "q7Lm2Xw9Rt4Zk8Vb", true),
        (
            "connect.sid",
            signed,
            "s:q7Lm2Xw9Rt4Zk8Vb.c2ln+bm/0dXJl",
            true,
        ),
        ("shop", signed, "q7Lm2Xw9Rt4Zk8Vb", true),
        ("shop", signed, "c2ln+bm/0dXJl", true),
        (
            "user",
            "annabel%40example.com",
            "annabel@example.com",
            false,
        ),
        (
            "user",
            "s%3Aann%40example.com.c2lnbmF0dXJl",
            "ann@example.com",
            false,
        ),
        (
            "user",
            "\"Annabel Lee of the Sea\"",
            "Annabel Lee of the Sea",
            false,
        ),
        (
            "zone",
            "America%2FLos_Angeles",
            "America/Los_Angeles",
            false,
        ),
    ] {
        let secrets = Secrets::default();
        secrets.add_cookies(&[(name, value)]);
        let expected = if is_secret { "REDACTED" } else { read };
        assert_eq!(secrets.redacted(read), expected, "{name}={value}");
    }
}

#[test]
fn a_token_is_found_across_the_chunks_of_a_cookie() {
    let session = json!({ "refresh_token": TOKEN }).to_string();
    let value = format!("base64-{}", URL_SAFE_NO_PAD.encode(session));
    let (first, second) = value.split_at(40);
    let secrets = Secrets::default();
    secrets.add_cookies(&[("sb.1", second), ("sb.0", first)]);
    assert_eq!(secrets.redacted(TOKEN), "REDACTED");
}

#[test]
fn the_password_of_a_given_url_is_found_elsewhere_unless_it_is_ordinary() {
    for (url, text, expected) in [
        (
            "http://ann:p%40ss-w0rd@app/",
            "p@ss-w0rd p%40ss-w0rd",
            "REDACTED REDACTED",
        ),
        ("http://ann:pw@app/", "Basic YW5uOnB3", "Basic REDACTED"),
        (
            "http://q7Lm2Xw9Rt4Zk8Vb@app/",
            "q7Lm2Xw9Rt4Zk8Vb",
            "REDACTED",
        ),
        (
            "http://ann:password@app/",
            "ann forgot a password",
            "ann forgot a password",
        ),
        (
            "http://ann:staging-2@staging-2.test/",
            "staging-2.test",
            "staging-2.test",
        ),
    ] {
        let secrets = Secrets::default();
        secrets.add_credentials_of(&Url::parse(url).unwrap());
        assert_eq!(secrets.redacted(text), expected, "{url}");
    }
}
