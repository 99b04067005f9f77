//! Runs other programs, and ends them with all that they started.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use windows_sys::Win32::Foundation::{CloseHandle, ERROR_INVALID_PARAMETER};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

/// Runs a command line as a person would type it.
pub fn shell_command(line: &str) -> Command {
    let mut command = Command::new("cmd.exe");
    // With `/s`, the shell takes off the outer quotes and leaves the line as it is.
    command.raw_arg(format!("/d /s /c \"{line}\""));
    command
}

/// Whether it is certain that no process has this ID.
#[allow(unsafe_code)]
pub fn has_exited(process: u32) -> bool {
    // SAFETY: the call takes no pointer, and accepts any number.
    let handle = unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process) };
    if handle.is_null() {
        let cause = io::Error::last_os_error().raw_os_error();
        return cause == Some(ERROR_INVALID_PARAMETER.cast_signed());
    }
    // SAFETY: the handle has just been opened, and nothing else has it.
    unsafe { CloseHandle(handle) };
    false
}

/// All processes that share a temporary folder have their IDs from one source.
pub fn process_namespace() -> String {
    String::new()
}

/// A process with all that it starts, as a job object.
pub struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    /// Starts a group that may outlive Scout.
    pub fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    /// Starts a group that ends when this is dropped, or when Scout ends in any way.
    pub fn spawn_tied(command: Command) -> io::Result<Self> {
        let mut wrapped = CommandWrap::from(command);
        wrapped.wrap(KillOnDrop).wrap(JobObject).spawn().map(Self)
    }

    /// Lets a tied group run on, for as long as Scout does.
    pub fn leave_running(self) {
        // Closing the job's handle would end it.
        std::mem::forget(self);
    }

    /// How the first process ended, if it has.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Whether its first process is left.
    pub fn is_alive(&mut self) -> bool {
        matches!(self.leader_status(), Ok(None))
    }

    /// Windows has no gentle way to end a program without a window.
    pub fn ask_to_end(&mut self) {
        _ = self.0.start_kill();
    }

    pub fn kill(&mut self) {
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}
