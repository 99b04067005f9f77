//! The error that every plugin function returns.

use std::fmt::Display;

/// `Result` with [`Error`] as its default error.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A message for whoever called the plugin. `?` makes one from anything that can be displayed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error that says what failed.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// Adds a line that says what to do next.
    ///
    /// ```
    /// let error = scout_sdk::Error::new("no such order").hint("list the orders first");
    /// assert_eq!(error.message(), "no such order\nhint: list the orders first");
    /// ```
    #[must_use]
    pub fn hint(self, next_step: impl Display) -> Self {
        Self(format!("{}\nhint: {next_step}", self.0))
    }

    /// The cause and any hint.
    pub fn message(&self) -> &str {
        &self.0
    }
}

// `Error` must not implement `Display` itself, or this would overlap with `From<T> for T`.
impl<T: Display> From<T> for Error {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

/// Returns early with an [`Error`]: `refuse!("no tab {id}")`, or with a hint
/// `refuse!("no tab {id}"; "open one first")`.
#[macro_export]
macro_rules! refuse {
    ($cause:literal $(, $argument:expr)* $(; $($hint:tt)+)?) => {
        return Err(
            $crate::Error::new(format!($cause $(, $argument)*))
                $(.hint(format!($($hint)+)))?
        )
    };
}
