//! Why a walker could not take an action, and what that means for the walk.

use miette::Diagnostic;
use scout_browser::BrowserError;
use scout_model::error::Explanation;
use scout_model::id::ScreenId;

use crate::app::SignInError;
use crate::step::StepError;

pub type Result<T, E = WalkError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum WalkError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Step(#[from] StepError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    SignIn(SignInError),

    #[error(
        "the sign-in of context \"{context}\" does not last: the app asks for it again at once"
    )]
    #[diagnostic(help(
        "`url` should be a page behind the sign-in; Scout carries over cookies, web storage and \
         IndexedDB, but nothing that a page keeps only in memory"
    ))]
    SignInDoesNotLast { context: String },

    #[error("the sign-in in {file} has lapsed: the app asks to sign in")]
    #[diagnostic(help("write that file again, or sign in with `auth.steps`"))]
    SignInLapsed { file: String },

    /// The walk has paused, and the step can then be taken again.
    #[error("{0} returned 429")]
    RateLimited(String),

    /// From now on this form gets unique or corrected values, so the step can be taken again.
    #[error("the app refused the values of its form")]
    ValuesRefused,

    /// The config's `reset` failed, so the data may be in any state.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Reset(Explanation),
    #[error("the way to {wanted} now ends on {reached}")]
    #[diagnostic(help("the app's state has changed; run the check again"))]
    WayEndsElsewhere { wanted: ScreenId, reached: ScreenId },

    #[error("Scout failed while judging a step: {0}")]
    #[diagnostic(help("this is a bug in Scout; `scout check -v` shows more"))]
    JudgePanicked(#[from] tokio::task::JoinError),
}

impl WalkError {
    pub fn in_browser(&self) -> Option<&BrowserError> {
        match self {
            Self::Step(error) => error.in_browser(),
            _ => None,
        }
    }

    /// Whether its cause was Scout's, and has been seen to.
    pub fn calls_for_another_try(&self) -> bool {
        matches!(self, Self::RateLimited(_) | Self::ValuesRefused)
    }

    pub fn is_app_down(&self) -> bool {
        matches!(
            self,
            Self::Step(StepError::AppDown { .. } | StepError::Untrusted { .. })
        )
    }

    /// Whether the page crashed or hung, which is the app's to answer for.
    pub fn is_dead_page(&self) -> bool {
        matches!(
            self.in_browser(),
            Some(BrowserError::Crashed | BrowserError::Hung)
        )
    }

    /// Whether it says nothing about the page, the app, the browser or the sign-in.
    pub fn is_only_about_action(&self) -> bool {
        let is_grave = self.is_dead_page() || self.is_lost_browser() || self.is_app_down();
        !is_grave && !matches!(self, Self::SignIn(_) | Self::Reset(_))
    }

    pub fn is_lost_browser(&self) -> bool {
        self.in_browser() == Some(&BrowserError::BrowserGone)
    }
}

impl From<SignInError> for WalkError {
    fn from(error: SignInError) -> Self {
        match error {
            SignInError::Step(error) => Self::Step(error),
            error => Self::SignIn(error),
        }
    }
}

impl From<BrowserError> for WalkError {
    fn from(error: BrowserError) -> Self {
        Self::Step(error.into())
    }
}
