//! Tests a rule plugin: a check of a page raises the expected findings, and no others.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use scout_model::error::Result;
use scout_model::finding::Nature;
use tokio_util::sync::CancellationToken;

use super::cases::PageCase;
use super::test_project::TestProject;
use crate::check::{self, Purpose};
use crate::walk::Progress;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum RuleFailure {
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
    oracle: &str,
    case: &PageCase,
) -> Result<()> {
    if !folder.join(&case.page).is_file() {
        return Err(RuleFailure::NoPage {
            folder: folder.into(),
        }
        .into());
    }
    let project = Arc::new(project.at(&case.page)?.open()?);
    let never = CancellationToken::new();
    let report = check::run(project, Purpose::Compare, &Progress::default(), &never).await?;
    let findings = report.run.findings.into_iter();
    let raised: Vec<String> = findings
        .filter(|finding| finding.oracle == oracle || finding.nature == Nature::PluginFailure)
        .map(|finding| finding.message)
        .collect();

    let expected = case.findings.clone();
    let was_raised = |part: &String| raised.iter().any(|message| message.contains(part));
    let was_expected = |message: &String| expected.iter().any(|part| message.contains(part));
    if expected.iter().all(was_raised) && raised.iter().all(was_expected) {
        return Ok(());
    }
    Err(RuleFailure::OtherFindings { expected, raised }.into())
}
