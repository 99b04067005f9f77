//! `.scout/actions.jsonl`: one line for each thing that an agent did to a page.

use std::io::Write;

use serde_json::json;

use crate::model::step::Step;
use crate::project::{Project, RUN_FOLDER};
use crate::sessions::Session;

const FILE: &str = "actions.jsonl";
/// At this size the log starts again, after a copy of it is kept as `actions.old.jsonl`.
const LARGEST: u64 = 8 << 20;

/// A log that cannot be written does not undo the action, so it is only warned of.
pub fn append(project: &Project, session: &Session, tool: &str, step: &Step, findings: usize) {
    let files: Vec<&str> = step
        .attachments
        .iter()
        .filter(|given| !given.earlier)
        .flat_map(|given| &given.files)
        .map(|file| file.name.as_str())
        .collect();
    let entry = json!({ "time": jiff::Timestamp::now().to_string(), "session": session.name, "task": session.task, "tool": tool,
        "action": step.action.to_string(), "screen": step.page().screen, "files": files, "findings": findings });
    let write = || {
        let path = format!("{RUN_FOLDER}/{FILE}");
        project.prepare_run_folder()?;
        if project
            .fence
            .stamp(&path)
            .is_some_and(|(_, size)| size > LARGEST)
        {
            project.write_run_file(
                "actions.old.jsonl",
                &project.fence.read(&path, u64::MAX)?.unwrap_or_default(),
            )?;
            project.fence.remove(&path);
        }
        anyhow::Ok(
            project
                .fence
                .append(&path)?
                .write_all((project.secrets.redacted(&entry.to_string()) + "\n").as_bytes())?,
        )
    };
    if let Err(error) = write() {
        tracing::warn!("the action log was not written: {error}");
    }
}
