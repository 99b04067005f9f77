//! Uncaught exceptions, unhandled rejections, `console.error` and crashes.

use scout_sdk::Result;
use scout_sdk::observation::{ConsoleEntry, Request, Severity, Step};
use scout_sdk::rule::{Rule, Verdict};

struct Script;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    #[serde(default)]
    ignore_console: Vec<String>,
}

impl Rule for Script {
    const ORACLE: &str = "script";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let Options { ignore_console } = scout_sdk::options()?;
        let is_thrown =
            |entry: &ConsoleEntry| matches!(entry.kind.as_str(), "exception" | "rejection");
        let was_thrown = |text: &str| {
            step.console
                .iter()
                .any(|other| is_thrown(other) && text.contains(&other.text))
        };
        for entry in &step.console {
            let label = match entry.kind.as_str() {
                "exception" => "Uncaught",
                "rejection" => "Unhandled rejection:",
                // Frameworks log an error and then throw it again.
                "error" if !was_thrown(&entry.text) => "console.error:",
                "crash" => "The page",
                _ => continue,
            };
            let message = format!("{label} {}", entry.text);
            let ignored = ignore_console.iter().any(|part| message.contains(part));
            if !ignored && !step.requests.iter().any(|request| is_echo(entry, request)) {
                verdict.report(
                    if entry.own_origin {
                        Severity::Error
                    } else {
                        Severity::Warning
                    },
                    message,
                );
            }
        }
        Ok(())
    }
}

/// Whether the entry only follows from a request that failed, which `network` judges, or that Scout blocked.
fn is_echo(entry: &ConsoleEntry, request: &Request) -> bool {
    let was_blocked = request.blocked.is_some();
    if entry.kind == "crash" || entry.order < request.order || !(request.failed() || was_blocked) {
        return false;
    }
    let is_needed = request.is_api() || matches!(request.kind.as_str(), "script" | "websocket");
    let path = request.url.split('?').next().unwrap_or_default();
    let is_named = request
        .status
        .is_some_and(|status| entry.text.contains(&status.to_string()))
        || (path.len() > 1 && entry.text.contains(path));
    // A 4xx may be expected, as from `/api/me` for a guest, and must not hide every error after it.
    let is_breakdown = was_blocked
        || request.status.is_none_or(|status| status >= 500)
        || request.kind == "script";
    is_named || (is_needed && (is_breakdown || (request.write && entry.kind == "error")))
}

scout_sdk::export_rule!(Script);
