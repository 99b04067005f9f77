//! Runs a command line from the config, and keeps what it prints.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::Stdio;

use scout_platform::{ProcessGroup, shell_command};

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
    pub fn leave_running(self) {
        self.processes.leave_running();
    }
}
