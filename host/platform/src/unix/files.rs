//! Ways to open and to make files.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;

use cap_std::fs::{Dir, OpenOptions, OpenOptionsExt};
use rustix::fs::OFlags;

/// They open without blocking: a FIFO would otherwise wait for a writer.
pub fn options_for_reading() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true);
    options.custom_flags(OFlags::NONBLOCK.bits().cast_signed());
    options
}

/// Makes temporary folders that other users cannot read.
pub fn private_builder<'a>() -> tempfile::Builder<'a, 'a> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o700));
    builder
}

/// A file that vanishes with this process unless it gets a name. Not every file system has those.
#[cfg(target_os = "linux")]
pub fn create_unnamed(folder: &Dir) -> io::Result<File> {
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mode = rustix::fs::Mode::from_raw_mode(0o666);
    Ok(rustix::fs::openat(folder, ".", flags, mode)?.into())
}

/// Only Linux has files without names.
#[cfg(not(target_os = "linux"))]
pub fn create_unnamed(_folder: &Dir) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Names a file from [`create_unnamed`], if no other has that name. It takes `/proc`.
pub fn give_name(file: &File, folder: &Dir, name: &str) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, source, folder, name, AtFlags::SYMLINK_FOLLOW)?)
}
