//! The tools that show a tab's requests and its console.

use schemars::JsonSchema;
use scout_sdk::host::page::{Body, ConsoleLine, Exchange, Message, Tab};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::input::TabChoice;
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use scout_tool_kit::text::{listing, quote, shorten};
use serde::Deserialize;

const LONGEST_LISTED_URL: usize = 200;
const LONGEST_HEADER: usize = 300;
const MOST_HEADERS: usize = 50;
const MOST_DOWNLOADS: usize = 20;
/// In characters. A body is paged by its lines, and JSON may be all on one.
const LONGEST_BODY_LINE: usize = 2000;
/// The browser sends these with every request.
const DULL_HEADERS: [&str; 4] = [
    "user-agent",
    "sec-ch-ua",
    "upgrade-insecure-requests",
    "accept-language",
];

/// List the tab's requests and downloads. With url, give the latest match with headers and bodies.
#[derive(Deserialize, JsonSchema)]
pub struct Network {
    /// Part of a URL, or of "POST /path"
    url: Option<String>,
    offset: Option<usize>,
    #[serde(flatten)]
    tab: TabChoice,
}

impl Tool for Network {
    const NAME: &str = "browser_network";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let tab = self.tab.find()?;
        let lines = match &self.url {
            Some(part) => in_full(&tab, part)?,
            None => listed(&tab)?,
        };
        Ok(paged(lines, self.offset).into())
    }
}

/// Scripts, styles and pictures that loaded are only counted.
fn listed(tab: &Tab) -> Result<Vec<String>> {
    let is_telling = |request: &Exchange| {
        let has_loaded = request.status.is_some_and(|status| status < 400) && !request.mocked;
        !has_loaded
            || matches!(
                request.kind.as_str(),
                "document" | "fetch" | "xhr" | "eventsource" | "ping"
            )
    };
    let (telling, assets): (Vec<_>, Vec<_>) = tab.requests().into_iter().partition(is_telling);
    let mut lines = vec![format!("Requests: {}, the latest first", telling.len())];
    if !assets.is_empty() {
        lines[0] += &format!(
            "; and {} assets that loaded, which `url` finds too",
            assets.len()
        );
    }
    lines.extend(listing(
        "Downloads",
        tab.downloads()?.into_iter().rev(),
        MOST_DOWNLOADS,
    ));
    lines.extend(
        telling
            .iter()
            .rev()
            .map(|request| summary(request, LONGEST_LISTED_URL)),
    );
    Ok(lines)
}

fn in_full(tab: &Tab, part: &str) -> Result<Vec<String>> {
    let requests = tab.requests();
    // The app's own URLs are listed without their origin.
    let after_origin = part
        .split_once("://")
        .and_then(|(_, rest)| Some(&rest[rest.find('/')?..]));
    let latest_with = |part: &str| {
        requests
            .iter()
            .rfind(|request| format!("{} {}", request.method, request.url).contains(part))
    };
    let Some(request) = latest_with(part).or_else(|| latest_with(after_origin?)) else {
        refuse!("no request of this tab has {} in its URL", quote(part); "leave `url` out to list them");
    };
    let (sent, answer) = tab.messages(request.number)?;
    let mut lines = vec![summary(request, usize::MAX)];
    lines.extend(message_lines("Request", &sent));
    if request.status.is_some() {
        lines.extend(message_lines("Response", &answer));
    }
    Ok(lines)
}

fn summary(request: &Exchange, longest_url: usize) -> String {
    let answer = match (&request.blocked, request.status, &request.failure) {
        (Some(reason), ..) => format!("blocked by Scout ({reason})"),
        (_, Some(status), _) if request.mocked => format!("{status} (mocked)"),
        (_, Some(status), _) => status.to_string(),
        (_, _, Some(failure)) => failure.clone(),
        _ => "no answer yet".into(),
    };
    format!(
        "{} {} → {answer}",
        request.method,
        shorten(&request.url, longest_url)
    )
}

/// Each line of a body is marked, so that it cannot pass for one of Scout's.
fn message_lines(title: &str, message: &Message) -> Vec<String> {
    let headers = message
        .headers
        .iter()
        .filter(|(name, _)| !DULL_HEADERS.iter().any(|dull| name.starts_with(dull)));
    let headers =
        headers.map(|(name, value)| format!("{name}: {}", json!(shorten(value, LONGEST_HEADER))));
    let mut lines = Vec::from_iter(listing(&format!("{title} headers"), headers, MOST_HEADERS));
    match &message.body {
        Body::Text(text) if text.is_empty() => {}
        Body::Text(text) => {
            lines.push(format!("{title} body:"));
            for line in text
                .split(['\n', '\r'])
                .filter(|line| !line.trim().is_empty())
            {
                let letters: Vec<char> = line.chars().collect();
                let parts = letters.chunks(LONGEST_BODY_LINE);
                lines.extend(parts.map(|part| format!("> {}", String::from_iter(part))));
            }
        }
        Body::Binary(size) => lines.push(format!("{title} body: {size} bytes that are no text")),
        Body::Unknown => lines.push(format!(
            "{title} body: not known; it is a file, a stream or an asset, or too large"
        )),
    }
    lines
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Level {
    Debug,
    #[serde(alias = "log")]
    Info,
    #[serde(alias = "warn")]
    Warning,
    Error,
}

/// Read the tab's console and exceptions, with source positions.
#[derive(Deserialize, JsonSchema)]
pub struct Console {
    /// The least; default info
    level: Option<Level>,
    offset: Option<usize>,
    #[serde(flatten)]
    tab: TabChoice,
}

impl Tool for Console {
    const NAME: &str = "browser_console";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let least = self.level.unwrap_or(Level::Info);
        let mut entries = self.tab.find()?.console()?;
        entries.retain(|entry| {
            Level::deserialize(json!(entry.level)).is_ok_and(|level| level >= least)
        });
        let mut lines = vec![format!("Entries: {}, the latest first", entries.len())];
        entries.reverse();
        lines.extend(entries.chunk_by(PartialEq::eq).map(entry_line));
        Ok(paged(lines, self.offset).into())
    }
}

/// One line for entries that are all the same.
fn entry_line(entries: &[ConsoleLine]) -> String {
    let entry = &entries[0];
    let mut line = format!("{}: {}", entry.level, json!(entry.text));
    if let Some(source) = &entry.source {
        line += &format!(" at {source}");
    }
    if entries.len() > 1 {
        line += &format!(" ({} times)", entries.len());
    }
    line
}

fn paged(lines: Vec<String>, offset: Option<usize>) -> String {
    let paging = Paging {
        offset,
        limit: None,
    };
    let mut portion = paging.take(lines.into_iter(), MOST_BYTES, String::len);
    portion
        .items
        .extend(portion.omitted.map(|omitted| format!("Lines: {omitted}")));
    portion.items.join("\n")
}
