//! Runs a browser with a pair of pipes.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use command_fds::{CommandFdExt, FdMapping};
use tokio::net::unix::pipe;

use super::group::ProcessGroup;

/// Scout's ends of the pipes that `--remote-debugging-pipe` asks for.
pub struct Pipes {
    pub to_browser: pipe::Sender,
    pub from_browser: pipe::Receiver,
}

/// The flags without which a browser would not start here. Its sandbox refuses to run as root.
pub fn required_flags() -> &'static [&'static str] {
    if rustix::process::geteuid().is_root() {
        &["--no-sandbox"]
    } else {
        &[]
    }
}

/// Without a UTF-8 locale the browser mangles the names of files. The other variables keep it out
/// of the user's home.
pub fn environment(config: &Path, cache: &Path) -> Vec<(&'static str, OsString)> {
    vec![
        ("LC_ALL", "C.UTF-8".into()),
        ("XDG_CONFIG_HOME", config.into()),
        ("XDG_CACHE_HOME", cache.into()),
    ]
}

/// The browser reads commands from descriptor 3, and writes to descriptor 4.
pub fn spawn_with_pipes(mut command: Command) -> io::Result<(ProcessGroup, Pipes)> {
    let (browser_input, to_browser) = io::pipe()?;
    let (from_browser, browser_output) = io::pipe()?;
    let pipes = Pipes {
        to_browser: pipe::Sender::from_owned_fd(to_browser.into())?,
        from_browser: pipe::Receiver::from_owned_fd(from_browser.into())?,
    };
    let mappings = vec![
        FdMapping {
            parent_fd: browser_input.into(),
            child_fd: 3,
        },
        FdMapping {
            parent_fd: browser_output.into(),
            child_fd: 4,
        },
    ];
    command.fd_mappings(mappings).map_err(io::Error::other)?;
    Ok((ProcessGroup::spawn(command)?, pipes))
}
