//! A step as text for an agent: what the action changed, what it requested and what it broke.

use std::collections::HashMap;

use scout_sdk::observation::{Control, Effect, Finding, Outcome, Request, Step};

use crate::script_failures::ScriptFailures;
use crate::snapshot::{LONGEST_URL, control_line, usable_controls};
use crate::text::{listing, quote, quoted_listing, shorten, some_of};

const MOST_CONTROLS: usize = 30;
const MOST_TEXTS: usize = 12;
const MOST_EFFECTS: usize = 20;
const MOST_REQUESTS: usize = 12;
const MOST_FINDINGS: usize = 10;
const LONGEST_REQUEST_URL: usize = 160;

/// The report of one action, under the line `headline`.
pub fn report(headline: String, outcome: &Outcome) -> String {
    let step = &outcome.step;
    let mut lines = vec![headline];
    let changes = changes(step);
    if changes.is_empty() {
        lines.push("No control, text or URL changed.".into());
    }
    lines.extend(changes);
    if let Some(why) = step.why_unsettled() {
        lines.push(format!("Inconclusive: {why}."));
    }
    lines.extend(ScriptFailures::of([step]).line());
    let findings = outcome.findings.iter().take(MOST_FINDINGS);
    lines.extend(findings.map(finding_line));
    lines.join("\n")
}

fn changes(step: &Step) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(url_change(step));
    lines.extend(control_changes(step));
    lines.extend(quoted_listing("New text", &step.new_text, MOST_TEXTS));

    let effects = step.effects.iter().take(MOST_EFFECTS);
    lines.extend(effects.filter_map(effect_line));

    let requests = step
        .caused_requests()
        .filter(|request| request.is_api() || request.kind == "document" || request.failed())
        .map(request_summary);
    lines.extend(listing("Requests", requests, MOST_REQUESTS));
    lines
}

fn url_change(step: &Step) -> Option<String> {
    let page = step.page();
    if let Some(before) = &step.before
        && before.url == page.url
    {
        return None;
    }
    let url = shorten(&page.url, LONGEST_URL);
    Some(format!("URL: {url} {}", quote(&page.title)))
}

fn control_changes(step: &Step) -> Vec<String> {
    let before: HashMap<u32, &Control> = step
        .before
        .iter()
        .flat_map(usable_controls)
        .map(|control| (control.number, control))
        .collect();
    let mut added = Vec::new();
    let mut changed = Vec::new();
    let mut kept = 0;
    for control in usable_controls(step.page()) {
        let line = control_line(control);
        let Some(earlier) = before.get(&control.number) else {
            added.push(line);
            continue;
        };
        kept += 1;
        if control_line(earlier) != line {
            changed.push(line);
        }
    }

    let mut sections = Vec::new();
    for (title, lines) in [("New controls", added), ("Changed controls", changed)] {
        if !lines.is_empty() {
            let lines = some_of(lines, MOST_CONTROLS, "\n");
            sections.push(format!("{title}:\n{lines}"));
        }
    }
    if before.len() > kept {
        sections.push(format!("Controls gone: {}", before.len() - kept));
    }
    sections
}

/// The line for an effect that an agent could not see in a snapshot.
fn effect_line(effect: &Effect) -> Option<String> {
    match effect.kind.as_str() {
        "chooser" => Some("It opens a chooser for files; use scout_upload on this control.".into()),
        "dialog" | "download" | "popup" | "invalid" => {
            Some(format!("{}: {}", effect.kind, quote(&effect.detail)))
        }
        _ => None,
    }
}

fn request_summary(request: &Request) -> String {
    let answer = if let Some(reason) = &request.blocked {
        format!("blocked by Scout ({reason})")
    } else if let Some(status) = request.status {
        status.to_string()
    } else {
        request.failure.as_deref().unwrap_or("no answer").to_owned()
    };
    let url = shorten(&request.url, LONGEST_REQUEST_URL);
    format!("{} {url} → {answer}", request.method)
}

fn finding_line(finding: &Finding) -> String {
    format!(
        "Finding ({}, {}): {}",
        finding.severity.as_str(),
        finding.oracle,
        finding.message
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{button, click, extra, finding, page, post, quiet_click};

    const NO_CHANGE: &str = "No control, text or URL changed.";

    #[test]
    fn a_report_says_what_changed_and_what_may_have_been_missed() {
        let first_load = Step {
            before: None,
            ..quiet_click()
        };
        let busy = Step {
            settled: false,
            extras: vec![extra("unsettled", "the page was still busy")],

            ..quiet_click()
        };
        let script_failed = Step {
            extras: vec![extra("script-failure", "scan: boom")],
            ..quiet_click()
        };
        let replaced = click(
            page(vec![button(1, "Same"), button(2, "Play"), button(3, "Old")]),
            page(vec![
                button(1, "Same"),
                button(2, "Pause"),
                button(4, "New"),
            ]),
        );
        for (step, expected) in [
            (quiet_click(), vec![NO_CHANGE]),
            (first_load, vec![r#"URL: / "Home""#]),
            (
                busy,
                vec![NO_CHANGE, "Inconclusive: the page was still busy."],
            ),
            (
                script_failed,
                vec![
                    NO_CHANGE,
                    r#"Scout's page script failed, so it may have missed something: "scan: boom""#,
                ],
            ),
            (
                replaced,
                vec![
                    "New controls:",
                    r#"[4] button "New""#,
                    "Changed controls:",
                    r#"[2] button "Pause""#,
                    "Controls gone: 1",
                ],
            ),
        ] {
            let outcome = Outcome {
                step,
                findings: vec![finding()],
            };
            let expected = format!(
                "Clicked.\n{}\nFinding (error, network): POST /notes returned 500",
                expected.join("\n")
            );
            assert_eq!(report("Clicked.".into(), &outcome), expected);
        }
    }

    #[test]
    fn a_request_shows_how_it_ended() {
        for (blocked, status, failure, expected) in [
            (Some("write"), Some(200), None, "blocked by Scout (write)"),
            (None, Some(500), Some("reset"), "500"),
            (None, None, Some("reset"), "reset"),
            (None, None, None, "no answer"),
        ] {
            let request = Request {
                blocked: blocked.map(String::from),
                status,
                failure: failure.map(String::from),
                ..post()
            };
            assert_eq!(
                request_summary(&request),
                format!("POST /notes → {expected}")
            );
        }
    }
}
