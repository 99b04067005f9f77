//! What a test of a defect asserts. `scout export` writes it out for Playwright.

use serde::Serialize;

/// What is true after a finding's steps once its defect is mended.
///
/// A `request` is a method and a route: `POST /api/orders/:id`. "The control" is the one that the
/// defect [concerns](crate::rule::Defect::concerning), or else the one that the step acted on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "that", rename_all = "kebab-case")]
pub enum Expectation {
    /// The last action makes the request, and its answer is below 400 and lacks the text `without`.
    RequestSucceeds {
        request: String,
        without: Option<String>,
    },
    /// The request is not made, or is answered below 400.
    RequestDoesNotFail { request: String },
    /// A double click on the control makes the request once.
    RequestIsSentOnce { request: String },
    /// No exception or rejection goes uncaught; with `text`, none that says so.
    NothingIsThrown { text: Option<String> },
    /// No `console.error` says so.
    NothingIsLogged { text: String },
    /// The page does not show these words.
    TextIsAbsent { text: String },
    /// If the request fails, the page does not show these words, in which `#` is any number.
    FailureIsNotHidden { request: String, text: String },
    /// No element matches this CSS selector.
    NothingMatches { selector: String },
    /// No element that matches this CSS selector can be seen.
    NothingShows { selector: String },
    /// The page on which the last action began shows this text when it is loaded again.
    TextIsKept { text: String },
    /// The page is not blank.
    PageHasText,
    /// The page has a title.
    PageHasTitle,
    /// The page does not scroll sideways.
    PageFitsItsWidth,
    /// Nothing covers the control.
    ControlTakesClick,
    /// A click on the control changes the page or makes a request.
    ControlReacts,
    /// The control has an accessible name.
    ControlHasName,
    /// No link has the address that the control has now.
    LinkLeadsElsewhere,
    /// A control with this role and name can be seen.
    ControlShows { role: String, name: String },
    /// The steps end on the screen with this ID.
    ScreenIs { screen: String },
    /// No test can say it. `why` completes "it cannot be exported, because".
    Untestable { why: String },
}

impl Expectation {
    /// See [`Self::Untestable`].
    pub fn untestable(why: &str) -> Self {
        Self::Untestable { why: why.into() }
    }
}
