//! Where browsers are installed, and which folders they can read.

use std::path::{Path, PathBuf};

/// Whole browsers, by name or by path, with the preferred ones first.
const BROWSERS: &[&str] = &[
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

/// Names and paths, with the preferred ones first.
pub fn browser_places() -> Vec<PathBuf> {
    let mut places: Vec<PathBuf> = BROWSERS.iter().map(PathBuf::from).collect();
    // A user who is no administrator of a Mac installs applications at home.
    if let Some(home) = std::env::home_dir() {
        let applications = BROWSERS
            .iter()
            .filter(|one| one.starts_with("/Applications"));
        places.extend(applications.map(|path| home.join(&path[1..])));
    }
    places
}

/// Where other programs keep what they download.
pub fn user_cache() -> Option<PathBuf> {
    let home = std::env::home_dir()?;
    if cfg!(target_os = "macos") {
        return Some(home.join("Library/Caches"));
    }
    Some(std::env::var_os("XDG_CACHE_HOME").map_or(home.join(".cache"), PathBuf::from))
}

/// The one command that gets this machine a browser.
pub fn browser_install_command() -> String {
    if cfg!(target_os = "macos") {
        return "brew install --cask google-chrome".into();
    }
    let release = std::fs::read_to_string("/etc/os-release").unwrap_or_default();
    match package_command(&release) {
        Some(command) if rustix::process::geteuid().is_root() => command.into(),
        Some(command) => format!("sudo {command}"),
        None => "npx playwright install --with-deps chromium-headless-shell".into(),
    }
}

/// By the system's own name, or else by those that it is like. Ubuntu has only a Snap, which a
/// container cannot run.
fn package_command(os_release: &str) -> Option<&'static str> {
    let field = |name| os_release.lines().find_map(|line| line.strip_prefix(name));
    let names = ["ID=", "ID_LIKE="].into_iter().filter_map(field);
    for name in names.flat_map(|names| names.trim_matches('"').split(' ')) {
        match name {
            "ubuntu" | "rhel" => return None,
            "debian" => return Some("apt install chromium-headless-shell"),
            "fedora" => return Some("dnf install chromium"),
            "arch" => return Some("pacman -S chromium"),
            "suse" => return Some("zypper install chromium"),
            _ => {}
        }
    }
    None
}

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
    fn each_system_gets_the_command_that_works_there() {
        for (release, manager) in [
            ("VERSION_ID=\"12\"\nID=debian", Some("apt")),
            ("ID=raspbian\nID_LIKE=debian", Some("apt")),
            ("ID=ubuntu\nID_LIKE=debian", None),
            ("ID=pop\nID_LIKE=\"ubuntu debian\"", None),
            ("ID=fedora", Some("dnf")),
            ("ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"", None),
            ("ID=manjaro\nID_LIKE=arch", Some("pacman")),
            ("", None),
        ] {
            let found = package_command(release).and_then(|command| command.split(' ').next());
            assert_eq!(found, manager, "{release}");
        }
    }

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
