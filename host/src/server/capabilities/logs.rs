//! A tab's requests and console, redacted for the `page` capability.

use std::collections::BTreeMap;
use std::sync::Arc;

use miette::Diagnostic;
use scout_browser::{LogLevel, LoggedRequest};
use scout_model::error::Result;
use scout_model::evidence::StackFrame;
use scout_model::network::ResourceKind;
use scout_model::text::shorten;
use scout_policy::dev_tools::is_dev_tool_request;
use scout_policy::mocks::MOCK_HEADER;
use scout_policy::redaction::{shown_body, shown_header, shown_text};
use scout_policy::secrets::Secrets;
use url::Url;

use super::tabs::TabHandle;
use crate::evidence::Visitor;
use crate::plugins::bindings::wit::page;
use crate::server::call::Call;

const LONGEST_URL: usize = 2000;
const LONGEST_LINE: usize = 2000;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the tab's log no longer has request {0}")]
#[diagnostic(help("list the requests again"))]
struct NoSuchRequest(u32);

impl Call {
    pub(super) fn logged_requests(&mut self, handle: &TabHandle) -> Result<Vec<page::Exchange>> {
        let driver = &self.tab(handle)?.driver;
        let setup = driver.setup();
        let exchange = |request: LoggedRequest| {
            let url = Url::parse(&request.url)
                .ok()
                .filter(|url| !is_dev_tool_request(url))?;
            let shown = shown_text(
                &setup.secrets,
                &setup.secrets.redacted_url(&setup.site.relative(&url)),
            );
            Some(page::Exchange {
                number: request.number,
                method: request.method,
                url: shorten(&shown, LONGEST_URL),
                kind: request.kind.to_string(),
                status: request.status,
                failure: request.failure,
                blocked: request.held.map(|reason| reason.to_string()),
                mocked: request.headers.contains_key(MOCK_HEADER),
            })
        };
        Ok(driver
            .tab
            .logged_requests()
            .into_iter()
            .filter_map(exchange)
            .collect())
    }

    pub(super) fn logged_messages(
        &mut self,
        handle: &TabHandle,
        number: u32,
    ) -> Result<(page::Message, page::Message)> {
        let driver = &self.tab(handle)?.driver;
        let mut requests = driver.tab.logged_requests().into_iter();
        let request = requests.find(|request| request.number == number);
        let request = request.ok_or(NoSuchRequest(number))?;
        let sent_body = request.sent_body.as_ref().map(String::as_bytes);
        Ok((
            message(driver.secrets(), &request.sent_headers, sent_body),
            message(driver.secrets(), &request.headers, request.body.as_deref()),
        ))
    }

    pub(super) async fn logged_lines(
        &mut self,
        handle: &TabHandle,
    ) -> Result<Vec<page::ConsoleLine>> {
        let walk = self.walk()?;
        let driver = &self.tab(handle)?.driver;
        let context = Arc::new(walk.app.context_config(Some(driver.context_name()))?);
        let requests = driver.tab.logged_requests();
        let lines = driver.tab.logged_lines();
        let visitor = Visitor {
            signed_in: walk.app.signed_in(&context, None).await?,
            context,
        };
        let loaded = |kind: ResourceKind| {
            let reads = requests
                .iter()
                .rev()
                .filter(|request| request.kind == kind && request.method == "GET");
            reads
                .filter_map(|request| Url::parse(&request.url).ok())
                .collect()
        };

        let mut sources: Vec<(Vec<StackFrame>, Option<String>)> = Vec::new();
        let mut shown = Vec::new();
        for line in lines {
            let source = match sources.iter().find(|(stack, _)| *stack == line.stack) {
                Some((_, source)) => source.clone(),
                None => {
                    let (scripts, pages) =
                        (loaded(ResourceKind::Script), loaded(ResourceKind::Document));
                    let source = walk
                        .tracer
                        .position(&visitor, &line.stack, scripts, pages)
                        .await;
                    sources.push((line.stack, source.clone()));
                    source
                }
            };
            shown.push(page::ConsoleLine {
                level: level_name(line.level).into(),
                text: shorten(
                    &shown_text(&walk.app.setup.secrets, &line.text),
                    LONGEST_LINE,
                ),
                source,
            });
        }
        Ok(shown)
    }
}

fn level_name(level: LogLevel) -> &'static str {
    match level {
        LogLevel::Debug => "debug",
        LogLevel::Info => "info",
        LogLevel::Warning => "warning",
        LogLevel::Error => "error",
    }
}

fn message(
    secrets: &Secrets,
    headers: &BTreeMap<String, String>,
    body: Option<&[u8]>,
) -> page::Message {
    let header = |(name, value): (&String, &String)| {
        (name.to_lowercase(), shown_header(secrets, name, value))
    };
    page::Message {
        headers: headers.iter().map(header).collect(),
        body: match body.map(|bytes| (bytes, std::str::from_utf8(bytes))) {
            Some((_, Ok(text))) if !text.contains('\0') => {
                page::Body::Text(shown_body(secrets, text))
            }
            Some((bytes, _)) => page::Body::Binary(bytes.len() as u64),
            None => page::Body::Unknown,
        },
    }
}
