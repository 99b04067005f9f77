//! Tests a rule or a probe plugin: a run on a page raises the expected findings, and no others.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use scout_model::error::Result;
use scout_model::finding::{Finding, Nature};
use scout_model::probe::Phase;
use tokio_util::sync::CancellationToken;

use super::cases::PageCase;
use super::test_project::TestProject;
use crate::check::{self, Purpose};
use crate::plugins::Offers;
use crate::project::config::{HuntOptions, HuntPhase};
use crate::walk::Progress;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum PageFailure {
    #[error("there is no such page in {}", folder.display())]
    NoPage { folder: PathBuf },
    #[error("expected {expected:?}, and got {raised:?}")]
    OtherFindings {
        expected: Vec<String>,
        raised: Vec<String>,
    },
}

/// `folder` is the plugin's own folder of tests.
pub async fn test(
    project: &TestProject,
    folder: &Path,
    offers: &Offers,
    case: &PageCase,
) -> Result<()> {
    if !folder.join(&case.page).is_file() {
        return Err(PageFailure::NoPage {
            folder: folder.into(),
        }
        .into());
    }
    let mut project = project.at(&case.page)?.open()?;
    if let Some(phase) = hunt_phase(offers) {
        project
            .config
            .begin_hunt(HuntOptions::new(Some(1), vec![phase]));
    }
    let project = Arc::new(project);
    let never = CancellationToken::new();
    let report = check::run(project, &Purpose::Compare, &Progress::default(), &never).await?;
    let findings = report.run.findings.into_iter();
    let raised: Vec<String> = findings
        .filter(|finding| is_due_to(offers, finding) || finding.nature == Nature::PluginFailure)
        .map(|finding| finding.message)
        .collect();

    let expected = case.findings.clone();
    let was_raised = |part: &String| raised.iter().any(|message| message.contains(part));
    let was_expected = |message: &String| expected.iter().any(|part| message.contains(part));
    if expected.iter().all(was_raised) && raised.iter().all(was_expected) {
        return Ok(());
    }
    Err(PageFailure::OtherFindings { expected, raised }.into())
}

fn hunt_phase(offers: &Offers) -> Option<HuntPhase> {
    let Offers::Probe(probe) = offers else {
        return None;
    };
    match probe.phase {
        Phase::Check => None,
        Phase::Values => Some(HuntPhase::Values),
        Phase::Faults => Some(HuntPhase::Faults),
    }
}

/// A probe is the only one in its test project.
fn is_due_to(offers: &Offers, finding: &Finding) -> bool {
    match offers {
        Offers::Rule(rule) => finding.oracle == rule.oracle,
        _ => finding
            .way
            .itinerary()
            .is_some_and(|way| way.probe.is_some()),
    }
}
