//! The report as JUnit XML: a case for each screen, and one for each finding, which fails if it is
//! an error and not known.

use miette::IntoDiagnostic;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use scout_model::error::Result;
use scout_model::finding::{Finding, Severity};
use scout_model::text::{one_line, printable};

use crate::project::Project;
use crate::report::contents::{Report, place_of};

pub fn render(report: &Report, _: &Project) -> Result<String> {
    let run = &report.run;
    let mut suite = TestSuite::new("scout");
    suite.add_test_cases(
        run.findings
            .iter()
            .filter_map(|finding| finding_case(report, finding)),
    );
    for screen in run.graph.screen_ids() {
        suite.add_test_case(case("screens", screen.as_str(), TestCaseStatus::success()));
    }

    for step in &run.inconclusive {
        let mut status = TestCaseStatus::skipped();
        status.set_message(one_line(&step.why));
        suite.add_test_case(case("inconclusive", &step.at, status));
    }
    if let Some(why) = &run.partial {
        let status = TestCaseStatus::non_success(NonSuccessKind::Error);
        suite.add_test_case(case("run", &format!("The run is partial: {why}"), status));
    }
    let mut document = quick_junit::Report::new("scout");
    document.add_test_suite(suite);
    document.to_string().into_diagnostic()
}

fn finding_case(report: &Report, finding: &Finding) -> Option<TestCase> {
    let mut status = match finding.severity {
        _ if finding.known => TestCaseStatus::skipped(),
        Severity::Error => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Severity::Warning => TestCaseStatus::skipped(),
        Severity::Info => return None,
    };
    status.set_message(one_line(&finding.message));
    let mut lines = vec![format!("Finding {} at {}", finding.id, place_of(finding))];
    lines.extend(finding.way.steps());
    lines.push(report.repro_command(finding));
    status.set_description(printable(&lines.join("\n")));
    let mut case = case(&finding.oracle, &finding.message, status);
    if let Some(source) = &finding.particulars.evidence.source {
        case.extra
            .insert("file".into(), one_line(&source.file).into());
        case.extra
            .insert("line".into(), source.line.to_string().into());
    }
    Some(case)
}

fn case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(one_line(name), status);
    case.set_classname(class);
    case
}
