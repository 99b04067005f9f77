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

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let Options { allow4xx } = scout_sdk::options()?;
        let is_upload = step
            .attachments
            .iter()
            .any(|attachment| !attachment.earlier)
            && step.action.verb != "submit";
        let gave_input = is_upload
            || matches!(
                step.action.verb.as_str(),
                "fill" | "type" | "submit" | "complete"
            );
        for request in step
            .caused_requests()
            .filter(|request| !is_favicon(request))
        {
            let Request { method, route, .. } = request;
            if request.blocked.as_deref() == Some("not-recorded") {
                verdict.warning(format!("{method} {route} is not in the recording"));
            }
            let outcome = match (request.status, &request.failure) {
                _ if !request.failed() => continue,
                // The `upload` oracle reports this one.
                (Some(500..), _) if is_upload && request.write => continue,
                (Some(status), _) if gave_input && REFUSALS.contains(&status) => continue,
                (Some(status @ ..500), _)
                    if allow4xx.iter().any(|entry| allows(entry, request, status)) =>
                {
                    continue;
                }
                (Some(status), _) => format!("returned {status}"),
                (None, failure) => format!("failed: {}", failure.as_deref().unwrap_or_default()),
            };
            let severity = if request.own_origin {
                Severity::Error
            } else {
                Severity::Warning
            };
            verdict.report(severity, format!("{method} {route} {outcome}"));
        }
        Ok(())
    }
}

fn is_favicon(request: &Request) -> bool {
    let file = request.route.rsplit('/').next().unwrap_or_default();
    !request.is_api() && (file.starts_with("favicon") || file.starts_with("apple-touch-icon"))
}

/// An entry holds any of a status, a method and a path, and each that it holds must match. A trailing `*` is a prefix.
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
