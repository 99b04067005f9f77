//! `scout graph`, and opening the report page.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::graph::run::Run;
use crate::project::{Project, RUN_FOLDER};
use crate::report::{Report, html};
use crate::{refusal, refuse};

pub fn run(project: &Project, opens: bool) -> Result<()> {
    let Some(run) =
        Run::last(project)?.map_or_else(|| Run::baseline(project), |run| Ok(Some(run)))?
    else {
        refuse!("there is no run yet"; "start the app, then run `scout check`");
    };
    html::write(&Report::new(project, Run::clone(&run))?, project)?;
    writeln!(std::io::stdout(), "{}", path(project).display())?;
    if opens { open(project) } else { Ok(()) }
}

/// Starts `BROWSER`, or else the system's opener, and does not wait: it may run for as long as the window is open.
pub fn open(project: &Project) -> Result<()> {
    let usual = if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    let opener = std::env::var_os("BROWSER")
        .filter(|name| !name.is_empty())
        .unwrap_or(usual.into());
    let (mut command, page) = (Command::new(&opener), path(project));
    command
        .arg(&page)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0);
    command.spawn().map(drop).map_err(|error| {
        refusal!("cannot start {}: {error}", opener.display(); "open {} yourself, or name a program in BROWSER", page.display())
    })
}

fn path(project: &Project) -> PathBuf {
    project.fence.root().join(RUN_FOLDER).join(html::FILE)
}
