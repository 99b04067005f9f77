//! Temporary folders that only this user can read.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};
use tempfile::TempDir;

/// A folder's name goes on with its owner's process ID, that ID's namespace, and random letters.
const PREFIX: &str = "scout-run-";

/// Makes a private folder in `parent`. Those of Scouts that were killed are cleared on the way.
pub fn private_folder(parent: &Path) -> io::Result<TempDir> {
    let namespace = process_namespace();
    std::fs::create_dir_all(parent)?;
    for entry in std::fs::read_dir(parent)?.flatten() {
        let owner = owner(&entry.file_name().to_string_lossy(), &namespace);
        if owner.is_some_and(has_exited) {
            // Another Scout may be clearing it too.
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
    tempfile::Builder::new()
        .prefix(&format!("{PREFIX}{}-{namespace}-", std::process::id()))
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)
}

/// The process that made a folder, if that was a Scout in this namespace.
fn owner(folder_name: &str, namespace: &str) -> Option<Pid> {
    let (process, rest) = folder_name.strip_prefix(PREFIX)?.split_once('-')?;
    let (its_namespace, _) = rest.split_once('-')?;
    if its_namespace != namespace {
        return None;
    }
    Pid::from_raw(process.parse().ok()?)
}

fn has_exited(process: Pid) -> bool {
    test_kill_process(process) == Err(Errno::SRCH)
}

/// Tells apart containers that share a temporary folder, each with its own process IDs.
fn process_namespace() -> String {
    let link = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    let link = link.to_string_lossy();
    link.chars().filter(char::is_ascii_digit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dead_scouts_folder_is_cleared() {
        let parent = tempfile::tempdir().unwrap();
        let namespace = process_namespace();
        let no_process = i32::MAX;
        let cases = [
            (format!("{PREFIX}{no_process}-{namespace}-a"), false),
            (format!("{PREFIX}{no_process}-9{namespace}-a"), true),
            (
                format!("{PREFIX}{}-{namespace}-a", std::process::id()),
                true,
            ),
            (format!("other-{no_process}-{namespace}-a"), true),
        ];
        for (name, _) in &cases {
            std::fs::create_dir(parent.path().join(name)).unwrap();
        }

        let folder = private_folder(parent.path()).unwrap();

        for (name, stays) in cases {
            assert_eq!(parent.path().join(&name).exists(), stays, "{name}");
        }
        let mode = folder.path().metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700);
    }
}
