//! A page as it reads: its text among its controls, in the order of the document.
//!
//! `wit/page.wit` documents the pieces that plugins see.

use serde::Deserialize;
use ts_rs::TS;

/// The page script gives the numbers of elements, and the host makes them those of controls.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Piece {
    Passage {
        text: String,
        style: TextStyle,
        /// The control that it is in.
        #[ts(optional)]
        within: Option<u32>,
    },
    Control {
        number: u32,
    },
    Open {
        group: Group,
    },
    /// Ends the group that was opened last.
    Close,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum TextStyle {
    Plain,
    Heading,
    /// In an alert, a status line or another live region.
    Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Table,
    Row,
    Cell,
    /// A list item or a card.
    Item,
}
