//! The secrets that Scout knows of, and taking them out of a text.

use parking_lot::RwLock;
use serde_json::Value;

use super::shapes::{REDACTED, redact_url_passwords};

/// A shorter value would match ordinary text.
const SHORTEST: usize = 4;
/// A user name such as `admin` is often a path as well, and paths name screens.
pub const SHORTEST_IN_NAME: usize = 8;
/// A page's texts are cut before they come here, so a longer value is known by this much of its
/// start.
const TELLING_START: usize = 48;

/// The secrets that are known so far, the longest first.
#[derive(Debug, Default)]
pub struct Secrets(RwLock<Vec<String>>);

impl Secrets {
    /// Adds a value, also in the forms that it takes in a URL and in JSON.
    pub fn add(&self, value: &str) {
        if value.len() < SHORTEST {
            return;
        }
        let in_form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let in_path = in_form.replace('+', "%20");
        let quoted = Value::from(value).to_string();
        let in_json = quoted[1..quoted.len() - 1].to_owned();
        let mut all = self.0.write();
        all.extend([value.to_owned(), in_form, in_path, in_json]);
        all.sort_by(|one, other| (other.len(), other).cmp(&(one.len(), one)));
        all.dedup();
    }

    pub fn redact(&self, text: &mut String) {
        self.replace(text, SHORTEST);
    }

    /// For a test ID or a field's name, in which a short value is a coincidence.
    pub fn redact_name(&self, name: &mut String) {
        self.replace(name, SHORTEST_IN_NAME);
    }

    /// The path counts as a name, and the query as text.
    pub fn redact_url(&self, url: &mut String) {
        let mut query = url.split_off(url.find('?').unwrap_or(url.len()));
        self.redact_name(url);
        self.redact(&mut query);
        url.push_str(&query);
    }

    #[must_use]
    pub fn redacted(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.redact(&mut text);
        text
    }

    #[must_use]
    pub fn redacted_url(&self, url: &str) -> String {
        let mut url = url.to_owned();
        self.redact_url(&mut url);
        url
    }

    fn replace(&self, text: &mut String, shortest: usize) {
        let all = self.0.read();
        for secret in all.iter().take_while(|secret| secret.len() >= shortest) {
            if secret.len() > TELLING_START {
                replace_starts(text, secret);
            } else if text.contains(secret) {
                *text = text.replace(secret, REDACTED);
            }
        }
        redact_url_passwords(text);
    }
}

/// Replaces as much of a long secret as stands wherever its start does.
fn replace_starts(text: &mut String, secret: &str) {
    let start = &secret[..secret.ceil_char_boundary(TELLING_START)];
    while let Some(at) = text.find(start) {
        let pairs = text[at..].chars().zip(secret.chars());
        let same = pairs.take_while(|(one, other)| one == other);
        let length: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
        text.replace_range(at..at + length, REDACTED);
    }
}
