//! The report as JUnit XML: a case for each screen, and one for each finding, which fails if it is an error.

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use crate::model::finding::Severity;
use crate::model::text::{one_line, printable};

pub fn render(report: &Report) -> Result<String> {
    let mut suite = TestSuite::new("scout");
    let mut add = |class: &str, name: &str, status| {
        let mut case = TestCase::new(one_line(name), status);
        case.set_classname(class);
        suite.add_test_case(case);
    };
    report
        .run
        .graph
        .screen_ids()
        .into_iter()
        .for_each(|screen| add("screens", screen, TestCaseStatus::success()));
    for finding in report
        .run
        .findings
        .iter()
        .filter(|finding| finding.severity > Severity::Info)
    {
        let mut status = if finding.severity == Severity::Error {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        } else {
            TestCaseStatus::skipped()
        };
        status
            .set_message(one_line(&finding.message))
            .set_description(printable(&finding.steps.join("\n")));
        add(&finding.oracle, &finding.message, status);
    }
    if let Some(why) = &report.run.partial {
        add(
            "run",
            &format!("The run is partial: {why}"),
            TestCaseStatus::non_success(NonSuccessKind::Error),
        );
    }
    Ok(quick_junit::Report::new("scout")
        .add_test_suite(suite)
        .to_string()?)
}
