//! Requests that get a 5xx or an unexpected 4xx, or no answer.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Rule, Verdict};

struct Network;

#[derive(serde::Deserialize)]
struct Options {
    #[serde(default)]
    allow4xx: Vec<String>,
}

/// How a server rightly refuses the values and files that Scout makes up.
const REFUSALS: [u16; 8] = [400, 401, 403, 409, 413, 415, 422, 429];

impl Rule for Network {
    const ORACLE: &str = "network";
    const SETTINGS: &[&str] = &["allow4xx"];

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let options: Options = scout_sdk::options()?;
        for request in step.caused_requests() {
            if is_favicon(request) {
                continue;
            }
            let Request { method, route, .. } = request;
            if request.blocked.as_deref() == Some("not-recorded") {
                verdict.warning(format!("{method} {route} is not in the recording"));
            }
            if request.failed() && !is_excused(step, request, &options) {
                let message = format!("{method} {route} {}", outcome(request));
                verdict.report(severity(request), message);
            }
        }
        Ok(())
    }
}

fn outcome(request: &Request) -> String {
    let failure = request.failure.as_deref().unwrap_or_default();
    match request.status {
        Some(status) => format!("returned {status}"),
        None => format!("failed: {failure}"),
    }
}

fn severity(request: &Request) -> Severity {
    if request.own_origin {
        Severity::Error
    } else {
        Severity::Warning
    }
}

fn is_favicon(request: &Request) -> bool {
    let file = request.route.rsplit('/').next().unwrap_or_default();
    !request.is_api() && (file.starts_with("favicon") || file.starts_with("apple-touch-icon"))
}

/// Whether a request that failed is no defect, or none of this oracle's.
fn is_excused(step: &Step, request: &Request, options: &Options) -> bool {
    match request.status {
        None => false,
        // The `upload` oracle reports this one.
        Some(500..) => is_upload(step) && request.write,
        Some(status) => {
            let is_refusal = gave_input(step) && REFUSALS.contains(&status);
            let mut entries = options.allow4xx.iter();
            is_refusal || entries.any(|entry| allows(entry, request, status))
        }
    }
}

fn is_upload(step: &Step) -> bool {
    let has_new_files = step.attachments.iter().any(|files| !files.earlier);
    has_new_files && step.action.verb != "submit"
}

fn gave_input(step: &Step) -> bool {
    let verb = step.action.verb.as_str();
    is_upload(step) || matches!(verb, "fill" | "type" | "submit" | "complete")
}

/// An entry holds any of a status, a method and a path, and each that it holds must match. A path
/// that ends in `*` is a prefix.
fn allows(entry: &str, request: &Request, status: u16) -> bool {
    let paths = [
        request.route.as_str(),
        request.url.split('?').next().unwrap_or_default(),
    ];
    let matches = |word: &str| match word.strip_suffix('*') {
        Some(prefix) => paths.iter().any(|path| path.starts_with(prefix)),
        None => {
            word.parse() == Ok(status)
                || word.eq_ignore_ascii_case(&request.method)
                || paths.contains(&word)
        }
    };
    !entry.trim().is_empty() && entry.split_whitespace().all(matches)
}

scout_sdk::export_rule!(Network);
