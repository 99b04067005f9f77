//! Where browsers are installed, and which folders they can read.

use std::path::{Path, PathBuf};

/// Browsers that cannot show a window.
pub const SHELLS: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    "headless_shell",
];

/// Whole browsers, by name or by path, with the preferred ones first.
pub const BROWSERS: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "microsoft-edge",
    "/opt/google/chrome/chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
];

/// A program that is larger than this is not a script that starts another.
const LARGEST_WRAPPER: u64 = 1 << 14;

/// A folder for temporary files that both Scout and this browser can see.
pub fn shared_folder(browser: &Path) -> PathBuf {
    let snap_folder = std::env::home_dir().and_then(|home| snap_folder(browser, &home));
    snap_folder.unwrap_or_else(std::env::temp_dir)
}

/// A Snap has its own /tmp, and shares only its folder in the home.
fn snap_folder(browser: &Path, home: &Path) -> Option<PathBuf> {
    if browser.starts_with("/snap") || wraps_snap(browser) {
        Some(home.join("snap/chromium/common"))
    } else {
        None
    }
}

fn wraps_snap(program: &Path) -> bool {
    let is_small = std::fs::metadata(program).is_ok_and(|file| file.len() < LARGEST_WRAPPER);
    is_small
        && std::fs::read_to_string(program).is_ok_and(|text| text.contains("/snap/bin/chromium"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snap_gets_its_files_in_its_own_folder() {
        let wrapper = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&wrapper, "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n").unwrap();
        let home = Path::new("/home/a");
        let own_folder = Some(PathBuf::from("/home/a/snap/chromium/common"));

        assert_eq!(
            snap_folder(Path::new("/snap/bin/chromium"), home),
            own_folder
        );
        assert_eq!(snap_folder(wrapper.path(), home), own_folder);
        assert_eq!(snap_folder(Path::new("/bin/sh"), home), None);
    }
}
