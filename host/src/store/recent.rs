//! The findings of recent runs, so that one can be repeated or exported after a check that no longer
//! shows it.

use std::collections::BTreeMap;

use scout_model::error::Result;
use scout_model::finding::Finding;
use scout_model::text::shorten;
use scout_model::way::Locator;
use scout_plan::stored_finding;
use serde::{Deserialize, Serialize};

use super::{json, runs};
use crate::project::{Project, RUN_FOLDER};

const FILE: &str = "recent.json";
/// Besides those of the last run.
const MOST_EARLIER_FINDINGS: usize = 200;
const LONGEST_SHOWN_ID: usize = 40;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recent {
    /// The latest comes first.
    #[serde(with = "stored_finding")]
    findings: Vec<Finding>,
    /// The control that each of the config's sign-in and set-up steps meant, by the step in words.
    pub setup_controls: BTreeMap<String, Locator>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("no recent check has a finding {0}")]
#[diagnostic(help("run `scout check`, which prints each finding's ID after its message"))]
struct NoSuchFinding(String);

/// The next check can write the file again, so one that cannot be read is as good as none.
pub fn load(project: &Project) -> Recent {
    let stored = json::load(&project.files, &format!("{RUN_FOLDER}/{FILE}"));
    stored.ok().flatten().unwrap_or_default()
}

pub fn add(
    project: &Project,
    findings: &[Finding],
    setup_controls: BTreeMap<String, Locator>,
) -> Result<()> {
    let _lock = project.lock()?;
    let mut recent = load(project);
    recent
        .findings
        .retain(|old| findings.iter().all(|new| new.id != old.id));
    recent.findings.truncate(MOST_EARLIER_FINDINGS);
    recent.findings.splice(..0, findings.iter().cloned());
    recent.setup_controls.extend(setup_controls);
    project.write_run_file(FILE, json::render(&recent)?.as_bytes())
}

/// The last run comes first, since it may have been copied from CI.
pub fn find(project: &Project, id: &str) -> Result<Finding> {
    let is_it = |finding: &&Finding| finding.id.as_str().eq_ignore_ascii_case(id.trim());
    let run = runs::last_run(project)?;
    let found = run.and_then(|run| run.findings.iter().find(is_it).cloned());
    let found = found.or_else(|| load(project).findings.iter().find(is_it).cloned());
    Ok(found.ok_or_else(|| NoSuchFinding(shorten(id, LONGEST_SHOWN_ID)))?)
}
