//! API responses, recorded without their secrets and served again in the order in which they came.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use super::secrets::{REDACTED, Secrets, is_secret_name};
use super::text::{digest, stable};

/// A request, and where it stands since the last clean start.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Call {
    pub url: String,
    pub method: String,
    /// A digest of the redacted body.
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: String,
    pub context: String,
    /// The writes that came before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Vec<String>,
    /// How many equal calls came before it since the last write.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// In place of `text`, for a body that is not UTF-8.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base64: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Exchange {
    #[serde(flatten)]
    pub call: Call,
    pub response: Response,
}

/// How far one browser context has come since its clean start.
#[derive(Debug, Default)]
pub struct Cursor {
    writes: Vec<String>,
    repeats: HashMap<(String, String, String), u32>,
}

impl Cursor {
    /// `url` is relative to the app where it can be.
    pub fn next(
        &mut self,
        context: &str,
        method: &str,
        url: &str,
        body: &str,
        is_write: bool,
        secrets: &Secrets,
    ) -> Call {
        let url = match url.split_once('?') {
            // A time or a random number in the query only defeats caches.
            Some((path, query)) => format!("{path}?{}", stable(&redact_form(query))),
            None => url.to_owned(),
        };
        let (mut url, method) = (url, method.to_owned());
        secrets.redact_url(&mut url);
        let body = match body {
            "" => String::new(),
            // A multipart body has a new boundary each time.
            _ if body.starts_with("--") => "multipart".into(),
            _ => digest(stable(&secrets.redacted(&redact_body(body, None))))[..12].to_owned(),
        };
        let repeats = self
            .repeats
            .entry((method.clone(), url.clone(), body.clone()))
            .or_default();
        let call = Call {
            url,
            method,
            body,
            context: context.into(),
            after: self.writes.clone(),
            repeat: *repeats,
        };
        *repeats += 1;
        if is_write {
            self.writes.push(format!("{} {}", call.method, call.url));
            self.repeats.clear();
        }
        call
    }
}

#[derive(Debug, Default)]
pub struct Recording {
    by_url: BTreeMap<String, Vec<Exchange>>,
    seen: HashSet<Call>,
}

impl Recording {
    pub fn new(exchanges: Vec<Exchange>) -> Self {
        let mut recording = Self::default();
        exchanges.into_iter().for_each(|exchange| {
            recording
                .by_url
                .entry(exchange.call.url.clone())
                .or_default()
                .push(exchange)
        });
        recording
    }

    /// Keeps the first answer to each call, unless replay would give that answer anyway.
    pub fn add(&mut self, call: Call, mut response: Response, secrets: &Secrets) {
        let is_kept = |name: &str| {
            ["content-type", "location", "link", "set-cookie"].contains(&name)
                || name.starts_with("x-total")
        };
        response
            .headers
            .iter_mut()
            .for_each(|(name, _)| name.make_ascii_lowercase());
        response.headers.retain(|(name, _)| is_kept(name));
        for (_, value) in response
            .headers
            .iter_mut()
            .filter(|(name, _)| name == "set-cookie")
        {
            *value = format!(
                "{}={REDACTED}; Path=/",
                value.split('=').next().unwrap_or_default()
            );
        }
        response.text = redact_body(&response.text, Some(secrets));
        if self.seen.insert(call.clone()) && self.find(&call) != Some(&response) {
            self.by_url
                .entry(call.url.clone())
                .or_default()
                .push(Exchange { call, response });
        }
    }

    /// The answer recorded at the same point; else the latest from before it; else the earliest.
    pub fn find(&self, call: &Call) -> Option<&Response> {
        let same = |known: &&Exchange| {
            known.call.method == call.method
                && known.call.body == call.body
                && known.call.context == call.context
        };
        let candidates = self.by_url.get(&call.url)?.iter().filter(same);
        let position = |known: &&Exchange| (known.call.after.len(), known.call.repeat);
        let is_earlier = |known: &&Exchange| {
            call.after.starts_with(&known.call.after)
                && position(known) <= (call.after.len(), call.repeat)
        };
        let found = candidates
            .clone()
            .filter(is_earlier)
            .max_by_key(position)
            .or_else(|| candidates.min_by_key(position));
        found.map(|exchange| &exchange.response)
    }

    /// Sorted, and redacted once more: a value may have become known as a secret after it was recorded.
    pub fn exchanges(&self, secrets: &Secrets) -> Vec<Exchange> {
        let mut all: Vec<Exchange> = self.by_url.values().flatten().cloned().collect();
        for Exchange { call, response } in &mut all {
            std::iter::once(&mut call.url)
                .chain(&mut call.after)
                .for_each(|url| secrets.redact_url(url));
            response
                .headers
                .iter_mut()
                .for_each(|(_, value)| secrets.redact_url(value));
            secrets.redact(&mut response.text);
        }
        all.sort_by(|one, other| one.call.cmp(&other.call));
        all
    }
}

/// Blanks the fields of a JSON or form body that are named like secrets, and teaches their values to `learner`.
fn redact_body(body: &str, learner: Option<&Secrets>) -> String {
    match serde_json::from_str::<Value>(body) {
        Ok(mut value) => {
            if redact_json(&mut value, false, learner) {
                value.to_string()
            } else {
                body.to_owned()
            }
        }
        Err(_) if body.contains(|letter: char| letter.is_whitespace() || letter == '<') => {
            redact_text(body)
        }
        Err(_) => redact_form(body),
    }
}

/// Says whether it changed anything.
fn redact_json(value: &mut Value, is_secret: bool, learner: Option<&Secrets>) -> bool {
    match value {
        Value::Object(fields) => fields.iter_mut().fold(false, |changed, (name, field)| {
            redact_json(field, is_secret_name(name), learner) | changed
        }),
        Value::Array(items) => items.iter_mut().fold(false, |changed, item| {
            redact_json(item, is_secret, learner) | changed
        }),
        Value::String(text) => {
            // Apps read the claims of a JSON Web Token, and it is of no use without its signature.
            let claims = text
                .rsplit_once('.')
                .map(|(claims, _)| claims)
                .filter(|claims| claims.starts_with("eyJ") && claims.contains(".eyJ"));
            let blanked = match claims {
                Some(claims) => format!("{claims}.{REDACTED}"),
                None if is_secret && !["", "Bearer", "bearer"].contains(&text.as_str()) => {
                    REDACTED.into()
                }
                None => {
                    let redacted = redact_text(text);
                    return std::mem::replace(text, redacted) != *text;
                }
            };
            learner
                .into_iter()
                .filter(|_| text.len() >= 8)
                .for_each(|secrets| secrets.add(text));
            *text = blanked;
            true
        }
        _ => false,
    }
}

/// The parameters of any URL in the text, and the content of XML elements.
fn redact_text(text: &str) -> String {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"([?&;#]([\w-]+)=)[^&\s"'<>]+|(<(?:\w+:)?([\w-]+)>)[^<]+"#)
            .expect("the pattern is valid")
    });
    let redact = |found: &Captures| {
        let (start, name) = if found.get(1).is_some() {
            (&found[1], &found[2])
        } else {
            (&found[3], &found[4])
        };
        if is_secret_name(name) {
            format!("{start}{REDACTED}")
        } else {
            found[0].to_owned()
        }
    };
    NAMED.replace_all(text, redact).into_owned()
}

fn redact_form(form: &str) -> String {
    let redact = |pair: &str| match pair.split_once('=') {
        Some((name, _)) if is_secret_name(name) => format!("{name}={REDACTED}"),
        _ => pair.to_owned(),
    };
    form.split('&').map(redact).collect::<Vec<_>>().join("&")
}
