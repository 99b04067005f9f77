//! What one check measures for the sake of later ones.

use scout_model::error::Result;
use scout_plan::affected::Usage;
use scout_plan::run::Run;
use scout_plan::times::Times;

use super::json;
use crate::project::{Project, RUN_FOLDER};

/// In the run's folder.
pub const USAGE_FILE: &str = "usage.json";
/// In the folder of committed files, since all shards have to divide by the same.
const TIMES_FILE: &str = "times.json";

/// A file that cannot be read costs only a whole walk, which replaces it.
pub fn usage(project: &Project) -> Option<Usage> {
    let loaded = json::load(&project.files, &format!("{RUN_FOLDER}/{USAGE_FILE}"));
    loaded.inspect_err(|error| tracing::warn!("{error}")).ok()?
}

pub fn save_usage(project: &Project, usage: &Usage) -> Result<()> {
    project.write_run_file(USAGE_FILE, json::render(usage)?.as_bytes())
}

pub fn times(project: &Project) -> Result<Times> {
    Ok(json::load(&project.files, &project.stored(TIMES_FILE))?.unwrap_or_default())
}

/// Leaves the file as it is while that is about right. Gives its path if it has changed.
pub fn update_times(project: &Project, run: &Run) -> Result<Option<String>> {
    if !run.times.outdates(&times(project)?, &run.graph) {
        return Ok(None);
    }
    let path = project.stored(TIMES_FILE);
    json::save(&project.files, &path, &run.times)?;
    Ok(Some(path))
}
