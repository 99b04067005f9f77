//! Finds the credentials in what a sign-in has stored, and in the URLs that the user gave.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::{Position, Url};

use super::known::{SHORTEST_IN_NAME, Secrets};
use super::shapes::{is_secret_name, is_web_token};

/// Shorter cookies and stored values are settings, unless their names say otherwise.
const SHORTEST_TOKEN: usize = 16;
/// How many encodings and levels of JSON a stored credential is looked for under.
const DEEPEST_NESTING: usize = 24;

impl Secrets {
    /// Adds a stored value of a sign-in if it looks like a credential, and those inside it.
    pub fn add_stored(&self, name: &str, value: &str) {
        let shortest = if is_secret_name(name) {
            SHORTEST_IN_NAME
        } else {
            SHORTEST_TOKEN
        };
        if value.len() >= shortest {
            self.add(value);
        }
        self.add_within_text(Naming::of(name), value, 0);
    }

    /// Adds the names and values of a sign-in's cookies like stored values, and also as the app
    /// reads them: joined, decoded and without their signatures.
    pub fn add_cookies(&self, cookies: &[(&str, &str)]) {
        for (name, value) in cookies {
            self.add_stored(name, value);
            let decoded = percent_decoded(value);
            let bare = decoded.trim_matches('"');
            let naming = Naming::of(name).max(Naming::Suggestive);
            // Express writes a signed cookie as `s:VALUE.SIGNATURE`.
            let signed = bare
                .strip_prefix("s:")
                .and_then(|rest| rest.rsplit_once('.'));
            if let Some((content, signature)) = signed {
                self.add(bare);
                self.add_within_text(naming, content, 0);
                self.add_within_text(Naming::Secret, signature, 0);
            } else if naming.marks_as_credential(bare) {
                self.add(bare);
            }
            if let Some(stem) = name.strip_suffix(".0") {
                self.add_within_text(Naming::of(stem), &joined_chunks(stem, cookies), 0);
            }
        }
    }

    /// Adds the credentials of a URL that the user gave. A password that could be an ordinary word
    /// is not looked for outside URLs, where it would rename controls and screens.
    pub fn add_credentials_of(&self, url: &Url) {
        let user = percent_decoded(url.username());
        let Some(written) = url.password() else {
            if looks_generated(&user) {
                self.add(&user);
            }
            return;
        };
        let password = percent_decoded(written);
        // This is how the `Authorization` header carries them.
        self.add(&STANDARD.encode(format!("{user}:{password}")));
        let is_in_address = url[Position::BeforeHost..].contains(&password);
        if password.len() >= SHORTEST_IN_NAME && !could_be_word(&password) && !is_in_address {
            self.add(written);
            self.add(&password);
        }
    }

    /// Adds the text if it is a credential, or else those that its encodings hide.
    fn add_within_text(&self, naming: Naming, text: &str, depth: usize) {
        if depth > DEEPEST_NESTING {
            return;
        }
        if let Some(json) = json_in(text) {
            return self.add_within_json(naming, &json, depth + 1);
        }
        if let Some(token) = text.strip_prefix("Bearer ") {
            return self.add_within_text(Naming::Secret, token, depth + 1);
        }
        let decoded = percent_decoded(text);
        if decoded != text {
            self.add_within_text(naming, &decoded, depth + 1);
        }
        if is_web_token(text) || naming.marks_as_credential(text) {
            self.add(text);
        }
    }

    fn add_within_json(&self, naming: Naming, json: &Value, depth: usize) {
        match json {
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.add_within_json(naming.of_field(name), field, depth + 1);
                }
            }
            Value::Array(items) => {
                for item in items {
                    self.add_within_json(naming, item, depth + 1);
                }
            }
            Value::String(text) => self.add_within_text(naming, text, depth),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }
}

/// How strongly the name of a stored value says that it is a credential.
///
/// Apps store names, addresses and IDs beside their tokens. Pages show those, and they become part
/// of the IDs of controls and screens, so they must stay readable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    /// `email`, `id`, `tokenType`
    Plain,
    /// `access`, `sessionKey`
    Suggestive,
    /// `refresh_token`
    Secret,
    /// `password`
    Password,
}

impl Naming {
    fn of(name: &str) -> Self {
        /// A name that ends so tells something about a credential.
        const DESCRIBING_ENDS: [&str; 12] = [
            "type",
            "name",
            "label",
            "hint",
            "scope",
            "status",
            "policy",
            "consent",
            "endpoint",
            "userid",
            "tokenid",
            "credentialid",
        ];
        const SUGGESTIVE_ENDS: [&str; 9] = [
            "access",
            "refresh",
            "bearer",
            "auth",
            "jwt",
            "session",
            "authkey",
            "sessionkey",
            "verifier",
        ];
        let name = name.to_lowercase().replace(['-', '_', ' '], "");
        let ends_with_any = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
        // As in `connect.sid` and `persist:auth`.
        let last_part = name.rsplit(['.', ':']).next().unwrap_or(&name);
        if ends_with_any(&DESCRIBING_ENDS) {
            Self::Plain
        } else if ends_with_any(&["password", "passwd", "passphrase"]) {
            Self::Password
        } else if is_secret_name(&name) || is_secret_name(last_part) {
            Self::Secret
        } else if ends_with_any(&SUGGESTIVE_ENDS) {
            Self::Suggestive
        } else {
            Self::Plain
        }
    }

    /// That of a field in an object of this naming. `token.value` is the token.
    fn of_field(self, name: &str) -> Self {
        if ["value", "key", "raw", "data"].contains(&name) {
            self.min(Self::Suggestive)
        } else {
            Self::of(name)
        }
    }

    fn marks_as_credential(self, text: &str) -> bool {
        let is_long_enough = text.len() >= SHORTEST_IN_NAME;
        match self {
            Self::Plain => false,
            Self::Suggestive => looks_generated(text),
            Self::Secret => is_long_enough && !could_be_word(text) && !is_for_reading(text),
            Self::Password => is_long_enough,
        }
    }
}

fn could_be_word(text: &str) -> bool {
    text.len() < SHORTEST_TOKEN && text.chars().all(char::is_alphabetic)
}

/// Whether the text is a phrase, a URL, an e-mail address or a date.
fn is_for_reading(text: &str) -> bool {
    let is_in_date = |letter: char| letter.is_ascii_digit() || "-:.+TZ".contains(letter);
    let is_date = text.contains('-') && text.chars().all(is_in_date);
    let is_address = text.contains("://") || (text.contains('@') && text.contains('.'));
    is_date || is_address || text.contains(char::is_whitespace)
}

/// Whether the text is long, and has a long stretch in which letters and digits are mixed.
fn looks_generated(text: &str) -> bool {
    const SHORTEST_STRETCH: usize = 12;
    let is_mixed = |stretch: &str| {
        stretch.len() >= SHORTEST_STRETCH
            && stretch.contains(|letter: char| letter.is_ascii_digit())
            && stretch.contains(|letter: char| letter.is_ascii_alphabetic())
    };
    let mut stretches = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    text.len() >= SHORTEST_TOKEN
        && !text.starts_with(['{', '['])
        && !is_for_reading(text)
        && stretches.any(is_mixed)
}

fn percent_decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The JSON that a text is: as it stands, after Express's `j:`, or in base64 with or without
/// Supabase's `base64-`.
fn json_in(text: &str) -> Option<Value> {
    let plain = text.strip_prefix("j:").unwrap_or(text);
    if plain.starts_with(['{', '[', '"']) {
        return serde_json::from_str(plain).ok();
    }
    let starts_as_object = text.starts_with("eyJ");
    let encoded = text
        .strip_prefix("base64-")
        .or(starts_as_object.then_some(text))?;
    let url_safe = encoded.replace('+', "-").replace('/', "_");
    let bytes = URL_SAFE_NO_PAD
        .decode(url_safe.trim_end_matches('='))
        .ok()?;
    serde_json::from_slice(&bytes).ok()
}

/// A value that is too long for one cookie is spread over `STEM.0`, `STEM.1` and so on.
fn joined_chunks(stem: &str, cookies: &[(&str, &str)]) -> String {
    let chunk = |number: usize| {
        let wanted = format!("{stem}.{number}");
        let cookie = cookies.iter().find(|(name, _)| *name == wanted);
        cookie.map(|(_, value)| *value)
    };
    (0..cookies.len()).map_while(chunk).collect()
}
