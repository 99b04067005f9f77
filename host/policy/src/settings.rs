//! The part of a project's config that steers policy. `docs/config.md` describes each key.

use std::collections::BTreeMap;

use globset::Glob;
use scout_model::edition::Edition;
use scout_model::id::ScreenId;
use scout_model::write::{WriteEffect, WriteName};
use serde::{Deserialize, Serialize};

/// The default is what an empty config gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Policy {
    pub writes: Writes,
    /// Writes that leave at every level, by their names.
    pub allow_writes: Vec<String>,
    pub network: NetworkMode,
    /// Whether nothing may leave for other origins.
    pub sealed: bool,
    /// URLs that are never requested.
    pub block: Vec<Glob>,
    /// Names and IDs that count as destructive, besides those that Scout knows.
    pub destructive: Vec<String>,
    /// Names and IDs that never count as destructive.
    pub safe: Vec<String>,
    /// What a field gets that asks for nothing in particular.
    pub fill_text: String,
    /// What to enter into the fields with these labels or names.
    pub values: BTreeMap<String, String>,
    pub probes: bool,
    /// Whether Scout keeps off "Delete" even on a record that it has added.
    pub keeps_own_records: bool,
    pub edition: Edition,
    /// Screens that are neither walked nor compared. `*` stands for any text.
    pub ignored_screens: Vec<String>,
}

/// Which writes may leave the browser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Writes {
    None,
    /// Those that add, or that leave what was there as it was.
    Safe,
    /// Changes to what was there, too.
    Change,
    All,
}

/// Where the answers to API calls come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NetworkMode {
    Live,
    Record,
    Replay,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            writes: Writes::Safe,
            allow_writes: Vec::new(),
            network: NetworkMode::Live,
            sealed: false,
            block: Vec::new(),
            destructive: Vec::new(),
            safe: Vec::new(),
            fill_text: "scout".into(),
            values: BTreeMap::new(),
            probes: true,
            keeps_own_records: false,
            edition: Edition::LATEST,
            ignored_screens: Vec::new(),
        }
    }
}

impl Writes {
    pub fn lets_out(self, effect: WriteEffect) -> bool {
        let gravest = match self {
            Self::None => WriteEffect::Reads,
            Self::Safe => WriteEffect::Resaves,
            Self::Change => WriteEffect::Changes,
            Self::All => WriteEffect::Harms,
        };
        effect <= gravest
    }
}

impl Policy {
    /// Whether `allow_writes` has a write, by its whole name or by its request alone.
    pub fn allows(&self, write: &WriteName) -> bool {
        let whole = write.to_string();
        let mut entries = self.allow_writes.iter();
        entries.any(|entry| *entry == whole || *entry == write.request)
    }

    /// A pattern for a page covers its dialogs and its queries too.
    pub fn ignores(&self, screen: &ScreenId) -> bool {
        let fits = |pattern: &String| {
            fits_pattern(pattern, screen.as_str())
                || fits_pattern(&format!("{pattern} [*"), screen.as_str())
                || fits_pattern(&format!("{pattern}?*"), screen.as_str())
        };
        self.ignored_screens.iter().any(fits)
    }

    /// Whether a text has the word that Scout types, and so may come from a record of Scout's.
    pub fn is_own_text(&self, text: &str) -> bool {
        !self.fill_text.is_empty() && text.contains(&self.fill_text)
    }

    /// Whether a walk goes as deep as it can, and not only as far as a first baseline went.
    pub fn goes_deep(&self) -> bool {
        self.edition > Edition::First
    }

    /// Whether a write may leave that alters what was there.
    pub fn lets_data_change(&self) -> bool {
        self.writes.lets_out(WriteEffect::Changes) || !self.allow_writes.is_empty()
    }

    /// Whether Scout uses controls that look destructive: it may, or no write reaches the app.
    pub fn walks_destructive(&self) -> bool {
        self.writes == Writes::All || self.network == NetworkMode::Replay
    }
}

/// A glob would take the brackets of a dialog's name for a set of letters.
fn fits_pattern(pattern: &str, text: &str) -> bool {
    let Some((start, later)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, end) = later.rsplit_once('*').unwrap_or(("", later));
    let rest = text
        .strip_prefix(start)
        .and_then(|rest| rest.strip_suffix(end));
    let after = |rest: &str, part| rest.split_once(part).map(|(_, after)| after.to_owned());
    let all_found = |rest: &str| {
        middle
            .split('*')
            .try_fold(rest.to_owned(), |rest, part| after(&rest, part))
    };
    rest.and_then(all_found).is_some()
}
