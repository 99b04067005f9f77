//! Finds the browsers that are installed.

use std::path::{Path, PathBuf};

use crate::find_program;
use crate::os::discovery::{browser_places, user_cache};

const SHELLS: [&str; 3] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "headless_shell",
];

/// A browser that cannot show a window.
pub fn headless_shell() -> Option<PathBuf> {
    SHELLS.iter().find_map(find_program)
}

/// Chromium, Chrome or Edge.
pub fn browser() -> Option<PathBuf> {
    browser_places().iter().find_map(find_program)
}

/// The newest headless shell that Playwright has downloaded for this user.
pub fn playwright_shell() -> Option<PathBuf> {
    newest_shell_in(&user_cache()?.join("ms-playwright"))
}

/// A download is `chromium_headless_shell-REVISION/PLATFORM/PROGRAM`.
fn newest_shell_in(downloads: &Path) -> Option<PathBuf> {
    let revision_of = |folder: &PathBuf| -> Option<u32> {
        let name = folder.file_name()?.to_str()?;
        name.strip_prefix("chromium_headless_shell-")?.parse().ok()
    };
    let shells = entries(downloads).filter(|folder| revision_of(folder).is_some());
    let newest = shells.max_by_key(revision_of)?;
    entries(&newest)
        .flat_map(|platform| SHELLS.map(|name| platform.join(name)))
        .find_map(find_program)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let readable = folder.read_dir().into_iter().flatten().flatten();
    readable.map(|entry| entry.path())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_newest_of_playwrights_shells_is_taken() {
        let downloads = tempfile::tempdir().unwrap();
        assert_eq!(newest_shell_in(downloads.path()), None);
        let programs = [
            "chromium_headless_shell-1200/chrome-headless-shell-mac-arm64/chrome-headless-shell",
            "chromium_headless_shell-999/chrome-linux/headless_shell",
            "firefox-2000/firefox/headless_shell",
        ];
        let programs = programs.map(|program| downloads.path().join(program));
        for program in &programs {
            std::fs::create_dir_all(program.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink("/bin/sh", program).unwrap();
        }
        assert_eq!(newest_shell_in(downloads.path()).as_ref(), programs.first());
    }
}
