//! Values that must reach no report, log, recording or tool result.

use parking_lot::RwLock;

pub const REDACTED: &str = "REDACTED";
/// A shorter value would match ordinary text.
const SHORTEST: usize = 4;
/// A user name such as `admin` is often a path as well, and paths name screens.
const SHORTEST_IN_URL: usize = 8;

/// A page's texts are cut before they come here, so a longer value is known by this much of its start.
const TELLING_START: usize = 48;

#[derive(Debug, Default)]
pub struct Secrets(RwLock<Vec<String>>);

impl Secrets {
    /// Adds a value, also in the forms that it takes in a URL and in JSON.
    pub fn add(&self, value: &str) {
        if value.len() < SHORTEST {
            return;
        }
        let in_form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let in_json = serde_json::Value::from(value).to_string();
        let mut all = self.0.write();
        all.extend([
            value.to_owned(),
            in_form.replace('+', "%20"),
            in_form,
            in_json[1..in_json.len() - 1].to_owned(),
        ]);
        all.sort_by(|one, other| (other.len(), other).cmp(&(one.len(), one)));
        all.dedup();
    }

    pub fn redact(&self, text: &mut String) {
        self.replace(text, SHORTEST);
    }

    /// For a test ID or a field's name, in which a short value is a coincidence, as it is in a path.
    pub fn redact_name(&self, name: &mut String) {
        self.replace(name, SHORTEST_IN_URL);
    }

    pub fn redact_url(&self, url: &mut String) {
        let mut query = url
            .find('?')
            .map(|at| url.split_off(at))
            .unwrap_or_default();
        self.replace(url, SHORTEST_IN_URL);
        self.redact(&mut query);
        url.push_str(&query);
    }

    #[must_use]
    pub fn redacted(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.redact(&mut text);
        text
    }

    fn replace(&self, text: &mut String, shortest: usize) {
        for secret in self
            .0
            .read()
            .iter()
            .take_while(|secret| secret.len() >= shortest)
        {
            if secret.len() > TELLING_START {
                replace_starts(text, secret);
            } else if text.contains(secret) {
                *text = text.replace(secret, REDACTED);
            }
        }
    }
}

fn replace_starts(text: &mut String, secret: &str) {
    let start = &secret[..secret.ceil_char_boundary(TELLING_START)];
    while let Some(at) = text.find(start) {
        let same = text[at..]
            .chars()
            .zip(secret.chars())
            .take_while(|(one, other)| one == other);
        let length: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
        text.replace_range(at..at + length, REDACTED);
    }
}

/// Whether a field, parameter or header of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    let parts = [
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
    parts.iter().any(|part| name.contains(part))
        || [
            "pass",
            "pwd",
            "pin",
            "otp",
            "jwt",
            "auth",
            "sid",
            "session",
            "signature",
        ]
        .contains(&name.as_str())
}
