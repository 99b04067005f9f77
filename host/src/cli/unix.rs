//! All that the command line asks of Unix in particular: signals, process groups, the shell and
//! file modes.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, ExitStatus};

use miette::IntoDiagnostic;
use process_wrap::std::{ChildWrapper, CommandWrap};
use rustix::process::{Pid, Signal, test_kill_process_group};
use scout_model::error::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// A token that is cancelled when the process is interrupted, terminated or hung up on.
pub fn stop_on_signal() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    for kind in [
        SignalKind::interrupt(),
        SignalKind::terminate(),
        SignalKind::hangup(),
    ] {
        let mut signals = signal(kind).into_diagnostic()?;
        let stop = stop.clone();
        tokio::spawn(async move {
            if signals.recv().await.is_some() {
                stop.cancel();
            }
        });
    }
    Ok(stop)
}

/// Runs a command line as a person would type it.
pub fn shell_command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// Those of an ordinary file. A temporary file has none for other users.
pub fn ordinary_permissions() -> Permissions {
    Permissions::from_mode(0o644)
}

/// A process with all that it starts. Ctrl-C in Scout's terminal does not reach them.
pub struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let leader = process_wrap::std::ProcessGroup::leader();
        CommandWrap::from(command).wrap(leader).spawn().map(Self)
    }

    /// How the first process ended, if it has.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Whether any of its processes is left.
    pub fn is_alive(&mut self) -> bool {
        // A leader that has ended stays in the group until its status is asked for.
        let is_known = self.leader_status().is_ok();
        let group = Pid::from_raw(self.0.id().cast_signed());
        is_known && group.is_some_and(|group| test_kill_process_group(group).is_ok())
    }

    pub fn ask_to_end(&self) {
        _ = self.0.signal(Signal::TERM.as_raw());
    }

    pub fn kill(&mut self) {
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}
