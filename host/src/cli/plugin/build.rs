//! `scout plugin build`.

use std::path::{Path, PathBuf};

use scout_model::error::Result;
use scout_platform::real_path;

use super::examine::examine;
use super::{rust, typescript};
use crate::project::files::ProjectFiles;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{} has no Cargo.toml, and no {}", folder.display(), typescript::BUILD_SCRIPT)]
#[diagnostic(help("make a plugin with `scout plugin new`"))]
struct NoPlugin {
    folder: PathBuf,
}

pub struct Built {
    pub file_name: String,
    pub component: Vec<u8>,
}

/// Gives the path of the component, which is in the plugin's folder.
pub fn build(given: &Path) -> Result<PathBuf> {
    let no_plugin = || NoPlugin {
        folder: given.into(),
    };
    let folder = real_path(given).map_err(|_| no_plugin())?;
    let built = if folder.join("Cargo.toml").is_file() {
        rust::build(&folder)?
    } else if folder.join(typescript::BUILD_SCRIPT).is_file() {
        typescript::build(&folder)?
    } else {
        return Err(no_plugin().into());
    };
    // A running server must never read half of the file.
    ProjectFiles::open(&folder, &[])?.replace(&built.file_name, &built.component)?;
    let path = folder.join(built.file_name);
    examine(&path)?;
    Ok(path)
}
