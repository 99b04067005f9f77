//! A page that announces success after a write failed.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};
use scout_signals::{Tone, complaint, messages, tone};

struct FalseSuccess;

/// A new screen brings much text, of which only its announcements speak of the action.
const MOST_NEW_TEXTS: usize = 4;

impl Rule for FalseSuccess {
    const ORACLE: &str = "false-success";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let writes: Vec<_> = step
            .writes()
            .filter(|write| write.own_origin && !is_metric(&write.route))
            .collect();
        // One write that worked may be what the page announces: a retry, say.
        let Some(failed) = writes
            .first()
            .filter(|_| writes.iter().all(|write| write.failed()))
        else {
            return Ok(());
        };
        let is_announced = |text: &str| {
            let mut pages = step.looks.iter().map(|look| &look.page);
            step.new_text.len() <= MOST_NEW_TEXTS
                || pages.any(|page| {
                    page.messages
                        .iter()
                        .chain(page.headings.first())
                        .any(|shown| shown.contains(text))
                })
        };
        let boast = messages(step).find(|text| tone(text) == Tone::Success && is_announced(text));
        if let (Some(text), None) = (boast, complaint(step)) {
            let text = without_numbers(text);
            verdict.error(format!(
                "The page says \"{text}\" though {} {} failed",
                failed.method, failed.route
            ));
        }
        Ok(())
    }
}

/// A page never speaks of these.
fn is_metric(route: &str) -> bool {
    const NAMES: [&str; 8] = [
        "analytics",
        "beacon",
        "collect",
        "log",
        "metrics",
        "telemetry",
        "track",
        "tracking",
    ];
    route.split('/').any(|segment| NAMES.contains(&segment))
}

/// Order numbers and times differ between runs.
fn without_numbers(text: &str) -> String {
    let mut letters: Vec<char> = text
        .chars()
        .map(|letter| if letter.is_ascii_digit() { '#' } else { letter })
        .collect();
    letters.dedup_by(|one, other| *one == '#' && *other == '#');
    letters.into_iter().collect()
}

scout_sdk::export_rule!(FalseSuccess);
