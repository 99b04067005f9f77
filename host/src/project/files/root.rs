//! A folder out of which no path can lead.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use scout_platform::{options_for_reading, real_path};

use super::error::FileError;
use super::private::is_private;

pub struct Root {
    /// Absolute, and without links.
    pub path: PathBuf,
    pub dir: Dir,
}

/// An open file or folder that is neither a dotfile nor a key.
pub struct PublicFile {
    pub file: File,
    /// Its path from the root, without links.
    pub real_path: PathBuf,
}

impl Root {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let unopened = |error| FileError::NoRoot {
            path: path.to_owned(),
            error,
        };
        let path = real_path(path).map_err(unopened)?;
        let dir = Dir::open_ambient_dir(&path, ambient_authority()).map_err(unopened)?;
        Ok(Self { path, dir })
    }

    /// Opens a file or a folder to read.
    pub fn open_file(&self, path: &Path) -> io::Result<File> {
        Ok(self.dir.open_with(path, &options_for_reading())?.into_std())
    }

    /// Opens what is neither a dotfile nor a key, under its own name or behind a link. Errors call
    /// it `shown`.
    pub fn open_public(&self, path: &Path, shown: &str) -> Result<PublicFile, FileError> {
        let private = || FileError::Private { path: shown.into() };
        let unreadable = |error| FileError::reading(shown, error);
        if is_private(path) {
            return Err(private());
        }
        let real_path = self.dir.canonicalize(path).map_err(unreadable)?;
        if is_private(&real_path) {
            return Err(private());
        }
        let file = self.open_file(&real_path).map_err(unreadable)?;
        Ok(PublicFile { file, real_path })
    }

    /// The rest of an absolute path that passes through this folder. It may get here through a
    /// link, as paths in /tmp do on macOS.
    pub fn below<'a>(&self, absolute: &'a Path) -> Option<&'a Path> {
        let is_here = |folder: &&Path| real_path(folder).is_ok_and(|real| real == self.path);
        let outermost = absolute.ancestors().filter(is_here).last()?;
        absolute.strip_prefix(outermost).ok()
    }
}
