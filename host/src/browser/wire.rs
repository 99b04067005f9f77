//! The fence on the network: which requests may leave the browser, and which are recorded or answered from a recording.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use chromiumoxide::cdp::browser_protocol::fetch::{
    self, HeaderEntry, RequestPattern, RequestStage,
};
use chromiumoxide::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use globset::{GlobSet, GlobSetBuilder};
use parking_lot::Mutex;
use serde_json::Value;
use url::Url;

use super::connection::{Cdp, Session};
use super::router::text;
use crate::model::identity::Site;
use crate::model::recording::{Call, Cursor, Recording, Response};
use crate::model::secrets::Secrets;
use crate::project::config::{Config, Network, Writes};

/// An empty page on any of the app's origins, from which that origin's storage is reached. It is never requested.
pub const BLANK_PATH: &str = "/__scout/blank";

pub struct Wire {
    pub site: Site,
    pub recording: Mutex<Recording>,
    secrets: Arc<Secrets>,
    mode: Network,
    writes: Writes,
    sealed: bool,
    block: GlobSet,
    /// The latest refusals. They go by method and URL, because a service worker's request has an ID of its own.
    refused: Mutex<VecDeque<(String, &'static str)>>,
    deep_storage: AtomicBool,
}

/// What the fence knows about one browser context.
#[derive(Default)]
pub struct Scope {
    pub persona: String,
    pub signing_in: AtomicBool,
    pub cursor: Mutex<Cursor>,
    /// While it is there, writes wait in it.
    pub held: Mutex<Option<Vec<String>>>,
    awaiting_response: Mutex<Vec<(String, Call)>>,
}

impl Scope {
    pub fn new(persona: &str) -> Self {
        Self {
            persona: persona.into(),
            ..Self::default()
        }
    }
}

impl Wire {
    pub fn new(
        config: &Config,
        site: Site,
        secrets: Arc<Secrets>,
        recording: Recording,
    ) -> Result<Self> {
        let block = config
            .block
            .iter()
            .fold(&mut GlobSetBuilder::new(), |set, glob| {
                set.add(glob.0.clone())
            })
            .build()?;
        let (mode, writes, sealed) = (config.network, config.writes, config.sealed);
        Ok(Self {
            site,
            recording: Mutex::new(recording),
            secrets,
            mode,
            writes,
            sealed,
            block,
            refused: Mutex::default(),
            deep_storage: AtomicBool::new(false),
        })
    }

    pub(super) fn patterns(&self) -> Vec<RequestPattern> {
        let response = |kind| RequestPattern {
            resource_type: Some(kind),
            request_stage: Some(RequestStage::Response),
            url_pattern: None,
        };
        let responses = [ResourceType::Fetch, ResourceType::Xhr]
            .map(response)
            .into_iter()
            .filter(|_| self.mode == Network::Record);
        std::iter::once(RequestPattern::default())
            .chain(responses)
            .collect()
    }

    /// WebSockets pass the interception, and a worker's pass the page script too. So where they must not connect,
    /// everything goes to a proxy that does not exist, except what these rules let past it.
    pub(super) fn proxy_bypass(&self) -> Option<String> {
        let own = self
            .site
            .origins
            .iter()
            .map(url::Origin::ascii_serialization);
        let allowed: Vec<String> = match (self.mode, self.sealed) {
            (Network::Replay, true) => own.collect(),
            (Network::Replay, false) => vec!["http://*".into(), "https://*".into()],
            (_, true) => own
                .flat_map(|origin| [origin.replacen("http", "ws", 1), origin])
                .collect(),
            (_, false) => return None,
        };
        Some(format!("<-loopback>,{}", allowed.join(",")))
    }

    /// The app uses IndexedDB, caches or a service worker, which a clean start then has to clear as well.
    pub(super) fn note_deep_storage(&self) {
        self.deep_storage.store(true, Ordering::Relaxed);
    }

    pub(super) fn uses_deep_storage(&self) -> bool {
        self.deep_storage.load(Ordering::Relaxed)
    }

    pub(super) fn why_blocked(&self, method: &str, url: &str) -> Option<&'static str> {
        let key = format!("{method} {url}");
        self.refused
            .lock()
            .iter()
            .rev()
            .find(|(refused, _)| *refused == key)
            .map(|(_, reason)| *reason)
    }

    pub(super) fn decide(
        self: &Arc<Self>,
        cdp: &Cdp,
        event: &Value,
        scope: Option<Arc<Scope>>,
        is_main_frame: bool,
    ) {
        let scope = scope.unwrap_or_default();
        if event
            .get("responseStatusCode")
            .or(event.get("responseErrorReason"))
            .is_some()
        {
            return self.record(cdp, event, &scope);
        }
        let (id, request, kind) = (
            text(event, "requestId"),
            &event["request"],
            text(event, "resourceType"),
        );
        let (method, body) = (text(request, "method"), text(request, "postData"));
        let Some(url) = Url::parse(text(request, "url"))
            .ok()
            .filter(|url| url.scheme().starts_with("http"))
        else {
            return let_through(cdp, event);
        };
        if url.path() == BLANK_PATH {
            let headers = vec![("content-type".into(), "text/html".into())];
            return answer(
                cdp,
                event,
                &Response {
                    status: 200,
                    headers,
                    text: "<link rel=icon href=data:,>".into(),
                    base64: String::new(),
                },
            );
        }
        let (is_own, is_read) = (
            self.site.owns(&url),
            matches!(method, "GET" | "HEAD" | "OPTIONS"),
        );
        let is_api = matches!(kind, "Fetch" | "XHR");
        let signing_in = scope.signing_in.load(Ordering::Relaxed);
        let call = || {
            scope.cursor.lock().next(
                &scope.persona,
                method,
                &self.site.relative(&url),
                body,
                is_write(method, body),
                &self.secrets,
            )
        };
        let refusal = match () {
            () if [url.as_str(), url.path(), &url[..url::Position::AfterPath]]
                .iter()
                .any(|form| self.block.is_match(form)) =>
            {
                Some("block")
            }
            () if !is_own && is_main_frame && kind == "Document" => Some("origin"),
            () if !is_own && self.sealed => Some("sealed"),
            () if self.mode == Network::Replay && is_api && method == "OPTIONS" => {
                return answer(
                    cdp,
                    event,
                    &Response {
                        status: 204,
                        headers: Vec::new(),
                        text: String::new(),
                        base64: String::new(),
                    },
                );
            }
            () if self.mode == Network::Replay && is_api => {
                match self.recording.lock().find(&call()) {
                    Some(response) => return answer(cdp, event, response),
                    None => Some("not-recorded"),
                }
            }
            () if self.mode == Network::Replay => {
                (kind == "EventSource" || !(is_read || signing_in)).then_some("write")
            }
            () if self.writes == Writes::None && !is_read && !signing_in => Some("write"),
            () => (self.writes != Writes::All && is_delete(request, &url)).then_some("delete"),
        };
        let key = format!("{method} {}", text(request, "url"));
        let mut refused = self.refused.lock();
        refused.retain(|(earlier, _)| *earlier != key);
        if let Some(reason) = refusal {
            tracing::debug!("blocked {method} {} ({reason})", self.site.route(&url));
            refused.push_back((key, reason));
            if refused.len() > 256 {
                refused.pop_front();
            }
            // An aborted navigation leaves the page as it was, where a blocked one would show an error page.
            let reason = if kind == "Document" {
                ErrorReason::Aborted
            } else {
                ErrorReason::BlockedByClient
            };
            return drop(cdp.send(
                &Session::BROWSER,
                &fetch::FailRequestParams::new(id.to_owned(), reason),
            ));
        }
        if self.mode == Network::Record && is_api && method != "OPTIONS" {
            scope.awaiting_response.lock().push((id.into(), call()));
        }
        match scope.held.lock().as_mut().filter(|_| !is_read && is_api) {
            Some(held) => held.push(id.into()),
            None => let_through(cdp, event),
        }
    }

    fn record(self: &Arc<Self>, cdp: &Cdp, event: &Value, scope: &Scope) {
        let id = text(event, "requestId").to_owned();
        let call = scope
            .awaiting_response
            .lock()
            .extract_if(.., |(asked, _)| *asked == id)
            .next();
        let headers = event["responseHeaders"].as_array().into_iter().flatten();
        let headers: Vec<(String, String)> = headers
            .map(|header| (text(header, "name").into(), text(header, "value").into()))
            .collect();
        let is_stream = headers
            .iter()
            .any(|(_, value)| value.contains("event-stream"));
        let status = event["responseStatusCode"]
            .as_u64()
            .and_then(|status| u16::try_from(status).ok());
        let (Some((_, call)), Some(status), false) = (call, status, is_stream) else {
            return let_through(cdp, event);
        };
        let (wire, cdp) = (self.clone(), cdp.clone());
        tokio::spawn(async move {
            let body = cdp
                .send(
                    &Session::BROWSER,
                    &fetch::GetResponseBodyParams::new(id.clone()),
                )
                .reply::<fetch::GetResponseBodyReturns>()
                .await;
            let bytes = body.map(|body| {
                if body.base64_encoded {
                    BASE64.decode(body.body).unwrap_or_default()
                } else {
                    body.body.into()
                }
            });
            let (text, base64) = String::from_utf8(bytes.unwrap_or_default()).map_or_else(
                |raw| (String::new(), BASE64.encode(raw.as_bytes())),
                |text| (text, String::new()),
            );
            wire.recording.lock().add(
                call,
                Response {
                    status,
                    headers,
                    text,
                    base64,
                },
                &wire.secrets,
            );
            release(&cdp, id);
        });
    }
}

/// Untouched, since naming a body again would lose the files in it.
pub(super) fn let_through(cdp: &Cdp, event: &Value) {
    release(cdp, text(event, "requestId").to_owned());
}

pub(super) fn release(cdp: &Cdp, id: String) {
    cdp.send(&Session::BROWSER, &fetch::ContinueRequestParams::new(id));
}

fn answer(cdp: &Cdp, event: &Value, response: &Response) {
    let asked = |name: &str| header(&event["request"], name).unwrap_or("*");
    let permissions = [
        ("access-control-allow-origin", asked("origin")),
        ("access-control-allow-credentials", "true"),
        (
            "access-control-allow-methods",
            asked("access-control-request-method"),
        ),
        (
            "access-control-allow-headers",
            asked("access-control-request-headers"),
        ),
    ];
    let headers = response
        .headers
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .chain(permissions);
    let body = if response.base64.is_empty() {
        BASE64.encode(&response.text)
    } else {
        response.base64.clone()
    };
    let fulfilled = fetch::FulfillRequestParams {
        response_headers: Some(
            headers
                .map(|(name, value)| HeaderEntry::new(name, value))
                .collect(),
        ),
        response_phrase: Some("Recorded".into()),
        body: Some(body.into()),
        ..fetch::FulfillRequestParams::new(text(event, "requestId").to_owned(), response.status)
    };
    cdp.send(&Session::BROWSER, &fulfilled);
}

fn header<'a>(request: &'a Value, wanted: &str) -> Option<&'a str> {
    request["headers"]
        .as_object()?
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted))?
        .1
        .as_str()
}

/// A DELETE, a POST that frameworks take for one, or a POST whose path or `action` says that it is one.
fn is_delete(request: &Value, url: &Url) -> bool {
    let overrides = [
        "x-http-method-override",
        "x-http-method",
        "x-method-override",
    ]
    .map(|name| header(request, name));
    let (body, is_post) = (
        text(request, "postData").to_lowercase(),
        text(request, "method") == "POST",
    );
    let says_delete = |word: &str| ["delete", "destroy"].contains(&word.to_lowercase().as_str());
    let mut fields = url
        .query_pairs()
        .chain(url::form_urlencoded::parse(body.as_bytes()));
    overrides
        .into_iter()
        .flatten()
        .chain([text(request, "method")])
        .any(|method| method.eq_ignore_ascii_case("delete"))
        || fields.any(|(name, value)| {
            says_delete(&value)
                && (name == "_method"
                    || (is_post && ["action", "_action", "intent"].contains(&&*name)))
        })
        || (is_post
            && url
                .path()
                .trim_end_matches('/')
                .rsplit('/')
                .next()
                .is_some_and(says_delete))
        || ["name=\"_method\"\r\n\r\ndelete", "\"_method\":\"delete\""]
            .iter()
            .any(|field| body.contains(field))
}

/// GraphQL reads through POST.
pub(super) fn is_write(method: &str, body: &str) -> bool {
    let is_query = || {
        serde_json::from_str::<Value>(body).is_ok_and(|body| {
            ["query", "{"]
                .iter()
                .any(|start| text(&body, "query").trim_start().starts_with(start))
        })
    };
    !matches!(method, "GET" | "HEAD" | "OPTIONS") && !is_query()
}
