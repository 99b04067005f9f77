//! Reads, finds and writes files inside the project.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cap_std::fs::{Dir, OpenOptions};
use globset::{Glob, GlobSet, GlobSetBuilder};
use scout_model::error::Result;
use scout_platform::with_slashes;

use super::error::FileError;
use super::replacement::Replacement;
use super::root::Root;
use super::upload::Upload;
use crate::project::folders::RUN_FOLDER;
use crate::project::text::decode;

pub const LARGEST_SOURCE: u64 = 1 << 20;

/// What tells one state of a file from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub modified: SystemTime,
    pub size: u64,
}

pub struct ProjectFiles {
    project: Root,
    /// The other folders from which files may be uploaded.
    upload_roots: Vec<Root>,
}

impl ProjectFiles {
    pub fn open(project: &Path, upload_roots: &[PathBuf]) -> Result<Self> {
        let upload_roots = upload_roots
            .iter()
            .map(|root| Root::open(&project.join(root)));
        Ok(Self {
            project: Root::open(project)?,
            upload_roots: upload_roots.collect::<Result<_, _>>()?,
        })
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.project.path
    }

    /// A file that Scout or the config names; nothing if it does not exist.
    pub fn read(&self, path: &str, largest: u64) -> Result<Option<Vec<u8>>> {
        match self.project.open_file(self.relative(path)) {
            Ok(file) => Ok(Some(read_regular(file, path, largest)?)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::reading(path, error).into()),
        }
    }

    /// A text file that a plugin or a rule names, to which dotfiles and keys are closed.
    pub fn read_source(&self, path: &str) -> Result<String> {
        let opened = self.project.open_public(Path::new(path), path)?;
        let bytes = read_regular(opened.file, path, LARGEST_SOURCE)?;
        Ok(decode(&bytes).ok_or_else(|| FileError::NotText { path: path.into() })?)
    }

    /// Changes whenever the file does; nothing if it does not exist.
    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        let metadata = self.dir().metadata(self.relative(path)).ok()?;
        Some(Stamp {
            modified: metadata.modified().ok()?.into_std(),
            size: metadata.len(),
        })
    }

    /// The sorted names in a folder; none if it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(entries) = self.dir().read_dir(folder) else {
            return Vec::new();
        };
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect();
        names.sort();
        names
    }

    /// The sorted paths under `folder` that match any glob, outside hidden, ignored and dependency
    /// folders.
    pub fn find(&self, folder: &str, globs: &[String]) -> Result<Vec<String>> {
        let wanted = glob_set(globs)?;
        let start = self.dir().canonicalize(folder);
        let start = start.map_err(|error| FileError::reading(folder, error))?;
        let entries = ignore::WalkBuilder::new(self.root().join(start))
            .require_git(false)
            .parents(false)
            .git_global(false)
            .filter_entry(|entry| entry.file_name() != "node_modules")
            .build();
        let mut paths: Vec<String> = entries
            .flatten()
            .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()))
            .filter_map(|entry| self.name_of(entry.path()))
            .filter(|path| wanted.is_match(path))
            .collect();
        paths.sort();
        Ok(paths)
    }

    /// Writes a whole file or leaves the old one, whatever happens meanwhile.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let written = self.write_whole(path, bytes);
        Ok(written.map_err(|error| self.unwritable(path, error))?)
    }

    /// Opens a file to add to, which is made if it is missing.
    pub fn append(&self, path: &str) -> Result<File> {
        let unwritable = |error| self.unwritable(path, error);
        self.make_parent(path).map_err(unwritable)?;
        let opened = self
            .dir()
            .open_with(path, OpenOptions::new().create(true).append(true));
        Ok(opened.map_err(unwritable)?.into_std())
    }

    /// Removes a file or folder, if it is there.
    pub fn remove(&self, path: &str) {
        if self.dir().remove_file(path).is_err() {
            _ = self.dir().remove_dir_all(path);
        }
    }

    /// `path` is absolute, or relative to the project.
    pub fn open_upload(&self, path: &str) -> Result<Upload> {
        let given = Path::new(path);
        if given.is_relative() {
            return Ok(Upload::open(&self.project, given, path)?);
        }
        for root in self.upload_roots.iter().rev().chain([&self.project]) {
            if let Some(relative) = root.below(given) {
                return Ok(Upload::open(root, relative, path)?);
            }
        }
        Err(FileError::Outside { path: path.into() }.into())
    }

    fn dir(&self) -> &Dir {
        &self.project.dir
    }

    /// The path from the project's folder, if it is an absolute one inside it.
    fn relative<'a>(&self, path: &'a str) -> &'a Path {
        let path = Path::new(path);
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    /// What plugins and reports call the file at this absolute path.
    fn name_of(&self, absolute: &Path) -> Option<String> {
        let relative = with_slashes(absolute.strip_prefix(self.root()).ok()?)?;
        Some(relative.trim_start_matches("./").to_owned())
    }

    fn write_whole(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.make_parent(path)?;
        let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
        let replacement = Replacement {
            folder: self.dir().open_dir(parent)?,
            name,
            bytes,
            // A run can be made again, so only a file that is to be committed waits for the disk.
            waits_for_disk: !path.starts_with(RUN_FOLDER),
        };
        replacement.clear_abandoned_drafts();
        replacement.write()
    }

    fn make_parent(&self, path: &str) -> io::Result<()> {
        match path.rsplit_once('/') {
            Some((parent, _)) => self.dir().create_dir_all(parent),
            None => Ok(()),
        }
    }

    fn unwritable(&self, path: &str, error: io::Error) -> FileError {
        let path = self.root().join(path);
        FileError::Unwritable { path, error }
    }
}

fn glob_set(globs: &[String]) -> Result<GlobSet, FileError> {
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        set.add(Glob::new(glob)?);
    }
    Ok(set.build()?)
}

fn read_regular(mut file: File, path: &str, largest: u64) -> Result<Vec<u8>, FileError> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(FileError::Irregular { path: path.into() });
    }
    let size = metadata.len();
    if size > largest {
        return Err(FileError::TooLarge {
            path: path.into(),
            size,
            largest,
        });
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)
        .map_err(|error| FileError::reading(path, error))?;
    Ok(bytes)
}
