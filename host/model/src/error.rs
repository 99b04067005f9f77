//! Errors on their way to a person or an agent.
//!
//! Each module has an enum of its own, which derives `thiserror::Error` for the cause and
//! `miette::Diagnostic` for the hint. Code that reacts to an error matches on that enum. Code that
//! only passes errors on uses [`Error`], which holds any of them. Cause and hint stay apart until
//! [`Explanation::to_text`] joins them.

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

/// Any of the modules' errors, with its hint.
pub type Error = miette::Report;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error in words, for where it has to be copied, kept, redacted or reworded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, Diagnostic)]
#[error("{cause}")]
pub struct Explanation {
    /// What failed.
    pub cause: String,
    /// What to do about it.
    #[help]
    pub hint: Option<String>,
}

impl Explanation {
    pub fn of(error: &dyn Diagnostic) -> Self {
        Self {
            cause: error.to_string(),
            hint: error.help().map(|hint| hint.to_string()),
        }
    }

    /// The same error with both of its texts changed, as by redaction.
    #[must_use]
    pub fn map_text(self, change: impl Fn(&str) -> String) -> Self {
        Self {
            cause: change(&self.cause),
            hint: self.hint.as_deref().map(change),
        }
    }

    /// The cause, and then the hint on a `hint:` line.
    pub fn to_text(&self) -> String {
        match &self.hint {
            Some(hint) => format!("{}\nhint: {hint}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl From<Error> for Explanation {
    fn from(error: Error) -> Self {
        Self::of(error.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, thiserror::Error, Diagnostic)]
    enum TabError {
        #[error("there is no tab {id}")]
        #[diagnostic(help("open tab {id} first"))]
        Missing { id: u32 },
        #[error("the tab closed")]
        Closed,
    }

    #[test]
    fn the_hint_survives_being_passed_on() {
        let text = |error: TabError| Explanation::from(Error::from(error)).to_text();
        assert_eq!(
            text(TabError::Missing { id: 3 }),
            "there is no tab 3\nhint: open tab 3 first"
        );
        assert_eq!(text(TabError::Closed), "the tab closed");
    }
}
