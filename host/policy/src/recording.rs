//! API responses, recorded without their secrets and served again in the order in which they came.

use std::collections::{BTreeMap, HashMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::is_default;
use scout_model::network::{Headers, OutgoingRequest, Response};
use scout_model::text::digest;
use serde::{Deserialize, Serialize};

use crate::redaction::{redact_body, redact_form};
use crate::secrets::{REDACTED, Secrets, is_secret_name};
use crate::site::Site;
use crate::stable::stable;
use crate::writes::is_write;

const BODY_DIGEST_LENGTH: usize = 12;

/// Parts of the names of headers that describe one transfer, differ with each answer, or speak
/// only to the browser. A client may depend on any other.
const DROPPED_HEADERS: [&str; 28] = [
    "content-length",
    "-encoding",
    "connection",
    "keep-alive",
    "access-control-",
    "cache",
    "vary",
    "pragma",
    "expires",
    "server",
    "alt-svc",
    "request-id",
    "correlation",
    "trace",
    "runtime",
    "-time",
    "ratelimit",
    "rate-limit",
    "security",
    "-policy",
    "report",
    "x-frame-",
    "x-content-type-",
    "x-xss-",
    "x-powered-",
    "cf-",
    "x-amzn-",
    "x-vercel-",
];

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
pub struct RecordedResponse {
    pub status: u16,
    pub headers: Headers,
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
    pub response: RecordedResponse,
}

/// The calls that one browser context has made since its clean start.
#[derive(Debug)]
pub struct CallHistory {
    context: String,
    writes: Vec<String>,
    /// How often each call was made since the last write. The keys have a `repeat` of 0.
    repeats: HashMap<Call, u32>,
}

#[derive(Debug, Default)]
pub struct Recording {
    by_url: BTreeMap<String, Vec<Exchange>>,
    seen: HashSet<Call>,
}

impl CallHistory {
    pub fn new(context: &str) -> Self {
        Self {
            context: context.into(),
            writes: Vec::new(),
            repeats: HashMap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.writes.clear();
        self.repeats.clear();
    }

    /// Notes a request, and gives the call that a recording knows it as.
    pub fn add(&mut self, request: &OutgoingRequest, site: &Site, secrets: &Secrets) -> Call {
        let mut call = Call {
            url: secrets.redacted_url(&with_stable_query(&site.relative(&request.url))),
            method: request.method.clone(),
            body: body_digest(&request.body, secrets),
            context: self.context.clone(),
            after: self.writes.clone(),
            repeat: 0,
        };
        let repeats = self.repeats.entry(call.clone()).or_default();
        call.repeat = *repeats;
        *repeats += 1;
        if is_write(&request.method, &request.body) {
            self.writes.push(format!("{} {}", call.method, call.url));
            self.repeats.clear();
        }
        call
    }
}

/// A time or a random number in a query only defeats caches.
fn with_stable_query(url: &str) -> String {
    match url.split_once('?') {
        Some((path, query)) => format!("{path}?{}", stable(&redact_form(query))),
        None => url.to_owned(),
    }
}

fn body_digest(body: &str, secrets: &Secrets) -> String {
    if body.is_empty() {
        return String::new();
    }
    // A multipart body has a new boundary each time.
    if body.starts_with("--") {
        return "multipart".into();
    }
    let redacted = secrets.redacted(&redact_body(body).text);
    digest(stable(&redacted))[..BODY_DIGEST_LENGTH].to_owned()
}

impl Call {
    fn asks_the_same(&self, other: &Self) -> bool {
        self.method == other.method && self.body == other.body && self.context == other.context
    }

    fn position(&self) -> (usize, u32) {
        (self.after.len(), self.repeat)
    }

    fn is_on_the_way_to(&self, later: &Self) -> bool {
        later.after.starts_with(&self.after) && self.position() <= later.position()
    }
}

impl RecordedResponse {
    /// Keeps the headers that apps may read. Secrets that the body gives away are added to `secrets`.
    fn new(response: Response, secrets: &Secrets) -> Self {
        let mut recorded = Self {
            status: response.status,
            headers: response
                .headers
                .into_iter()
                .filter_map(kept_header)
                .collect(),
            text: String::new(),
            base64: String::new(),
        };
        match str::from_utf8(&response.body) {
            Ok(text) => {
                let redacted = redact_body(text);
                for secret in &redacted.secrets {
                    secrets.add(secret);
                }
                recorded.text = redacted.text;
            }
            Err(_) => recorded.base64 = BASE64.encode(&response.body),
        }
        recorded
    }

    pub fn to_response(&self) -> Response {
        let body = if self.base64.is_empty() {
            self.text.clone().into_bytes()
        } else {
            BASE64.decode(&self.base64).unwrap_or_default()
        };
        Response {
            status: self.status,
            headers: self.headers.clone(),
            body,
        }
    }
}

fn kept_header((name, value): (String, String)) -> Option<(String, String)> {
    let name = name.to_ascii_lowercase();
    match name.as_str() {
        "access-control-expose-headers" => Some((name, value)),
        "set-cookie" => {
            let cookie = value.split('=').next().unwrap_or_default();
            Some((name, format!("{cookie}={REDACTED}; Path=/")))
        }
        "age" | "date" | "via" => None,
        _ if DROPPED_HEADERS.iter().any(|part| name.contains(part)) => None,
        _ if is_secret_name(&name) => Some((name, REDACTED.into())),
        _ => Some((name, value)),
    }
}

impl Recording {
    pub fn new(exchanges: Vec<Exchange>) -> Self {
        let mut recording = Self::default();
        for exchange in exchanges {
            recording.insert(exchange);
        }
        recording
    }

    /// Keeps the first answer to each call, unless replay would give that answer anyway.
    pub fn add(&mut self, call: Call, response: Response, secrets: &Secrets) {
        let response = RecordedResponse::new(response, secrets);
        let is_first = self.seen.insert(call.clone());
        if is_first && self.find(&call) != Some(&response) {
            self.insert(Exchange { call, response });
        }
    }

    /// The answer recorded at the same point; else the latest from before it; else the earliest.
    pub fn find(&self, call: &Call) -> Option<&RecordedResponse> {
        let at_url = self.by_url.get(&call.url)?.iter();
        let candidates = at_url.filter(|known| known.call.asks_the_same(call));
        let earlier = candidates
            .clone()
            .filter(|known| known.call.is_on_the_way_to(call));
        let latest = earlier.max_by_key(|known| known.call.position());
        let found = latest.or_else(|| candidates.min_by_key(|known| known.call.position()))?;
        Some(&found.response)
    }

    /// Sorted, and redacted once more: a value may have become known as a secret only later.
    pub fn exchanges(&self, secrets: &Secrets) -> Vec<Exchange> {
        let mut all: Vec<Exchange> = self.by_url.values().flatten().cloned().collect();
        for Exchange { call, response } in &mut all {
            let header_values = response.headers.iter_mut().map(|(_, value)| value);
            for url in header_values.chain(&mut call.after).chain([&mut call.url]) {
                secrets.redact_url(url);
            }
            secrets.redact(&mut response.text);
        }
        all.sort_by(|one, other| one.call.cmp(&other.call));
        all
    }

    fn insert(&mut self, exchange: Exchange) {
        let at_url = self.by_url.entry(exchange.call.url.clone()).or_default();
        at_url.push(exchange);
    }
}
