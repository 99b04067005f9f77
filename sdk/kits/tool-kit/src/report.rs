//! A step as text for an agent: what the action changed, what it requested and what it broke.

use std::collections::{HashMap, HashSet};

use scout_sdk::observation::{Control, Effect, Finding, Outcome, Page, Request, Step};

use crate::script_failures::ScriptFailures;
use crate::snapshot::{LONGEST_URL, control_line, usable_controls};
use crate::text::{listing, quote, quoted_listing, shorten, some_of};

const MOST_CONTROLS: usize = 30;
const MOST_TEXTS: usize = 12;
/// Fewer links than this take no more room than the line that would stand for them.
const FEWEST_FOLDED: usize = 3;
const MOST_EFFECTS: usize = 20;
const MOST_REQUESTS: usize = 12;
const MOST_FINDINGS: usize = 10;
const LONGEST_REQUEST_URL: usize = 160;

/// Whether a snapshot follows a report, and so shows the page's controls and text.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequel {
    Nothing,
    Snapshot,
}

/// The report of one action, under the line `headline`.
pub fn report(headline: String, outcome: &Outcome, sequel: Sequel) -> String {
    let step = &outcome.step;
    let mut lines = vec![headline];
    let mut changes = Vec::from_iter(url_change(step));
    let page_changes = page_changes(step.before.as_ref(), step.page(), &step.new_text);
    let has_changed = !page_changes.is_empty();
    match sequel {
        Sequel::Nothing => changes.extend(page_changes),
        Sequel::Snapshot => changes.extend(passing_text(step)),
    }
    changes.extend(effect_lines(step));
    let is_telling =
        |request: &&Request| request.is_api() || request.kind == "document" || request.failed();
    let requests = step
        .caused_requests()
        .filter(is_telling)
        .map(request_summary);
    changes.extend(listing("Requests", requests, MOST_REQUESTS));
    if changes.is_empty() && !has_changed {
        lines.push("No control, text or URL changed.".into());
    }
    lines.extend(changes);
    lines.extend(verdict_lines(outcome));
    lines.join("\n")
}

/// What the rules found, and why they may have missed something.
pub fn verdict_lines(outcome: &Outcome) -> Vec<String> {
    let step = &outcome.step;
    let mut lines = Vec::from_iter(
        step.why_unsettled()
            .map(|why| format!("Inconclusive: {why}.")),
    );
    lines.extend(ScriptFailures::of([step]).line());
    lines.extend(
        outcome
            .findings
            .iter()
            .take(MOST_FINDINGS)
            .map(finding_line),
    );
    lines
}

/// How the controls of two pages differ, and those of `new_text` that no new control's name says.
pub fn page_changes(before: Option<&Page>, after: &Page, new_text: &[String]) -> Vec<String> {
    let mut lines = control_changes(before, after);
    let is_said = |text: &&String| {
        let quoted = quote(text);
        lines.iter().any(|line| line.contains(&quoted))
    };
    let texts: Vec<String> = new_text
        .iter()
        .filter(|text| !is_said(text))
        .cloned()
        .collect();
    lines.extend(quoted_listing("New text", &texts, MOST_TEXTS));
    lines
}

/// What an agent could not see in a snapshot.
pub fn effect_lines(step: &Step) -> Vec<String> {
    let mut lines: Vec<String> = step
        .effects
        .iter()
        .filter_map(effect_line)
        .take(MOST_EFFECTS)
        .collect();
    lines.extend(
        step.saved_downloads()
            .map(|path| format!("Saved as {path}")),
    );
    if step.effects_of("download").count() > step.saved_downloads().count() {
        lines.push(
            "A download is not saved: it failed, passed 100 MiB, or is still under way.".into(),
        );
    }
    lines
}

/// The text that came and went, which no snapshot has.
fn passing_text(step: &Step) -> Option<String> {
    let texts: Vec<String> = step.passing_text().map(String::from).collect();
    quoted_listing("Shown for a moment", &texts, MOST_TEXTS)
}

pub fn url_change(step: &Step) -> Option<String> {
    let page = step.page();
    if let Some(before) = &step.before
        && before.url == page.url
    {
        return None;
    }
    let url = shorten(&page.url, LONGEST_URL);
    Some(format!("URL: {url} {}", quote(&page.title)))
}

fn control_changes(before: Option<&Page>, after: &Page) -> Vec<String> {
    let before: HashMap<u32, &Control> = before
        .into_iter()
        .flat_map(usable_controls)
        .map(|control| (control.number, control))
        .collect();
    // A load gives every control a new number, the navigation's too.
    let is_gone = |control: &&&Control| after.control(control.number).is_none();
    let navigation = before
        .values()
        .filter(|control| navigation_key(control).is_some());
    let old_navigation: HashSet<_> = navigation
        .filter(is_gone)
        .filter_map(|control| navigation_key(control))
        .collect();
    let mut added = Vec::new();
    let mut changed = Vec::new();
    let mut again = Vec::new();
    let mut kept = 0;
    for control in usable_controls(after) {
        let line = control_line(control);
        let Some(earlier) = before.get(&control.number) else {
            match navigation_key(control) {
                Some(key) if old_navigation.contains(&key) => again.push((control.number, line)),
                _ => added.push(line),
            }
            continue;
        };
        kept += 1;
        if control_line(earlier) != line {
            changed.push(line);
        }
    }

    if again.len() < FEWEST_FOLDED {
        added.splice(..0, again.drain(..).map(|(_, line)| line));
    }

    let mut sections = Vec::new();
    for (title, lines) in [("New controls", added), ("Changed controls", changed)] {
        if !lines.is_empty() {
            let lines = some_of(lines, MOST_CONTROLS, "\n");
            sections.push(format!("{title}:\n{lines}"));
        }
    }
    if let (Some((first, _)), Some((last, _))) = (again.first(), again.last()) {
        let count = again.len();
        sections.push(format!(
            "The same navigation, with new numbers: {count} from [{first}] to [{last}]"
        ));
    }
    if let Some(gone @ 1..) = before.len().checked_sub(kept + again.len()) {
        sections.push(format!("Controls gone: {gone}"));
    }
    sections
}

/// What a link or a control of the shell has in common with its like on the next page.
fn navigation_key(control: &Control) -> Option<(&str, &str, Option<&str>)> {
    let navigates = control.is_in_shell() || control.href().is_some();
    navigates.then_some((&control.role, &control.name, control.href()))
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

pub fn request_summary(request: &Request) -> String {
    let answer = if let Some(reason) = &request.blocked {
        format!("blocked by Scout ({reason})")
    } else if let Some(status) = request.status {
        status.to_string()
    } else {
        request.failure.as_deref().unwrap_or("no answer").to_owned()
    };
    let url = shorten(&request.url, LONGEST_REQUEST_URL);
    let mark = if request.is_mocked() { " (mocked)" } else { "" };
    format!("{} {url} → {answer}{mark}", request.method)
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
            assert_eq!(
                report("Clicked.".into(), &outcome, Sequel::Nothing),
                expected
            );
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
