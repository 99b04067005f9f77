//! Tells a secret by its name or its form, without knowing its value.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

pub const REDACTED: &str = "REDACTED";

/// Whether a field, parameter or header of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    const PARTS: [&str; 14] = [
        "password",
        "passwd",
        "passphrase",
        "secret",
        "token",
        "apikey",
        "accesskey",
        "privatekey",
        "authorization",
        "cookie",
        "sessionid",
        "credential",
        "csrf",
        "xsrf",
    ];
    const WHOLE_NAMES: [&str; 9] = [
        "pass",
        "pwd",
        "pin",
        "otp",
        "jwt",
        "auth",
        "sid",
        "session",
        "signature",
    ];
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    PARTS.iter().any(|part| name.contains(part)) || WHOLE_NAMES.contains(&name.as_str())
}

/// Whether the text is a JSON Web Token, whose first two parts are JSON in base64.
pub(crate) fn is_web_token(text: &str) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(claims, _signature)| claims.starts_with("eyJ") && claims.contains(".eyJ"))
}

/// Blanks the password of each `//user:password@` in the text, also where that URL is escaped for
/// JSON or is a parameter of another.
pub fn redact_url_passwords(text: &mut String) {
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
        let plain = r#"(/\\?/[^\s/?#:"<>\[\\]*:)[^\s/?#"<>\\]+(@)"#;
        let encoded = r"(%2F%2F(?:[\w.~-]|%25)*%3A)(?:[\w.~!*'()+-]|%2[456BC]|%3[ABD])+(%40)";
        Regex::new(&format!("(?i){plain}|{encoded}")).expect("the pattern is valid")
    });
    // Every text of every page comes through here, and few need the pattern.
    let may_hold_one = (text.contains('@') && text.contains('/')) || text.contains("%40");
    if may_hold_one {
        let redact = |found: &Captures| {
            let (_, [start, end]) = found.extract();
            format!("{start}{REDACTED}{end}")
        };
        *text = PASSWORD.replace_all(text, redact).into_owned();
    }
}
