//! The names of screens, controls and findings.
//!
//! `scout_policy::identity` makes the first two. They are opaque everywhere else: they are compared, sorted
//! and shown, and never taken apart. What an ID was made from travels beside it.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! opaque_name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(name: String) -> Self {
                Self(name)
            }
        }

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.to_owned())
            }
        }

        impl From<$name> for String {
            fn from(name: $name) -> Self {
                name.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

opaque_name! {
    /// Names a screen, whatever data it shows: `/orders/:id`, or `/cart [Confirm]` for a dialog.
    ScreenId
}

opaque_name! {
    /// Names a control in every run: its `data-testid`, or else `SCREEN.ROLE:NAME@LANDMARKS`.
    /// The same control in each row of a list has the same ID.
    ControlId
}

opaque_name! {
    /// Equal for controls that do the same thing, so that walking one stands for walking all.
    Family
}

opaque_name! {
    /// Names a finding in every run: eight hexadecimal digits.
    FindingId
}

impl FindingId {
    pub fn of(parts: &[&str]) -> Self {
        crate::text::digest(parts.join("\n"))[..8].into()
    }
}
