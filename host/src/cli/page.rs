//! `scout graph`, and opening the report page.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::Args;
use scout_model::error::Result;
use scout_plan::run::Run;
use scout_platform::ProcessGroup;

use super::output::{Exit, print_line};
use crate::project::Project;
use crate::report::Report;
use crate::store::runs;

#[derive(Args)]
pub struct GraphFlags {
    /// Open it in your browser
    #[arg(long)]
    open: bool,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum PageError {
    /// There is no baseline either.
    #[error("there is no run yet")]
    #[diagnostic(help("start the app, then run `scout check`"))]
    NoRun,
    #[error("cannot start {}: {error}", program.display())]
    #[diagnostic(help("open {} yourself, or name a program in BROWSER", page.display()))]
    NoOpener {
        program: OsString,
        page: PathBuf,
        error: io::Error,
    },
}

pub fn run(project: &Project, flags: GraphFlags) -> Result<Exit> {
    let run = match runs::last_run(project)? {
        Some(run) => run,
        None => runs::baseline(project)?.ok_or(PageError::NoRun)?,
    };
    Report::new(project, Run::clone(&run))?.write_page(project)?;
    print_line(Report::page_path(project).display())?;
    if flags.open {
        open(project)?;
    }
    Ok(Exit::Clean)
}

/// Starts `BROWSER`, or else the system's opener. It is not waited for, since it may run for as
/// long as the window is open.
pub fn open(project: &Project) -> Result<()> {
    let page = Report::page_path(project);
    let browser = std::env::var_os("BROWSER").filter(|name| !name.is_empty());
    let started = match &browser {
        Some(program) => start(program, &page),
        None => open::that_detached_with_timeout(&page, Duration::ZERO),
    };
    Ok(started.map_err(|error| PageError::NoOpener {
        program: browser.or_else(|| usual_opener(&page)).unwrap_or_default(),
        page,
        error,
    })?)
}

/// `open::with` would take the program for the name of an application on macOS.
fn start(program: &OsStr, page: &Path) -> io::Result<()> {
    let mut command = Command::new(program);
    command.arg(page);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    ProcessGroup::spawn(command).map(drop)
}

fn usual_opener(page: &Path) -> Option<OsString> {
    Some(open::commands(page).first()?.get_program().to_owned())
}
