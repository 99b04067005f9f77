//! What is kept about components in the user's cache folder, so that a warm start compiles nothing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::project::cache_folder;

pub fn path(name: &str) -> Option<PathBuf> {
    Some(cache_folder()?.join("plugins").join(name))
}

pub fn read(name: &str) -> Option<Vec<u8>> {
    std::fs::read(path(name)?).ok()
}

/// A cache that cannot be written only costs time.
pub fn write(name: &str, bytes: &[u8]) {
    if let Some(path) = path(name)
        && let Err(error) = write_whole(&path, bytes)
    {
        tracing::debug!("cannot cache {}: {error}", path.display());
    }
}

/// Writes by renaming, so that no other process can read half of the file.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
