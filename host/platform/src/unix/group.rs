//! Runs other programs, and ends them with all that they started.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, test_kill_process, test_kill_process_group};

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

/// Runs a command line as a person would type it.
pub fn shell_command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// Whether it is certain that no process has this ID.
pub fn has_exited(process: u32) -> bool {
    let process = i32::try_from(process).ok().and_then(Pid::from_raw);
    process.is_some_and(|process| test_kill_process(process) == Err(Errno::SRCH))
}

/// Tells apart containers that share a temporary folder, each with its own process IDs.
pub fn process_namespace() -> String {
    let link = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    let link = link.to_string_lossy();
    link.chars().filter(char::is_ascii_digit).collect()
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
    pub fn spawn_tied(command: Command) -> io::Result<Self> {
        let mut watchdog = Watchdog::spawn()?;
        let mut group = Self::spawn(command)?;
        let watching = watchdog.watch(group.leader.id());
        group.watchdog = Some(watchdog);
        watching.map(|()| group)
    }

    /// Lets a tied group outlive Scout after all.
    pub fn leave_running(mut self) {
        self.watchdog = None;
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

    pub fn ask_to_end(&mut self) {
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
