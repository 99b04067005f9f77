//! `.scout/actions.jsonl`: one line for each thing that an agent did to a page.

use std::io::Write;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_model::id::ScreenId;
use scout_model::step::Step;
use serde::Serialize;

use super::sessions::Session;
use crate::project::{Project, RUN_FOLDER};

const FILE: &str = "actions.jsonl";
const OLD_FILE: &str = "actions.old.jsonl";
/// At this size the log starts again, after a copy of it is kept as the old one.
const LARGEST: u64 = 8 << 20;

#[derive(Serialize)]
struct Entry<'a> {
    time: String,
    session: &'a str,
    task: Option<&'a str>,
    tool: &'a str,
    action: String,
    screen: &'a ScreenId,
    /// The names of the files that the action attached.
    files: Vec<&'a str>,
    findings: usize,
}

/// A log that cannot be written does not undo the action, so that is only warned of.
pub fn append(project: &Project, session: &Session, tool: &str, step: &Step, findings: usize) {
    let attached = step
        .activity
        .attachments
        .iter()
        .filter(|attachment| !attachment.earlier);
    let files = attached.flat_map(|attachment| &attachment.files);
    let entry = Entry {
        time: jiff::Timestamp::now().to_string(),
        session: &session.name,
        task: session.task.as_deref(),
        tool,
        action: step.action.to_string(),
        screen: &step.page().screen,
        files: files.map(|file| file.name.as_str()).collect(),
        findings,
    };
    if let Err(error) = write(project, &entry) {
        tracing::warn!("the action log was not written: {error}");
    }
}

fn write(project: &Project, entry: &Entry) -> Result<()> {
    let path = format!("{RUN_FOLDER}/{FILE}");
    project.prepare_run_folder()?;
    if project
        .files
        .stamp(&path)
        .is_some_and(|stamp| stamp.size > LARGEST)
    {
        let log = project.files.read(&path, u64::MAX)?.unwrap_or_default();
        project.write_run_file(OLD_FILE, &log)?;
        project.files.remove(&path);
    }
    let json = serde_json::to_string(entry).into_diagnostic()?;
    let line = project.secrets.redacted(&json) + "\n";
    project
        .files
        .append(&path)?
        .write_all(line.as_bytes())
        .into_diagnostic()
}
