//! Why an action could not be taken.

use miette::Diagnostic;
use scout_browser::{BrowserError, Refusal};
use scout_model::action::Direction;
use scout_model::control::{Control, Role};
use scout_model::error::{Error, Explanation};
use scout_model::id::ControlId;
use scout_policy::mocks::MockError;

pub type Result<T, E = StepError> = std::result::Result<T, E>;

/// A `control` is its role and name: `button "Save"`.
#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum StepError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Browser(#[from] BrowserError),

    #[error("the app does not answer at {url} ({cause})")]
    #[diagnostic(help("start it, or check `url` and --url"))]
    AppDown { url: String, cause: String },

    #[error("the browser does not trust the certificate of {url} ({cause})")]
    #[diagnostic(help(
        "for a self-signed certificate, set \"ignoreHttpsErrors\": true in the config"
    ))]
    Untrusted { url: String, cause: String },

    #[error("\"{text}\" is not a URL: {cause}")]
    #[diagnostic(help("pass a path such as /orders"))]
    NotAUrl {
        text: String,
        cause: url::ParseError,
    },

    #[error("{url} is outside the app")]
    #[diagnostic(help(
        "stay on {own_origin}; a person can add to `origins` or pass --allow-origin"
    ))]
    OutsideApp { url: String, own_origin: String },

    #[error("{url} redirects to {origin}, which is outside the app")]
    #[diagnostic(help(
        "if that is part of the app or its sign-in, add it to `origins` or pass --allow-origin"
    ))]
    RedirectsOutside { url: String, origin: String },

    #[error("{url} matches `block` in the config")]
    #[diagnostic(help("load another page"))]
    Blocked { url: String },

    #[error("{url} gave no page: it is a download, or has no content")]
    #[diagnostic(help("load a page of the app"))]
    NoPage { url: String },

    #[error("the tab has no page to go {0} to")]
    #[diagnostic(help("navigate to a URL"))]
    EndOfHistory(Direction),

    #[error("control [{0}] is stale: it is not on the page")]
    #[diagnostic(help("call browser_snapshot for the current numbers"))]
    Stale(u32),

    #[error("{0} is not on the page")]
    #[diagnostic(help("the app has changed; run the check again"))]
    NotOnPage(ControlId),

    #[error("{0} looks destructive")]
    #[diagnostic(help("walk it with --mode replay, or list its name under `safe` in the config"))]
    OffLimits(ControlId),

    #[error("[{number}] {control} is disabled")]
    #[diagnostic(help("do what the page needs to enable it first"))]
    Disabled { number: u32, control: String },

    #[error("[{0}] is hidden, so it cannot be clicked")]
    #[diagnostic(help("pass it to scout_upload"))]
    HiddenFromClick(u32),

    #[error("control [{0}] is hidden")]
    #[diagnostic(help("leave `index` out for the whole viewport"))]
    HiddenFromPicture(u32),

    #[error("{control} takes no text")]
    #[diagnostic(help("use browser_click for buttons and boxes, and scout_upload for files"))]
    TakesNoText { control: String },

    #[error("that field is in a frame from outside the app")]
    #[diagnostic(help("a person can add its origin to `origins`"))]
    ForeignField,

    /// The page script could not do to the control what was asked.
    #[error("{control}: {refusal}")]
    #[diagnostic(help("take a snapshot to see the page as it is now"))]
    Refused { control: String, refusal: Refusal },

    #[error("[{number}] is a {role}, not a file input")]
    #[diagnostic(help("scout_upload handles buttons, drop zones and editors"))]
    NotAFileInput { number: u32, role: Role },

    #[error("\"{name}\" looks destructive, so Scout will not click it")]
    #[diagnostic(help("pass the file input itself"))]
    DestructiveChooser { name: String },

    #[error("the click cannot land: {cover} covers \"{name}\"")]
    #[diagnostic(help("close or dismiss that first"))]
    ChooserCovered { cover: String, name: String },

    #[error("that control is in a frame from outside the app, to which no file goes")]
    #[diagnostic(help("a person can add its origin to `origins` or pass --allow-origin"))]
    ForeignUpload,

    #[error("the page does not show \"{0}\"")]
    #[diagnostic(help("browser_snapshot gives its text"))]
    TextNotShown(String),

    #[error("a viewport cannot have a side of {side}")]
    #[diagnostic(help("give {} to {} pixels", sides.start(), sides.end()))]
    BadViewport {
        side: u32,
        sides: std::ops::RangeInclusive<u32>,
    },

    #[error("that mock cannot be used: {0}")]
    #[diagnostic(help(
        "one is like {{\"url\": \"/api/orders*\", \"status\": 500}}; clearing \"*\" takes all away"
    ))]
    BadMock(MockError),

    #[error("{url} cannot be loaded, because the session is offline or a mock fails it")]
    #[diagnostic(help("go online with browser_emulate, or clear the mock with browser_mock"))]
    MockedAway { url: String },

    /// An error of a file or a plugin, to which no caller reacts.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Other(Explanation),
}

impl StepError {
    pub fn in_browser(&self) -> Option<&BrowserError> {
        match self {
            Self::Browser(error) => Some(error),
            _ => None,
        }
    }

    /// Names the control in a refusal from the page script.
    pub(super) fn about(control: &Control, error: BrowserError) -> Self {
        match error {
            BrowserError::Refused(refusal) => Self::Refused {
                control: control.label(),
                refusal,
            },
            error => Self::Browser(error),
        }
    }
}

impl From<Error> for StepError {
    fn from(error: Error) -> Self {
        Self::Other(error.into())
    }
}
