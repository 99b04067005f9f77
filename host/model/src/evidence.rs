//! What Scout keeps about one showing of a defect, so that it can be found, mended and tested.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::control::Role;
use crate::is_default;

/// The default is that nothing was kept.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Particulars {
    #[serde(skip_serializing_if = "is_default")]
    pub evidence: Evidence,
    #[serde(skip_serializing_if = "is_default")]
    pub expectation: Option<Expectation>,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Conditions,
    /// The name of the flow in which it showed.
    #[serde(skip_serializing_if = "is_default")]
    pub flow: Option<String>,
}

/// For whoever mends the defect. Each part is there where it applies, redacted and bounded.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Evidence {
    /// The innermost line of the project's that threw, logged or made the request.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<SourceLine>,
    /// The line that the server's error page names.
    #[serde(skip_serializing_if = "is_default")]
    pub server_source: Option<SourceLine>,
    /// The innermost frame comes first.
    #[serde(skip_serializing_if = "is_default")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub stack: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub request: Option<Exchange>,
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<Markup>,
    /// A path from the project's folder.
    #[serde(skip_serializing_if = "is_default")]
    pub screenshot: Option<String>,
}

/// Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SourceLine {
    /// From the project's folder.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// What the line says.
    pub text: String,
}

/// A request and its answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Exchange {
    pub method: String,
    pub url: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<u16>,
    /// Why it got no answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent: Option<String>,
    /// Of an HTML page, only the start of what it says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<String>,
}

/// An element of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Markup {
    /// In CSS, from the element's own document or shadow root.
    pub selector: String,
    pub html: String,
    /// A link's `href`, as it is written.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub href: Option<String>,
}

/// How to find an element that is no control.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Clue {
    /// A part of its own text.
    Text(String),
    Selector(String),
}

/// What is true after a finding's steps once its defect is mended. Rule plugins send this as JSON,
/// and `sdk/src/expectation.rs` documents it. A `request` is `METHOD ROUTE`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "that", rename_all = "kebab-case")]
pub enum Expectation {
    RequestSucceeds {
        request: String,
        without: Option<String>,
    },
    RequestDoesNotFail {
        request: String,
    },
    RequestIsSentOnce {
        request: String,
    },
    NothingIsThrown {
        text: Option<String>,
    },
    NothingIsLogged {
        text: String,
    },
    TextIsAbsent {
        text: String,
    },
    FailureIsNotHidden {
        request: String,
        text: String,
    },
    NothingMatches {
        selector: String,
    },
    NothingShows {
        selector: String,
    },
    TextIsKept {
        text: String,
    },
    PageHasText,
    PageHasTitle,
    PageFitsItsWidth,
    ControlTakesClick,
    ControlReacts,
    ControlHasName,
    LinkLeadsElsewhere,
    ControlShows {
        role: Role,
        name: String,
    },
    ScreenIs {
        screen: String,
    },
    Untestable {
        why: String,
    },
}

/// What Scout did or put up with on a finding's way, which a test of it has to as well.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conditions {
    /// One for each action.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Vec<ActionConditions>,
    /// `METHOD ROUTE` of each request that was held.
    #[serde(skip_serializing_if = "is_default")]
    pub held: BTreeSet<String>,
    /// Likewise for those that never ended, such as long polls.
    #[serde(skip_serializing_if = "is_default")]
    pub left_open: BTreeSet<String>,
    /// Whether the last action made a write.
    #[serde(skip_serializing_if = "is_default")]
    pub wrote: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ActionConditions {
    /// How far the page's clock went, if the app's timers were fired early.
    #[serde(skip_serializing_if = "is_default")]
    pub jump_ms: Option<u64>,
    /// The name of the file that it gave the page.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<String>,
}

/// The part of a step that a defect is about, by its `order`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Culprit {
    Request(u32),
    ConsoleEntry(u32),
}

/// A call in a script as the browser runs it. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StackFrame {
    pub function: String,
    /// It has not been redacted.
    pub url: String,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}
