//! What can be wrong with a config.

use std::path::{Path, PathBuf};
use std::{fmt, io};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ConfigError {
    #[error("cannot read {}: {error}", path.display())]
    #[diagnostic(help("check the file's permissions"))]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("{} is larger than the limit of 1 MiB", path.display())]
    #[diagnostic(help("make it smaller"))]
    TooLarge { path: PathBuf },
    #[error("{} is not text", path.display())]
    #[diagnostic(help("save it as UTF-8"))]
    NotText { path: PathBuf },
    #[error("{at}: the environment variable {name} is not set")]
    #[diagnostic(help(
        "set it (for an MCP server, under `env` in the client's entry), or write $${{{name}}} for that text itself"
    ))]
    UnsetVariable { at: Line, name: String },
    #[error("{at}: the config must be a JSON object")]
    #[diagnostic(help("start with {{ \"url\": \"http://localhost:3000\" }}"))]
    NotAnObject { at: Line },
    /// It is not JSON, even with its comments and trailing commas taken out.
    #[error("{at}: {cause}")]
    #[diagnostic(help(
        "the config is JSON with comments and trailing commas; keys and text need double quotes"
    ))]
    Syntax { at: Line, cause: String },
    /// `key` is the whole path to it, as in `webServer.comand`.
    #[error("{at}: unknown key \"{key}\"")]
    UnknownKey {
        at: Line,
        key: String,
        #[help]
        hint: String,
    },
    /// A value is of the wrong kind, or does not go with another.
    #[error("{at}: \"{key}\": {cause}")]
    #[diagnostic(help("correct that value"))]
    BadValue {
        at: Line,
        key: String,
        cause: String,
    },
}

/// A line of a config, counted from 1.
#[derive(Debug)]
pub struct Line {
    path: PathBuf,
    number: usize,
}

impl Line {
    pub fn new(path: &Path, number: usize) -> Self {
        let path = path.to_owned();
        Self { path, number }
    }

    /// The line that holds the byte of `text` at `offset`.
    pub fn at_offset(path: &Path, text: &str, offset: usize) -> Self {
        let breaks = text.bytes().take(offset).filter(|byte| *byte == b'\n');
        Self::new(path, breaks.count() + 1)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.path.display(), self.number)
    }
}
