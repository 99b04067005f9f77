//! Temporary folders that only this user can read.

use std::io;
use std::path::Path;

use tempfile::TempDir;

use crate::os::files::private_builder;
use crate::os::group::{has_exited, process_namespace};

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
    private_builder()
        .prefix(&format!("{PREFIX}{}-{namespace}-", std::process::id()))
        .tempdir_in(parent)
}

/// The process that made a folder, if that was a Scout in this namespace.
fn owner(folder_name: &str, namespace: &str) -> Option<u32> {
    let (process, rest) = folder_name.strip_prefix(PREFIX)?.split_once('-')?;
    let (its_namespace, _) = rest.split_once('-')?;
    if its_namespace != namespace {
        return None;
    }
    process.parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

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
