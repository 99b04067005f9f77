//! What Scout made of a request that may change the app's data.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::is_default;

/// What a write does, as far as the evidence goes. The gravest comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WriteEffect {
    /// It only reads, though it travels as a POST or on a socket.
    Reads,
    /// Nobody asked for a change: the page fetches, reports or keeps its session alive.
    Incidental,
    Adds,
    /// It touches only what this walk has added.
    TouchesOwn,
    /// It sends an edit form exactly as that loaded.
    Resaves,
    /// It changes something that was there before.
    Changes,
    /// Nothing shows what it does.
    Unknown,
    /// It destroys, pays, sends or signs out.
    Harms,
}

/// How results and the config's `allowWrites` call a write. It is the same in every run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WriteName {
    /// `PATCH /api/members/:id`, or `WS /socket` for a message on a WebSocket.
    pub request: String,
    /// What tells it from others at that address: a GraphQL field, an RPC method or an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub operation: Option<String>,
}

/// A write that a page made while Scout chose the actions.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Write {
    #[serde(flatten)]
    pub name: WriteName,
    pub effect: WriteEffect,
    pub held: bool,
}

impl Write {
    /// Whether the app's data may be different for it.
    pub fn leaves_data(&self) -> bool {
        !self.held && (self.effect == WriteEffect::Adds || self.effect.may_alter())
    }
}

impl WriteEffect {
    /// Whether data that was there before may be different or gone afterwards.
    pub fn may_alter(self) -> bool {
        self >= Self::Changes
    }

    /// What a write of this kind does, as the end of a sentence about it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Reads => "only reads",
            Self::Incidental => "is sent by the page itself",
            Self::Adds => "adds something",
            Self::TouchesOwn => "touches what this run added",
            Self::Resaves => "saves a form as it loaded",
            Self::Changes => "changes what was there",
            Self::Unknown => "shows no sign of only adding",
            Self::Harms => "may destroy, pay, send or sign out",
        }
    }
}

impl fmt::Display for WriteName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.request)?;
        if let Some(operation) = &self.operation {
            write!(out, " {operation}")?;
        }
        Ok(())
    }
}
