//! The report as a pull request comment.

use scout_model::error::Result;
use scout_model::finding::Finding;
use scout_model::text::{one_line, shorten};
use scout_plan::diff::Change;

use crate::project::Project;
use crate::report::contents::{Report, place_of};
use crate::report::intent::IntentLine;

/// Nothing more is begun past this length, since GitHub refuses comments of more than 65,536
/// characters.
const LONGEST: usize = 50_000;
const LONGEST_CODE: usize = 300;
const MOST_STEPS: usize = 10;
const MOST_ITEMS: usize = 15;

pub fn render(report: &Report, _: &Project) -> Result<String> {
    Ok(comment(report))
}

fn comment(report: &Report) -> String {
    let mut text = format!("## Scout: {}\n\n", report.headline());
    for remark in report.remarks() {
        text += &format!("- {}\n", code(&remark));
    }
    let new: Vec<&Finding> = report
        .run
        .findings
        .iter()
        .filter(|finding| !finding.known)
        .collect();
    add_findings(&mut text, report, &new);

    let changes = report.changes.iter().flatten().map(change_item);
    add_section(&mut text, "Baseline changes", changes);
    let open_intent = report.intent.iter().filter(|line| !line.holds());
    let title = "Intent that does not hold or is not checked";
    add_section(&mut text, title, open_intent.map(intent_item));
    text
}

fn add_findings(text: &mut String, report: &Report, findings: &[&Finding]) {
    for (index, finding) in findings.iter().enumerate() {
        if text.len() > LONGEST {
            let more = findings.len() - index;
            *text += &format!("\nAnd {more} more, in `report.sarif` and `junit.xml`.\n");
            return;
        }
        let message = code(&finding.message);
        *text += &format!(
            "\n**{}** ({}, {}) {message}\n\n",
            finding.severity,
            finding.oracle,
            code(finding.id.as_str())
        );
        for step in finding.way.steps().iter().take(MOST_STEPS) {
            *text += &format!("1. {}\n", code(step));
        }
        let place = code(&place_of(finding));
        *text += &format!(
            "\nAt {place}. To repeat it: {}\n",
            code(&report.repro_command(finding))
        );
    }
}

fn add_section(text: &mut String, title: &str, items: impl Iterator<Item = String>) {
    let items: Vec<String> = items.take(MOST_ITEMS).collect();
    if items.is_empty() || text.len() >= LONGEST {
        return;
    }
    *text += &format!("\n### {title}\n\n");
    for item in items {
        *text += &format!("- {item}\n");
    }
}

fn change_item(change: &Change) -> String {
    format!("{} {} {}", change.change, change.kind, code(&change.what))
}

fn intent_item(line: &IntentLine) -> String {
    let quoted = format!("{}:{} {}", line.file, line.line, line.text);
    format!("{} {}", line.state, code(&quoted))
}

/// The text in a code span, where markup, links and @mentions are inert.
fn code(text: &str) -> String {
    let text = one_line(&shorten(text, LONGEST_CODE));
    let backtick_runs = text.split(|letter| letter != '`').map(str::len);
    let delimiter = "`".repeat(backtick_runs.max().unwrap_or(0) + 1);
    format!("{delimiter} {text} {delimiter}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{finding, report_of};

    #[test]
    fn no_text_can_end_its_code_span() {
        for (text, span) in [
            ("@all <b>[a](b)", "` @all <b>[a](b) `"),
            ("`a`", "`` `a` ``"),
            ("a ``` b `", "```` a ``` b ` ````"),
            ("a\n\n# b\u{1b}", "` a  # b  `"),
        ] {
            assert_eq!(code(text), span);
        }
    }

    #[test]
    fn a_long_report_fits_in_a_comment_and_counts_what_it_leaves_out() {
        let text = comment(&report_of(vec![finding(&"é".repeat(1000)); 500]));
        let left_out = 500 - text.matches("**error** (test").count();
        assert!(text.len() < 65_536);
        let ending = format!("And {left_out} more, in `report.sarif` and `junit.xml`.\n");
        assert!(text.ends_with(&ending));
    }
}
