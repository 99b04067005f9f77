//! The report as a pull request comment.

use super::Report;
use crate::model::text::{one_line, shorten};

/// GitHub refuses comments of more than 65,536 characters.
const LONGEST: usize = 50_000;

pub fn render(report: &Report) -> String {
    let mut text = format!("## Scout: {}\n\n", report.headline());
    report
        .remarks()
        .iter()
        .for_each(|remark| text.push_str(&format!("- {}\n", code(remark))));
    for (index, finding) in report.run.findings.iter().enumerate() {
        if text.len() > LONGEST {
            text.push_str(&format!(
                "\nAnd {} more, in `report.sarif` and `junit.xml`.\n",
                report.run.findings.len() - index
            ));
            break;
        }
        text.push_str(&format!(
            "\n**{}** ({}) {}\n\n",
            finding.severity.name(),
            finding.oracle,
            code(&finding.message)
        ));
        finding
            .steps
            .iter()
            .take(10)
            .for_each(|step| text.push_str(&format!("1. {}\n", code(step))));
    }
    let changes = report
        .changes
        .iter()
        .flatten()
        .map(|one| format!("{} {} {}", one.change, one.kind, code(&one.what)));
    let intent = report
        .intent
        .iter()
        .filter(|line| line.state != "linked")
        .map(|line| {
            format!(
                "{} {}",
                line.state,
                code(&format!("{}:{} {}", line.file, line.line, line.text))
            )
        });
    for (title, lines) in [
        ("Baseline changes", changes.collect::<Vec<_>>()),
        (
            "Intent that does not hold or is not checked",
            intent.collect(),
        ),
    ] {
        if !lines.is_empty() && text.len() < LONGEST {
            text.push_str(&format!("\n### {title}\n\n"));
            lines
                .iter()
                .take(15)
                .for_each(|line| text.push_str(&format!("- {line}\n")));
        }
    }
    text
}

/// In a code span, markup, links and @mentions are inert.
fn code(text: &str) -> String {
    let text = one_line(&shorten(text, 300));
    let fence = "`".repeat(
        text.split(|letter| letter != '`')
            .map(str::len)
            .max()
            .unwrap_or(0)
            + 1,
    );
    format!("{fence} {text} {fence}")
}
