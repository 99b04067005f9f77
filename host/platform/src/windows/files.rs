//! Ways to open and to make files.

use std::fs::File;
use std::io;

use cap_std::fs::{Dir, OpenOptions, OpenOptionsExt};
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;

/// They open a folder too, as an upload may name one.
pub fn options_for_reading() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true);
    options.custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}

/// Each user has a folder for temporary files that no other can read.
pub fn private_builder<'a>() -> tempfile::Builder<'a, 'a> {
    tempfile::Builder::new()
}

/// Only Linux has files without names.
pub fn create_unnamed(_folder: &Dir) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

/// See [`create_unnamed`].
pub fn give_name(_file: &File, _folder: &Dir, _name: &str) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
