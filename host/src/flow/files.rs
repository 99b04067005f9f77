//! Makes the file that a step attaches.

use scout_model::error::Result;
use scout_model::flow::{FileRecipe, FileSource};

use crate::plugins::Registry;
use crate::project::Project;
use crate::step::UploadFile;

/// Blocks while a fixture plugin runs.
pub fn make_file(
    project: &Project,
    registry: &Registry,
    source: &FileSource,
) -> Result<UploadFile> {
    match source {
        FileSource::Fixture {
            kind,
            seed,
            size,
            options,
        } => {
            let (kind, plugin) = registry.fixture(kind)?;
            UploadFile::generate(kind, plugin, *seed, *size, options.clone())
        }
        FileSource::Content(text) => Ok(UploadFile::of_text(text.clone())),
        FileSource::FilePath(path) => {
            let upload = project.files.open_upload(path)?;
            // A flow is committed, and the project lies elsewhere on the next machine.
            let folder = format!("{}/", project.files.root().display());
            Ok(UploadFile::from_disk(
                upload,
                path.strip_prefix(&folder).unwrap_or(path),
            )?)
        }
    }
}

pub(super) fn follow_recipe(
    project: &Project,
    registry: &Registry,
    recipe: &FileRecipe,
) -> Result<UploadFile> {
    let file = make_file(project, registry, &recipe.source)?;
    if file.is_folder() {
        return Ok(file);
    }
    Ok(file.relabel(&recipe.name, Some(&recipe.mime_type))?)
}
