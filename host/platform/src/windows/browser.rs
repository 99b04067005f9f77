//! Runs a browser with a pair of pipes.

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::process::Command;

use tokio::fs::File;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

use super::group::ProcessGroup;

/// Scout's ends of the pipes that `--remote-debugging-pipe` asks for. A pipe without a name can
/// only block, as a file does.
pub struct Pipes {
    pub to_browser: File,
    pub from_browser: File,
}

/// The flags without which a browser would not start here.
pub fn required_flags() -> &'static [&'static str] {
    &[]
}

/// With a profile of its own, the browser needs no variables.
pub fn environment(_config: &Path, _cache: &Path) -> Vec<(&'static str, OsString)> {
    Vec::new()
}

/// The browser inherits its two ends, and is told their numbers.
pub fn spawn_with_pipes(mut command: Command) -> io::Result<(ProcessGroup, Pipes)> {
    let (browser_input, to_browser) = io::pipe()?;
    let (from_browser, browser_output) = io::pipe()?;
    let input = make_inheritable(&browser_input)?;
    let output = make_inheritable(&browser_output)?;
    command.arg(format!("--remote-debugging-io-pipes={input},{output}"));
    let as_file = |end: OwnedHandle| File::from_std(end.into());
    let pipes = Pipes {
        to_browser: as_file(to_browser.into()),
        from_browser: as_file(from_browser.into()),
    };
    Ok((ProcessGroup::spawn_tied(command)?, pipes))
}

/// Gives the number by which a child will know it.
#[allow(unsafe_code)]
fn make_inheritable(end: &impl AsRawHandle) -> io::Result<usize> {
    let handle = end.as_raw_handle();
    // SAFETY: the handle is open for as long as `end` is borrowed.
    match unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(handle.addr()),
    }
}
