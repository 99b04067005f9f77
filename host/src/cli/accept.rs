//! `scout accept`.

use clap::Args;
use scout_model::error::Result;
use scout_model::finding::{Finding, Severity};
use scout_model::text::{count, one_line};

use super::output::{Exit, print_line};
use crate::project::Project;
use crate::store::{known, runs};

#[derive(Args)]
pub struct AcceptFlags {
    /// The IDs that the last check printed
    #[arg(
        value_name = "ID",
        required_unless_present = "all",
        conflicts_with = "all"
    )]
    ids: Vec<String>,
    /// Accept every error and warning of the last check
    #[arg(long)]
    all: bool,
    /// Why they are accepted, for whoever reads the file
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum AcceptError {
    #[error("there is no run whose findings could be accepted")]
    #[diagnostic(help("run `scout check` first"))]
    NoRun,
    #[error("the last run has no finding {0}")]
    #[diagnostic(help(
        "`scout check` prints each finding's ID after its message; nothing was accepted"
    ))]
    NoSuchFinding(String),
}

pub fn run(project: &Project, flags: &AcceptFlags) -> Result<Exit> {
    let run = runs::last_run(project)?.ok_or(AcceptError::NoRun)?;
    let mut chosen: Vec<&Finding> = Vec::new();
    if flags.all {
        let counts = |finding: &&Finding| !finding.known && finding.severity > Severity::Info;
        chosen.extend(run.findings.iter().filter(counts));
    }
    for id in &flags.ids {
        let found = run
            .findings
            .iter()
            .find(|finding| finding.id.as_str().eq_ignore_ascii_case(id.trim()));
        chosen.push(found.ok_or_else(|| AcceptError::NoSuchFinding(id.clone()))?);
    }
    if chosen.is_empty() {
        print_line("The last run has no new error or warning to accept")?;
        return Ok(Exit::Clean);
    }

    let _lock = project.lock()?;
    let mut known = known::load(project)?;
    for cause in &chosen {
        // Once their cause is known, they would count in their own right.
        let consequences = run
            .findings
            .iter()
            .filter(|other| other.follows.as_ref() == Some(&cause.id));
        for finding in consequences.chain([*cause]) {
            known.accept(finding, flags.reason.as_deref());
        }
    }
    known::save(project, &known)?;

    for finding in &chosen {
        print_line(format!("{} {}", finding.id, one_line(&finding.message)))?;
    }
    print_line(format!(
        "Accepted {} in {}; commit it",
        count(chosen.len(), "finding"),
        known::path(project)
    ))?;
    Ok(Exit::Clean)
}
