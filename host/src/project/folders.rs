//! The folders that Scout keeps for itself.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// Where in the project the last run and its reports go.
pub const RUN_FOLDER: &str = ".scout";

/// Scout's folder in the user's cache.
pub fn cache_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.cache_dir().join("scout"))
}
