//! Runs other programs, and ends them with all that they started.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};
use rustix::process::{Pid, Signal, test_kill_process_group};

/// Reads a group's ID, and then waits for the end of its input. Only Scout holds that pipe, so the
/// end comes when Scout has gone, however it went.
const WATCHDOG_SCRIPT: &str = r#"
read -r group || exit
read -r nothing
kill -s TERM -- "-$group" || exit
for second in 1 2; do
    sleep 1
    kill -s 0 -- "-$group" || exit
done
kill -s KILL -- "-$group"
"#;

/// How much of the end of a command's output an error shows.
const SHOWN_BYTES: u64 = 1500;

/// A command line from the config, with what it has printed. It ends when this is dropped, or when
/// Scout ends.
pub struct LoggedCommand {
    pub processes: ProcessGroup,
    log: File,
}

impl LoggedCommand {
    pub fn start(line: &str, folder: &Path) -> io::Result<Self> {
        let log = tempfile::tempfile()?;
        let mut command = shell_command(line);
        command.current_dir(folder).stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        let processes = ProcessGroup::spawn_tied(command)?;
        Ok(Self { processes, log })
    }

    pub fn last_output(&mut self) -> io::Result<String> {
        let start = self.log.metadata()?.len().saturating_sub(SHOWN_BYTES);
        self.log.seek(SeekFrom::Start(start))?;
        let mut output = Vec::new();
        self.log.read_to_end(&mut output)?;
        Ok(String::from_utf8_lossy(&output).trim_end().to_owned())
    }

    /// Lets go of whatever the command has started, such as a database.
    pub fn leave_running(mut self) {
        self.processes.watchdog = None;
    }
}

/// Runs a command line as a person would type it.
fn shell_command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// A process with all that it starts. Ctrl-C in Scout's terminal does not reach them.
pub struct ProcessGroup {
    leader: Box<dyn ChildWrapper>,
    /// A tied group has one until it is killed.
    watchdog: Option<Watchdog>,
}

impl ProcessGroup {
    /// Starts a group that may outlive Scout.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let as_leader = process_wrap::std::ProcessGroup::leader();
        Ok(Self {
            leader: CommandWrap::from(command).wrap(as_leader).spawn()?,
            watchdog: None,
        })
    }

    /// Starts a group that ends when this is dropped, or when Scout ends, even by `SIGKILL`.
    fn spawn_tied(command: Command) -> io::Result<Self> {
        let mut watchdog = Watchdog::spawn()?;
        let mut group = Self::spawn(command)?;
        let watching = watchdog.watch(group.leader.id());
        group.watchdog = Some(watchdog);
        watching.map(|()| group)
    }

    /// How the first process ended, if it has.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.inner_mut().try_wait()
    }

    /// Whether any of its processes is left.
    pub fn is_alive(&mut self) -> bool {
        // A leader that has ended stays in the group until its status is asked for.
        let is_known = self.leader_status().is_ok();
        let group = Pid::from_raw(self.leader.id().cast_signed());
        is_known && group.is_some_and(|group| test_kill_process_group(group).is_ok())
    }

    pub fn ask_to_end(&self) {
        _ = self.leader.signal(Signal::TERM.as_raw());
    }

    pub fn kill(&mut self) {
        _ = self.leader.start_kill();
        _ = self.leader.wait();
        // The group's ID is free now, and may soon be another's.
        self.watchdog = None;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if self.watchdog.is_some() {
            self.kill();
        }
    }
}

/// A shell that ends a group once Scout has gone. When this is dropped, it goes without doing so.
struct Watchdog(Child);

impl Watchdog {
    fn spawn() -> io::Result<Self> {
        let mut command = shell_command(WATCHDOG_SCRIPT);
        // In a group of its own, it survives a signal to all of Scout's.
        command.process_group(0).stdin(Stdio::piped());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(Self)
    }

    fn watch(&mut self, group: u32) -> io::Result<()> {
        let pipe = self.0.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        pipe.write_all(format!("{group}\n").as_bytes())
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
