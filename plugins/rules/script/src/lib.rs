//! Uncaught exceptions, unhandled rejections, `console.error` and crashes.

use scout_sdk::Result;
use scout_sdk::observation::{ConsoleEntry, Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};

struct Script;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    #[serde(default)]
    ignore_console: Vec<String>,
}

/// How browsers and clients word a request that was called off.
const CANCELLATIONS: [&str; 6] = [
    "AbortError",
    "CanceledError",
    "ERR_CANCELED",
    "Request aborted",
    "aborted a request",
    "signal is aborted",
];
/// How they word one that got no answer, which they cannot tell from one that a navigation ended.
const BREAKDOWNS: [&str; 3] = ["Failed to fetch", "Network Error", "network error"];
/// How they word what needs a person's consent, or a device that Scout's browser lacks.
const DENIALS: [&str; 4] = [
    "NotAllowedError",
    "GeolocationPositionError",
    "User denied Geolocation",
    "Requested device not found",
];

impl Rule for Script {
    const ORACLE: &str = "script";
    const SETTINGS: &[&str] = &["ignoreConsole"];
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.probe.is_some() && step.varied_input().is_none() {
            return Ok(());
        }
        let Options { ignore_console } = scout_sdk::options()?;
        for entry in &step.console {
            let Some(message) = message(step, entry) else {
                continue;
            };
            let is_ignored = ignore_console.iter().any(|part| message.contains(part));
            let is_an_echo = step.requests.iter().any(|request| is_echo(entry, request));
            if !is_ignored && !is_an_echo && !is_cancellation(step, entry) && !is_denial(entry) {
                let defect = Defect::new(severity(entry), message).about_entry(entry);
                verdict.add(defect.expecting(expectation(step, entry)));
            }
        }
        Ok(())
    }
}

/// Gives nothing for an entry that is no error.
fn message(step: &Step, entry: &ConsoleEntry) -> Option<String> {
    let label = match entry.kind.as_str() {
        "exception" => "Uncaught",
        "rejection" => "Unhandled rejection:",
        // An app may well log that it has refused an odd value.
        "error" if step.probe.is_some() => return None,
        // Frameworks log an error and then throw it again.
        "error" if !was_thrown(step, &entry.text) => "console.error:",
        "crash" => "The page",
        _ => return None,
    };
    Some(format!("{label} {}", entry.text))
}

fn was_thrown(step: &Step, logged: &str) -> bool {
    thrown(step).any(|entry| logged.contains(&entry.text))
}

fn thrown(step: &Step) -> impl Iterator<Item = &ConsoleEntry> {
    let entries = step.console.iter();
    entries.filter(|entry| matches!(entry.kind.as_str(), "exception" | "rejection"))
}

fn expectation(step: &Step, entry: &ConsoleEntry) -> Expectation {
    let text = entry.text.clone();
    match entry.kind.as_str() {
        "crash" => Expectation::untestable("a page that crashes or hangs takes its test with it"),
        "error" => Expectation::NothingIsLogged { text },
        // Another defect of the same step must not keep this one's test red.
        _ if thrown(step).any(|other| other.text != text) => {
            Expectation::NothingIsThrown { text: Some(text) }
        }
        _ => Expectation::NothingIsThrown { text: None },
    }
}

fn severity(entry: &ConsoleEntry) -> Severity {
    if entry.own_origin {
        Severity::Error
    } else {
        Severity::Warning
    }
}

/// Whether the entry only follows from a request that the app or a navigation called off.
fn is_cancellation(step: &Step, entry: &ConsoleEntry) -> bool {
    let says = |words: &[&str]| words.iter().any(|words| entry.text.contains(words));
    let is_cancelled_call = |request: &&Request| request.is_api() && request.was_cancelled();
    let mut cancelled = step.requests.iter().filter(is_cancelled_call).peekable();
    let is_uncaught = matches!(entry.kind.as_str(), "exception" | "crash");
    says(&CANCELLATIONS)
        || (entry.came_while_leaving() && !is_uncaught)
        || (says(&BREAKDOWNS) && cancelled.peek().is_some())
        || cancelled.any(|request| mentions(entry, request))
}

fn is_denial(entry: &ConsoleEntry) -> bool {
    DENIALS.iter().any(|words| entry.text.contains(words))
}

/// Whether the entry only follows from a request that failed, which `network` judges, or that Scout
/// blocked.
fn is_echo(entry: &ConsoleEntry, request: &Request) -> bool {
    let went_wrong = request.failed() || request.blocked.is_some();
    if entry.kind == "crash" || entry.order < request.order || !went_wrong {
        return false;
    }
    // No other oracle reports a failure that was staged, and the point of one is to see it handled.
    if request.is_mocked() {
        return entry.kind == "error";
    }
    if mentions(entry, request) {
        return true;
    }
    // The script of a worker is of the kind `other`.
    let is_needed = request.is_api()
        || matches!(request.kind.as_str(), "script" | "websocket")
        || (request.kind == "other" && request.blocked.is_some());
    let logs_failed_write = request.write && entry.kind == "error";
    is_needed && (is_breakdown(request) || logs_failed_write)
}

/// Whether the entry holds the request's status or path.
fn mentions(entry: &ConsoleEntry, request: &Request) -> bool {
    let path = request.url.split('?').next().unwrap_or_default();
    let has_path = path.len() > 1 && entry.text.contains(path);
    let has_status = |status: u16| entry.text.contains(&status.to_string());
    let has_inner_error = request
        .inner_error()
        .is_some_and(|error| entry.text.contains(error));
    has_path
        || has_inner_error
        || request
            .status
            .filter(|&status| status >= 400)
            .is_some_and(has_status)
}

/// A 4xx may be expected, as from `/api/me` for a guest, and must not hide every error after it.
fn is_breakdown(request: &Request) -> bool {
    request.blocked.is_some()
        || request
            .true_status()
            .is_none_or(|status| status >= 500 || status == 429)
        || request.kind == "script"
}

scout_sdk::export_rule!(Script);
