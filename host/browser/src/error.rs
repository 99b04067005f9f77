//! What can go wrong between Scout and a browser.

use std::path::PathBuf;

use miette::Diagnostic;
use serde::Deserialize;
use ts_rs::TS;

pub type Result<T, E = BrowserError> = std::result::Result<T, E>;

/// Why the browser did not do what it was asked to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Diagnostic)]
pub enum BrowserError {
    /// The document went away, usually by navigating.
    #[error("the page navigated away or closed")]
    #[diagnostic(help("take a new snapshot"))]
    Gone,
    /// The page's process died.
    #[error("the page crashed")]
    #[diagnostic(help("open a new tab"))]
    Crashed,
    /// A command got no reply in time.
    #[error("the page stopped responding")]
    #[diagnostic(help("look for an endless loop in the app, and open a new tab"))]
    Hung,
    /// The connection to the browser has ended.
    #[error("the browser exited")]
    #[diagnostic(help("try again; Scout starts a new one, in which tabs have to be opened again"))]
    BrowserGone,
    /// The page script says that it cannot do that.
    #[error("{0}")]
    Refused(Refusal),
    /// The document has no page script. A tab's first, empty document is one such.
    #[error("Scout's page script does not run in this document")]
    #[diagnostic(help("load a page of the app"))]
    NoScript,
    /// The page script has a bug, or the page has broken it.
    #[error("Scout's page script failed in `{call}`: {message}")]
    #[diagnostic(help("load the page again; if it fails again, report this as a bug in Scout"))]
    ScriptFailed { call: &'static str, message: String },
    /// The project's own code threw this.
    #[error("{0}")]
    Thrown(String),
    /// The browser rejected a command, or gave a reply that cannot be read.
    #[error("{0}")]
    Protocol(String),
    /// The browser would not take the cookie of this name.
    #[error("the browser refuses the cookie \"{0}\"")]
    #[diagnostic(help(
        "correct or remove it in the storageState file: it needs a domain, a name and a value \
         without `;`, and `secure` if its name starts with __Secure- or __Host-"
    ))]
    BadCookie(String),

    /// The keyboard has no key of this name.
    #[error("there is no key named \"{0}\"")]
    #[diagnostic(help("use a letter, or a name such as Enter, Tab, Escape, Space or ArrowDown"))]
    UnknownKey(String),
    /// A key combination has this before its key.
    #[error("\"{0}\" is not a modifier")]
    #[diagnostic(help("use Control, Shift, Alt or Meta"))]
    UnknownModifier(String),
    /// There is no browser to talk to.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Launch(#[from] LaunchError),
}

/// Why no browser could be started or reached.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Diagnostic)]
pub enum LaunchError {
    /// `SCOUT_BROWSER` is set to something that cannot be run.
    #[error("SCOUT_BROWSER names {name}, which is not a program")]
    #[diagnostic(help("point it at Chromium, Chrome or Edge, or unset it"))]
    NotAProgram { name: String },
    /// None of the known browsers is installed.
    #[error("no browser was found")]
    #[diagnostic(help("run `{command}`, or name a browser in SCOUT_BROWSER"))]
    NotFound { command: String },
    /// There is nowhere to keep the browser's profile.
    #[error("cannot make a folder in {}: {cause}", .parent.display())]
    #[diagnostic(help("point TMPDIR at a writable folder with room"))]
    NoFolder { parent: PathBuf, cause: String },
    /// The system would not run the program.
    #[error("cannot start {}: {cause}", .program.display())]
    #[diagnostic(help("name a working browser in SCOUT_BROWSER"))]
    CannotRun { program: PathBuf, cause: String },
    /// The program ran but did not answer, and its log speaks of its sandbox.
    #[error("{} did not start: {cause}", .program.display())]
    #[diagnostic(help(
        "in a container, add \"browserArgs\": [\"--no-sandbox\"] to scout.config.json"
    ))]
    NoSandbox { program: PathBuf, cause: String },
    /// The program ran but did not answer, for any other reason.
    #[error("{} did not start: {cause}", .program.display())]
    #[diagnostic(help("run it by hand to see why, or name another browser in SCOUT_BROWSER"))]
    NoAnswer { program: PathBuf, cause: String },
    /// It lacks functions that the page script needs.
    #[error("the browser is {product}, and Scout needs version {oldest} or later")]
    #[diagnostic(help("update it, or name a newer one in SCOUT_BROWSER"))]
    TooOld { product: String, oldest: u32 },

    /// A browser that runs elsewhere cannot be connected to.
    #[error("cannot reach the browser at {address}: {cause}")]
    #[diagnostic(help(
        "start it with --remote-debugging-port, and pass its http(s):// or ws(s):// address as --cdp"
    ))]
    Unreachable { address: String, cause: String },
}

/// Why the page script cannot do what it was asked to.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("it is no longer on the page")]
    Detached,
    #[error("no part of it takes a click")]
    Unclickable,
    #[error("a number field takes only a number, such as 12.5")]
    NotANumber,
    /// `kind` is the input's `type`.
    #[error("a {kind} field does not take that text; dates are written 2030-01-31 and times 14:30")]
    BadFormat { kind: String },
    /// `offered` has the labels of the first options, without quotes.
    #[error("it has no such option; it offers {}", quoted(.offered))]
    NoSuchOption { offered: Vec<String> },
    #[error("\"{selector}\" in allowOverlap or --allow-overlap is not a CSS selector")]
    BadOverlapSelector { selector: String },
    #[error("\"{selector}\" in ignore.selectors is not a CSS selector")]
    BadIgnoredSelector { selector: String },
    /// `message` is the browser's own, with the error's name in front.
    #[error("{message}")]
    BadSelector { message: String },
}

fn quoted(labels: &[String]) -> String {
    let quoted: Vec<String> = labels.iter().map(|label| format!("\"{label}\"")).collect();
    quoted.join(", ")
}
