//! Which of Scout's ways of seeing an app a map was made with.
//!
//! A better name for a control is still another name, and a page that meets a mouse may lay itself
//! out differently. Either would fail a stored baseline on an app that has not changed. So a walk
//! that is compared with a baseline sees the app as that baseline did, until `--update`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A stored map that names no edition is of the first.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    #[default]
    First,
    /// Names are closer to the browser's. IDs leave out generated classes, times and hashes, and
    /// tell twins apart. Sidebars are shared navigation. Pages meet a mouse and a language.
    /// Walks follow queries, hover, scroll and finish forms.
    Second,
}

impl Edition {
    pub const LATEST: Self = Self::Second;
}
