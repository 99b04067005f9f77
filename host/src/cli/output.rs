//! What a command prints, and how it exits. Unlike `println!`, nothing here panics at a closed
//! pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::ValueEnum;
use scout_model::error::{Error, Explanation, Result};
use scout_model::finding::Severity;
use scout_model::text::printable;
use scout_policy::secrets::redact_url_passwords;

use crate::report::terminal;

/// Of two, the greater says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    /// The command ran, and met findings, differences or a failure in what it tried.
    Failed = 1,
    CouldNotRun = 2,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Standard output or standard error cannot be written to.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error(transparent)]
pub struct OutputError(pub io::Error);

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn print_line(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}").map_err(OutputError)?)
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    Ok(io::stdout().write_all(bytes).map_err(OutputError)?)
}

/// Prints a line that is no part of the result, to standard error.
pub fn print_aside(line: impl Display) -> Result<()> {
    Ok(writeln!(io::stderr(), "{line}").map_err(OutputError)?)
}

pub fn print_error(error: Error) {
    // A reader such as `head` has had all that it wanted.
    if let Some(OutputError(cause)) = error.downcast_ref()
        && cause.kind() == ErrorKind::BrokenPipe
    {
        return;
    }
    let red = terminal::style(Severity::Error);
    let mut text = printable(&Explanation::from(error).to_text());
    redact_url_passwords(&mut text);
    _ = writeln!(anstream::stderr(), "{red}error{red:#}: {text}");
}
