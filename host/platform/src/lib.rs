//! All that depends on the operating system. No other crate asks which one it is on.
//!
//! `unix` serves Linux and macOS, and `windows` has the same modules with the same names in them.

mod browsers;
mod folders;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// An absolute path without links. On Windows it has the form that a shell understands.
pub use dunce::canonicalize as real_path;

pub use self::browsers::{browser, headless_shell, playwright_shell};
pub use self::folders::private_folder;
pub use self::os::PYTHON;
pub use self::os::browser::{Pipes, environment, required_flags, spawn_with_pipes};
pub use self::os::discovery::{browser_install_command, shared_folder};
pub use self::os::files::{create_unnamed, give_name, options_for_reading};
pub use self::os::group::{ProcessGroup, has_exited, shell_command};
pub use self::os::signals::stop_on_signal;

/// Where a program is, given its name or its path.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    which::which(name.as_ref()).ok()
}

/// A relative path as plugins and stored files have it on every system.
pub fn with_slashes(path: &Path) -> Option<String> {
    Some(path.to_str()?.replace(MAIN_SEPARATOR, "/"))
}
