//! The file of the states that the last run passed through.

use scout_model::error::Result;
use scout_plan::states::{StateRecorder, States};

use super::json;
use crate::project::{Project, RUN_FOLDER};

const FILE: &str = "states.json";

/// Nothing if there has been no run.
pub fn load(project: &Project) -> Result<Option<States>> {
    json::load(&project.files, &format!("{RUN_FOLDER}/{FILE}"))
}

pub fn save(project: &Project, states: &StateRecorder) -> Result<()> {
    project.write_run_file(FILE, states.to_json().as_bytes())
}
