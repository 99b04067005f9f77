//! The answers that an agent, a flow or a probe has made up for the requests of one browser context.

use globset::{Glob, GlobBuilder, GlobMatcher};
use scout_model::network::{OutgoingRequest, Response};
use scout_model::probe::{Answer, Fault};
use scout_model::staging::Mock;
use url::{Position, Url};

use crate::fence::readable_by;

/// On each made-up answer, so that it can be told from the app's.
pub const MOCK_HEADER: &str = "x-scout-mock";
const MOST_MOCKS: usize = 100;
const LONGEST_GLOB: usize = 2000;
pub const LONGEST_DELAY_MS: u32 = 20_000;

#[derive(Default)]
pub struct Mocks {
    /// The latest comes last, and wins.
    entries: Vec<(Mock, GlobMatcher)>,
    /// That of a probe, which lasts for one step.
    fault: Option<(Mock, GlobMatcher)>,
    pub is_offline: bool,
}

/// What becomes of a request in place of the app's answer.
#[derive(Debug, PartialEq)]
pub enum MadeUp {
    Answer(Response),
    Failure,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MockError {
    #[error("its `url` is no glob: {0}")]
    BadGlob(String),
    #[error("it needs `status`, `body`, `delayMs`, `fail` or `clear`")]
    DoesNothing,
    #[error("`fail` and `clear` each go without `status` and `body`")]
    Contradicts,
    #[error("`status` is {0}, and must be 200 to 599")]
    BadStatus(u16),
    #[error("`delayMs` is {0}, past the limit of {LONGEST_DELAY_MS}")]
    TooLate(u32),
    #[error("there are {MOST_MOCKS} mocks already")]
    TooMany,
    #[error("no mock has that `url`")]
    NoneToClear,
}

impl Mocks {
    /// Adds a mock in place of any with the same URL and method; or takes mocks away.
    pub fn apply(&mut self, mock: &Mock) -> Result<(), MockError> {
        check(mock)?;
        let glob =
            Glob::new(&mock.url).map_err(|error| MockError::BadGlob(error.kind().to_string()))?;
        let before = self.entries.len();
        if mock.clear {
            let clears_all = mock.url.chars().all(|letter| letter == '*');
            self.entries.retain(|(old, _)| {
                let is_for_method = mock.method.is_none() || old.method == mock.method;
                !((clears_all || old.url == mock.url) && is_for_method)
            });
            let has_cleared = clears_all || self.entries.len() < before;
            return if has_cleared {
                Ok(())
            } else {
                Err(MockError::NoneToClear)
            };
        }
        self.entries
            .retain(|(old, _)| (&old.url, &old.method) != (&mock.url, &mock.method));
        if self.entries.len() == MOST_MOCKS {
            return Err(MockError::TooMany);
        }
        self.entries.push((mock.clone(), glob.compile_matcher()));
        Ok(())
    }

    /// Stages a probe's fault in place of the last one.
    pub fn stage(&mut self, fault: Option<&Fault>) {
        self.fault = fault.and_then(mock_of);
    }

    /// Whether such a request is kept from the app.
    pub fn makes_up(&self, method: &str, url: &Url) -> bool {
        self.is_offline
            || self
                .find(method, url)
                .is_some_and(|mock| mock.fail || has_answer(mock))
    }

    pub fn delay_ms(&self, request: &OutgoingRequest) -> u32 {
        self.find(&request.method, &request.url)
            .map_or(0, |mock| mock.delay_ms)
    }

    pub fn made_up(&self, request: &OutgoingRequest) -> Option<MadeUp> {
        if self.is_offline {
            return Some(MadeUp::Failure);
        }
        // The browser asks another origin for leave first, which no mock is meant to refuse.
        if let Some(method) = request.header("access-control-request-method") {
            let leave = || MadeUp::Answer(readable_by(request, response(204, "")));
            return self.makes_up(method, &request.url).then(leave);
        }
        let mock = self.find(&request.method, &request.url)?;
        if mock.fail {
            return Some(MadeUp::Failure);
        }
        let answer = response(
            mock.status.unwrap_or(200),
            mock.body.as_deref().unwrap_or_default(),
        );
        has_answer(mock).then(|| MadeUp::Answer(readable_by(request, answer)))
    }

    fn find(&self, method: &str, url: &Url) -> Option<&Mock> {
        let forms = [
            url.as_str(),
            &url[..Position::AfterPath],
            &url[Position::BeforePath..],
            url.path(),
        ];
        let (mock, _) = self
            .entries
            .iter()
            .chain(&self.fault)
            .rfind(|(mock, glob)| {
                mock.method
                    .as_ref()
                    .is_none_or(|own| own.eq_ignore_ascii_case(method))
                    && forms.iter().any(|form| glob.is_match(form))
            })?;
        Some(mock)
    }
}

fn mock_of(Fault { request, answer }: &Fault) -> Option<(Mock, GlobMatcher)> {
    let (method, route) = request.split_once(' ')?;
    // A route on another of the app's origins starts with `//HOST`.
    let path = match route.strip_prefix("//") {
        Some(with_host) => &with_host[with_host.find('/')?..],
        None => route,
    };
    let segment = |segment: &str| match segment {
        "*" => "**".into(),
        _ if segment.starts_with(':') => "*".into(),
        _ => globset::escape(segment),
    };
    let segments: Vec<String> = path.split('/').map(segment).collect();
    let url = format!("{}{{,/}}", segments.join("/"));
    let mut glob = GlobBuilder::new(&url);
    let glob = glob
        .literal_separator(true)
        .empty_alternates(true)
        .build()
        .ok()?;
    let mut mock = Mock {
        url,
        method: Some(method.into()),
        status: None,
        body: None,
        delay_ms: 0,
        fail: false,
        clear: false,
    };
    match answer {
        Answer::MadeUp { status, body } => {
            mock.status = Some(*status);
            mock.body = Some(body.clone());
        }
        Answer::Broken => mock.fail = true,
        Answer::Late { ms } => mock.delay_ms = *ms,
    }
    check(&mock).ok()?;
    Some((mock, glob.compile_matcher()))
}

fn check(mock: &Mock) -> Result<(), MockError> {
    if !(1..=LONGEST_GLOB).contains(&mock.url.len()) {
        return Err(MockError::BadGlob(format!(
            "it must have 1 to {LONGEST_GLOB} characters"
        )));
    }
    if let Some(status) = mock.status.filter(|status| !(200..600).contains(status)) {
        return Err(MockError::BadStatus(status));
    }
    if mock.delay_ms > LONGEST_DELAY_MS {
        return Err(MockError::TooLate(mock.delay_ms));
    }
    let wishes = [has_answer(mock), mock.fail, mock.clear];
    match wishes.into_iter().filter(|&wish| wish).count() {
        0 if mock.delay_ms == 0 => Err(MockError::DoesNothing),
        0 | 1 => Ok(()),
        _ => Err(MockError::Contradicts),
    }
}

fn has_answer(mock: &Mock) -> bool {
    mock.status.is_some() || mock.body.is_some()
}

fn response(status: u16, body: &str) -> Response {
    let content_type = if serde_json::from_str::<serde::de::IgnoredAny>(body).is_ok() {
        "application/json"
    } else if body.trim_start().starts_with('<') {
        "text/html; charset=utf-8"
    } else {
        "text/plain; charset=utf-8"
    };
    let headers = [
        ("content-type", content_type),
        ("cache-control", "no-store"),
        // Nor may the browser remember that it has leave to send such a request.
        ("access-control-max-age", "0"),
        (MOCK_HEADER, "true"),
    ];
    Response {
        status,
        headers: headers
            .map(|(name, value)| (name.into(), value.into()))
            .into(),
        body: body.into(),
    }
}
