//! The browser's names for things.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Scout's attachment to one target: a tab, a frame in a process of its own, or a worker.
/// A message that names none belongs to the browser's own session, which is the default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Session(Option<Arc<str>>);

impl Session {
    pub const BROWSER: Self = Self(None);

    pub fn is_browser(&self) -> bool {
        self.0.is_none()
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Self {
        Self(Some(name.into()))
    }
}

/// A DOM node, which need not be in a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeId(i64);
