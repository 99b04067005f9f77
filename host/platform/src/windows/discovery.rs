//! Where browsers are installed, and which folders they can read.

use std::env::var_os;
use std::path::{Path, PathBuf};

const BROWSERS: [&str; 3] = [
    r"Chromium\Application\chrome.exe",
    r"Google\Chrome\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];
/// The variables that name the folders in which programs are installed.
const PROGRAM_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"];

/// Paths, with the preferred ones first.
pub fn browser_places() -> Vec<PathBuf> {
    let mut places = Vec::new();
    for browser in BROWSERS {
        for folder in PROGRAM_FOLDERS.into_iter().filter_map(var_os) {
            places.push(Path::new(&folder).join(browser));
        }
    }
    places
}

/// Where other programs keep what they download.
pub fn user_cache() -> Option<PathBuf> {
    var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// The one command that gets this machine a browser.
pub fn browser_install_command() -> String {
    "winget install Google.Chrome".into()
}

/// A folder for temporary files that both Scout and this browser can see.
pub fn shared_folder(_browser: &Path) -> PathBuf {
    std::env::temp_dir()
}
