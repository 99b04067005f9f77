//! The file of recorded API responses.

use scout_model::error::Result;
use scout_policy::recording::Exchange;
use serde::{Deserialize, Serialize};

use super::json;
use crate::project::Project;

#[derive(Serialize, Deserialize)]
struct RecordingFile {
    exchanges: Vec<Exchange>,
}

pub fn path(project: &Project) -> String {
    project.stored("recordings/api.json")
}

/// Nothing if the project has no recording.
pub fn load(project: &Project) -> Result<Option<Vec<Exchange>>> {
    let file: Option<RecordingFile> = json::load(&project.files, &path(project))?;
    Ok(file.map(|file| file.exchanges))
}

pub fn save(project: &Project, exchanges: Vec<Exchange>) -> Result<()> {
    json::save(&project.files, &path(project), &RecordingFile { exchanges })
}
