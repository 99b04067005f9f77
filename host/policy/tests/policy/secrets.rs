//! How known secrets are found in text.

use scout_policy::secrets::{Secrets, is_secret_name};

use crate::build::secrets;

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
