//! Finds and starts a browser. It talks over pipes, so no port is open, and it exits when Scout
//! does.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use parking_lot::Mutex;
use scout_model::text::shorten;
use scout_platform::{self as platform, Pipes, ProcessGroup};
use tempfile::TempDir;

use crate::error::{BrowserError, LaunchError, Result};

const FLAGS: &[&str] = &[
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    // The browser itself must not reach out to the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-quic",
    "--disable-domain-reliability",
    "--no-pings",
    "--disable-client-side-phishing-detection",
    "--disable-field-trial-config",
    "--metrics-recording-only",
    // Every tab runs at full speed, and nothing waits for a person.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-back-forward-cache",
    "--disable-dev-shm-usage",
    "--disable-smooth-scrolling",
    "--allow-pre-commit-input",
    // A page lives for a few steps, so only code that is very hot repays being optimised.
    "--js-flags=--invocation-count-for-maglev=8000 --invocation-count-for-turbofan=100000 \
     --single-threaded-gc --min-semi-space-size=32",
    // Pages behave alike on every machine.
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--hide-scrollbars",
    "--lang=en-US",
];

const FEATURES_ON: &[&str] = &[
    "NetworkServiceInProcess2",
    // What speculation rules prefetch is never paused, so it would pass every gate, and no setting
    // or command turns it off. This leaves no room for such a request to start.
    "PrefetchSchedulerTesting:kPrefetchSchedulerTestingActiveSetSizeLimitForBase/0\
     /kPrefetchSchedulerTestingActiveSetSizeLimitForBurst/0",
];

/// `RenderDocument` would build a new frame for each load, `Prerender2` would load pages that no
/// step asked for, and the others delay input or reach out to the network.
const FEATURES_OFF: &[&str] = &[
    "RenderDocument",
    "PaintHolding",
    "DeferRendererTasksAfterInput",
    "ProactivelySwapBrowsingInstance",
    "SpareRendererForSitePerProcess",
    "Translate",
    "MediaRouter",
    "OptimizationHints",
    "AutofillServerCommunication",
    "HttpsUpgrades",
    "Prerender2",
];

/// Makes `(hover: hover)` and `(pointer: fine)` match.
const MOUSE_FLAG: &str = "--blink-settings=primaryHoverType=2,availableHoverTypes=2,\
                          primaryPointerType=4,availablePointerTypes=4";
/// A headless shell has no viewer for a PDF, so a whole browser downloads one too.
const PREFERENCES: &str = r#"{"plugins":{"always_open_pdf_externally":true}}"#;

/// The file in the browser's folder that takes its standard error.
const LOG_FILE: &str = "log";

/// Whether the browser shows a window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Window {
    Headed,
    Headless,
}

pub struct LaunchOptions<'a> {
    pub window: Window,
    /// Whether anything has to be drawn.
    pub draws: bool,
    pub has_mouse: bool,
    /// The user's own flags. They override Scout's, but add to its lists of features.
    pub arguments: &'a [String],
    /// Scout's lasting cache, if it has one.
    pub cache_folder: Option<&'a Path>,
}

/// A browser that Scout started. It is killed when this is dropped.
pub struct Process {
    program: PathBuf,
    tree: Mutex<Option<ProcessGroup>>,
    folder: TempDir,
}

/// The program that `SCOUT_BROWSER` names, or else the first browser that is installed.
pub fn find_browser(window: Window) -> Result<PathBuf> {
    if let Some(name) = std::env::var_os("SCOUT_BROWSER").filter(|name| !name.is_empty()) {
        let program = platform::find_program(&name).ok_or_else(|| LaunchError::NotAProgram {
            name: name.display().to_string(),
        });
        return Ok(program?);
    }
    // A headless shell comes first because it starts five times as fast.
    let program = match window {
        Window::Headed => platform::browser(),
        Window::Headless => platform::headless_shell()
            .or_else(platform::browser)
            .or_else(platform::playwright_shell),
    };
    Ok(program.ok_or_else(|| LaunchError::NotFound {
        command: platform::browser_install_command(),
    })?)
}

impl Process {
    pub fn launch(options: &LaunchOptions) -> Result<(Self, Pipes)> {
        let program = find_browser(options.window)?;
        let parent = platform::shared_folder(&program);
        let folder = platform::private_folder(&parent).map_err(|error| LaunchError::NoFolder {
            parent,
            cause: error.to_string(),
        })?;
        let (tree, pipes) = command(&program, folder.path(), options)
            .and_then(platform::spawn_with_pipes)
            .map_err(|error| LaunchError::CannotRun {
                program: program.clone(),
                cause: error.to_string(),
            })?;
        let process = Self {
            program,
            tree: Mutex::new(Some(tree)),
            folder,
        };
        Ok((process, pipes))
    }

    /// A private folder that the browser can read.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn kill(&self) {
        if let Some(mut tree) = self.tree.lock().take() {
            tree.kill();
            // Scout may be about to exit without dropping this.
            _ = std::fs::remove_dir_all(self.folder());
        }
    }

    /// Ends a browser that did not answer its first commands, and says why from its log.
    pub fn into_failure(self, error: &BrowserError) -> LaunchError {
        let log = std::fs::read_to_string(self.folder().join(LOG_FILE)).unwrap_or_default();
        let fatal_line = log.lines().rfind(|line| line.contains("FATAL"));
        let cause = match fatal_line.or(log.lines().next_back()) {
            Some(line) => shorten(line, 300),
            None => error.to_string(),
        };
        let program = self.program.clone();
        if log.contains("sandbox") {
            LaunchError::NoSandbox { program, cause }
        } else {
            LaunchError::NoAnswer { program, cause }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn command(program: &Path, folder: &Path, options: &LaunchOptions) -> io::Result<Command> {
    let mut command = Command::new(program);
    command.args(FLAGS);
    let profile = folder.join("profile");
    std::fs::create_dir_all(profile.join("Default"))?;
    std::fs::write(profile.join("Default/Preferences"), PREFERENCES)?;
    command.arg(format!("--user-data-dir={}", profile.display()));
    if options.window == Window::Headless {
        command.args(["--headless", "--disable-gpu"]);
        if !options.draws {
            command.arg("--disable-gl-drawing-for-tests");
        }
    }
    if options.has_mouse {
        command.arg(MOUSE_FLAG);
    }
    command.args(platform::required_flags());
    command.args(options.arguments);
    command.arg(feature_flag(
        "--enable-features=",
        FEATURES_ON,
        options.arguments,
    ));
    command.arg(feature_flag(
        "--disable-features=",
        FEATURES_OFF,
        options.arguments,
    ));

    let cache = options.cache_folder.and_then(lasting_cache);
    command.envs(platform::environment(
        folder,
        cache.as_deref().unwrap_or(folder),
    ));
    command.stdin(Stdio::null());
    command.stdout(Stdio::null());
    command.stderr(File::create(folder.join(LOG_FILE))?);
    Ok(command)
}

/// The browser heeds only the last flag of a name, so this one lists the user's features too.
fn feature_flag(start: &str, own: &[&str], arguments: &[String]) -> String {
    let mut features = own.to_vec();
    for argument in arguments {
        features.extend(argument.strip_prefix(start));
    }
    format!("{start}{}", features.join(","))
}

/// With a cache that lasts, the browser indexes the fonts only once.
fn lasting_cache(cache_folder: &Path) -> Option<PathBuf> {
    let folder = cache_folder.join("browser");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder)
}
