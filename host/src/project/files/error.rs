//! Why one of the project's files cannot be read, written or uploaded.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum FileError {
    /// The project's folder or an upload root cannot be opened.
    #[error("cannot open the folder {}: {error}", path.display())]
    #[diagnostic(help("check --dir, --upload-root and `uploadRoots`"))]
    NoRoot { path: PathBuf, error: io::Error },
    #[error("{path} does not exist")]
    #[diagnostic(help("check the path; a relative one starts at the project's folder"))]
    Missing { path: String },
    /// The path or a link on it leaves every root.
    #[error("{path} leads outside the project")]
    #[diagnostic(help(
        "move the file inside; for uploads, a person can add its folder to `uploadRoots` or \
         --upload-root"
    ))]
    Outside { path: String },
    #[error("{path} is a dotfile or a key file, or lies in a hidden folder")]
    #[diagnostic(help("Scout never hands those over; copy what you need to another name"))]
    Private { path: String },
    #[error("{path} is not a regular file")]
    #[diagnostic(help("pipes, sockets and devices cannot be used"))]
    Irregular { path: String },
    #[error("cannot read {path}: {error}")]
    #[diagnostic(help("check the path and its permissions"))]
    Unreadable { path: String, error: io::Error },
    #[error("{path} is not text")]
    #[diagnostic(help("save it as UTF-8"))]
    NotText { path: String },
    #[error("{path} has {size} bytes, past the limit of {} MiB", largest >> 20)]
    #[diagnostic(help("make it smaller"))]
    TooLarge {
        path: String,
        size: u64,
        largest: u64,
    },
    #[error("cannot write {}: {error}", path.display())]
    #[diagnostic(help(
        "check that the folder is writable and the disk has room; the old file is unchanged"
    ))]
    Unwritable { path: PathBuf, error: io::Error },
    #[error("{path} has {size} bytes, past the limit of 2 GiB")]
    #[diagnostic(help("use a smaller file"))]
    UploadTooLarge { path: String, size: u64 },
    #[error("{path} is a folder with no files to upload")]
    #[diagnostic(help("choose another"))]
    EmptyFolder { path: String },
    #[error("the folder holds more than {most} files, or nests too deeply, at {path}")]
    #[diagnostic(help("upload a smaller one"))]
    FolderTooLarge { path: String, most: usize },
    /// A pattern to find files by is not a glob.
    #[error(transparent)]
    Glob(#[from] globset::Error),
    /// A file or folder that is already open cannot be examined.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl FileError {
    /// Says why `path` could not be opened or read.
    pub fn reading(path: &str, error: io::Error) -> Self {
        let path = path.to_owned();
        match error.kind() {
            // cap-std's own refusal has no error number.
            ErrorKind::PermissionDenied if error.raw_os_error().is_none() => Self::Outside { path },
            ErrorKind::NotFound => Self::Missing { path },
            _ => Self::Unreadable { path, error },
        }
    }
}
