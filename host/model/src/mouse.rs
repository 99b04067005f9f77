//! What the mouse can do besides a plain click.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::is_default;

/// The default is the left button alone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Buttons {
    #[serde(skip_serializing_if = "is_default")]
    pub button: Button,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Button {
    #[default]
    Left,
    Middle,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Modifier {
    Alt,
    Control,
    Meta,
    Shift,
}

/// How far to scroll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Motion {
    Top,
    Bottom,
    /// Down by most of the visible height.
    OneScreen,
    /// Just so far that the control shows.
    IntoView,
    /// CSS pixels down, or up if it is negative.
    #[serde(untagged)]
    By(i32),
}

/// Where scrolling has ended, in CSS pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct ScrollPosition {
    pub top: i32,
    /// The greatest that `top` can be.
    pub end: i32,
}

/// `Shift+right`
impl fmt::Display for Buttons {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for modifier in &self.modifiers {
            write!(out, "{modifier}+")?;
        }
        self.button.fmt(out)
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => out.write_str("to the top"),
            Self::Bottom => out.write_str("to the bottom"),
            Self::OneScreen => out.write_str("down by a screen"),
            Self::IntoView => out.write_str("into view"),
            Self::By(pixels) => write!(out, "by {pixels} px"),
        }
    }
}
