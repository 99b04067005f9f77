//! The file of the findings that a team has accepted.

use scout_model::error::Result;
use scout_plan::known::KnownFindings;
use serde_json::json;

use super::json::{self, FIRST_VERSION};
use crate::project::Project;

pub fn path(project: &Project) -> String {
    project.stored("known.json")
}

/// A project without the file knows none.
pub fn load(project: &Project) -> Result<KnownFindings> {
    Ok(json::load(&project.files, &path(project))?.unwrap_or_default())
}

/// People read and edit it, so each field and each place has a line.
pub fn save(project: &Project, known: &KnownFindings) -> Result<()> {
    let document = json!({ "version": FIRST_VERSION, "findings": known.findings });
    project
        .files
        .replace(&path(project), format!("{document:#}\n").as_bytes())
}
