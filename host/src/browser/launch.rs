//! Finds and starts the browser. It talks over a pipe, so no port is open, and it exits when Scout does.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Error, Result};
use command_fds::{CommandFdExt, FdMapping};
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, geteuid, kill_process_group, test_kill_process};
use tempfile::TempDir;
use tokio::net::unix::pipe;

use super::Setup;
use crate::refusal;

/// The headless shell comes first because it starts five times as fast.
const SHELLS: [&str; 3] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "headless_shell",
];
const BROWSERS: [&str; 9] = [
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
const FLAGS: &str = "--remote-debugging-pipe --no-first-run --no-default-browser-check --no-startup-window \
    --disable-background-networking --disable-component-update --disable-sync --disable-default-apps \
    --disable-extensions --disable-breakpad --disable-quic --disable-domain-reliability --no-pings \
    --disable-client-side-phishing-detection --disable-field-trial-config --metrics-recording-only \
    --disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding \
    --disable-ipc-flooding-protection --disable-hang-monitor --disable-popup-blocking --disable-prompt-on-repost \
    --disable-back-forward-cache --disable-dev-shm-usage --disable-smooth-scrolling --allow-pre-commit-input \
    --password-store=basic --use-mock-keychain --mute-audio --hide-scrollbars --lang=en-US \
    --enable-features=NetworkServiceInProcess2";
/// `RenderDocument` would build a new frame for each load, and the others delay input or reach out to the network.
const FEATURES_OFF: &str = "RenderDocument,PaintHolding,DeferRendererTasksAfterInput,ProactivelySwapBrowsingInstance,\
    SpareRendererForSitePerProcess,Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,Prerender2";
const FOLDER_PREFIX: &str = "scout-run-";

pub struct Process {
    path: PathBuf,
    child: Mutex<Option<Child>>,
    folder: TempDir,
}

/// `SCOUT_BROWSER`, else the first browser that is installed.
pub fn find(headed: bool) -> Result<PathBuf> {
    if let Some(named) = std::env::var_os("SCOUT_BROWSER").filter(|name| !name.is_empty()) {
        return which::which(&named).map_err(|_| refusal!("SCOUT_BROWSER names {}, which is not a program", named.display(); "point it at Chromium, Chrome or Edge, or unset it"));
    }
    let mut names = SHELLS.iter().filter(|_| !headed).chain(&BROWSERS);
    names.find_map(|name| which::which(name).ok()).ok_or_else(|| {
        refusal!("no browser was found"; "install one (Debian: apt install chromium-headless-shell; macOS: brew install --cask google-chrome), or name it in SCOUT_BROWSER")
    })
}

pub fn spawn(Setup { config, draws }: &Setup) -> Result<(Process, (pipe::Sender, pipe::Receiver))> {
    let path = find(config.headed)?;
    let parent = readable_by(&path, dirs::home_dir().as_deref()).unwrap_or_else(std::env::temp_dir);
    let folder = private_folder(&parent).map_err(|error| refusal!("cannot make a folder in {}: {error}", parent.display(); "point TMPDIR at a writable folder with room"))?;
    let ((commands, to_browser), (from_browser, replies)) = (std::io::pipe()?, std::io::pipe()?);

    let mut command = Command::new(&path);
    command
        .args(FLAGS.split(' '))
        .arg(format!("--disable-features={FEATURES_OFF}"));
    command.arg(format!(
        "--user-data-dir={}",
        folder.path().join("profile").display()
    ));
    command.args(
        (!config.headed)
            .then_some(["--headless", "--disable-gpu"])
            .into_iter()
            .flatten(),
    );
    command.args((!config.headed && !draws).then_some("--disable-gl-drawing-for-tests"));
    command
        .args(geteuid().is_root().then_some("--no-sandbox"))
        .args(&config.browser_args);
    // Without a UTF-8 locale the browser mangles the names of files. The rest keeps it out of the user's home.
    command
        .env("LC_ALL", "C.UTF-8")
        .env("XDG_CONFIG_HOME", folder.path())
        .env("XDG_CACHE_HOME", cache_home(folder.path()));
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(folder.path().join("log"))?)
        .process_group(0);
    command.fd_mappings(vec![
        FdMapping {
            parent_fd: commands.into(),
            child_fd: 3,
        },
        FdMapping {
            parent_fd: replies.into(),
            child_fd: 4,
        },
    ])?;
    let child = command.spawn().map_err(
        |error| refusal!("cannot start {}: {error}", path.display(); "name a working browser in SCOUT_BROWSER"),
    )?;

    let pipes = (
        pipe::Sender::from_owned_fd(OwnedFd::from(to_browser))?,
        pipe::Receiver::from_owned_fd(OwnedFd::from(from_browser))?,
    );
    Ok((
        Process {
            path,
            child: Mutex::new(Some(child)),
            folder,
        },
        pipes,
    ))
}

/// Fonts are indexed once into a cache that lasts, where there is one.
fn cache_home(fallback: &Path) -> PathBuf {
    let lasting = crate::project::cache_folder().map(|folder| folder.join("browser"));
    lasting
        .filter(|folder| std::fs::create_dir_all(folder).is_ok())
        .unwrap_or_else(|| fallback.to_owned())
}

/// A Snap has its own /tmp, and shares only its folder in the home.
fn readable_by(browser: &Path, home: Option<&Path>) -> Option<PathBuf> {
    let is_small = std::fs::metadata(browser).is_ok_and(|metadata| metadata.len() < 1 << 14);
    let is_wrapper = || {
        is_small
            && std::fs::read_to_string(browser)
                .is_ok_and(|script| script.contains("/snap/bin/chromium"))
    };
    (browser.starts_with("/snap") || is_wrapper()).then_some(home?.join("snap/chromium/common"))
}

/// A folder that only this user can read. Those of Scouts that were killed are cleared on the way.
pub fn private_folder(parent: &Path) -> std::io::Result<TempDir> {
    std::fs::create_dir_all(parent)?;
    for entry in std::fs::read_dir(parent)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let owner = name
            .strip_prefix(FOLDER_PREFIX)
            .and_then(|rest| rest.split_once('-'))
            .filter(|(_, rest)| rest.starts_with(&namespace()));
        let owner = owner.and_then(|(pid, _)| Pid::from_raw(pid.parse().ok()?));
        if owner.is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH)) {
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    tempfile::Builder::new()
        .prefix(&format!(
            "{FOLDER_PREFIX}{}-{}",
            std::process::id(),
            namespace()
        ))
        .permissions(permissions)
        .tempdir_in(parent)
}

/// Tells apart containers that share a temporary folder, each with its own process IDs.
fn namespace() -> String {
    let link = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    link.to_string_lossy()
        .chars()
        .filter(char::is_ascii_digit)
        .chain(['-'])
        .collect()
}

impl Process {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn kill(&self) {
        if let Some(mut child) = self.child.lock().take() {
            _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
            _ = child.wait();
            _ = std::fs::remove_dir_all(self.folder());
        }
    }

    pub fn explain_failure(&self, error: &Error) -> Error {
        let log = std::fs::read_to_string(self.folder().join("log")).unwrap_or_default();
        self.kill();
        let hint = match log.contains("sandbox") {
            true => "in a container, add \"browserArgs\": [\"--no-sandbox\"] to scout.config.json",
            false => "run it by hand to see why, or name another browser in SCOUT_BROWSER",
        };
        let last = log
            .lines()
            .rfind(|line| line.contains("FATAL"))
            .or(log.lines().last());
        let cause = last.map_or_else(
            || error.to_string().lines().take(1).collect(),
            |line| crate::model::text::shorten(line, 300),
        );
        refusal!("{} did not start: {cause}", self.path.display(); "{hint}")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snap_gets_its_files_in_its_own_folder() {
        let home = Some(Path::new("/home/a"));
        assert_eq!(
            readable_by(Path::new("/snap/bin/chromium"), home),
            Some("/home/a/snap/chromium/common".into())
        );
        assert_eq!(readable_by(Path::new("/bin/sh"), home), None);
    }
}
