//! Finds pages that announce success after a write failed.

use scout_sdk::Result;
use scout_sdk::observation::{Page, Request, Step};
use scout_sdk::rule::{Rule, Verdict};
use scout_signals::{Tone, complaint, messages, tone};

/// With more new texts than this, a step has brought up a new screen. Only the live regions and
/// the first heading of that screen speak of the action.
const MOST_NEW_TEXTS: usize = 4;

/// A route with one of these segments collects metrics, and a page never speaks of such writes.
const METRICS_SEGMENTS: [&str; 8] = [
    "analytics",
    "beacon",
    "collect",
    "log",
    "metrics",
    "telemetry",
    "track",
    "tracking",
];

struct FalseSuccess;

impl Rule for FalseSuccess {
    const ORACLE: &str = "false-success";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(write) = failed_write(step)
            && let Some(announcement) = announced_success(step)
            && complaint(step).is_none()
        {
            verdict.error(format!(
                "The page says \"{}\" though {} {} failed",
                without_numbers(announcement),
                write.method,
                write.route
            ));
        }
        Ok(())
    }
}

/// The step's first write to the app, if all such writes failed.
///
/// A single write that worked, such as a retry, may be what the page announces.
fn failed_write(step: &Step) -> Option<&Request> {
    let writes: Vec<&Request> = step
        .writes()
        .filter(|write| write.own_origin && !collects_metrics(&write.route))
        .collect();
    if !writes.iter().all(|write| write.failed()) {
        return None;
    }
    writes.first().copied()
}

fn collects_metrics(route: &str) -> bool {
    route
        .split('/')
        .any(|segment| METRICS_SEGMENTS.contains(&segment))
}

fn announced_success(step: &Step) -> Option<&str> {
    messages(step).find(|text| tone(text) == Tone::Success && speaks_of_the_action(step, text))
}

fn speaks_of_the_action(step: &Step, text: &str) -> bool {
    step.new_text.len() <= MOST_NEW_TEXTS
        || step.looks.iter().any(|look| announces(&look.page, text))
}

fn announces(page: &Page, text: &str) -> bool {
    let mut announcements = page.messages.iter().chain(page.headings.first());
    announcements.any(|announcement| announcement.contains(text))
}

/// Writes each number as `#`, because order numbers and times differ between runs.
fn without_numbers(text: &str) -> String {
    let mut masked = String::new();
    for letter in text.chars() {
        if !letter.is_ascii_digit() && letter != '#' {
            masked.push(letter);
        } else if !masked.ends_with('#') {
            masked.push('#');
        }
    }
    masked
}

scout_sdk::export_rule!(FalseSuccess);
