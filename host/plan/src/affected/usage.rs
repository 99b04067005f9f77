//! Which of the project's files each step used, in the form in which that is stored.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use scout_model::id::ScreenId;
use scout_model::is_default;
use serde::{Deserialize, Serialize};

use crate::journal::EntryKey;

const MOST_LISTED: usize = 5;

/// Paths are from the project's folder. The default is that nothing is known.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// The digest that each file had.
    pub files: BTreeMap<String, String>,
    /// For those that act on a page by being loaded, the digest of that part, as the last plain
    /// check met it.
    #[serde(default, rename = "sideEffects")]
    pub side_effects: BTreeMap<String, String>,
    pub steps: Vec<StepUsage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepUsage {
    pub at: EntryKey,
    pub to: ScreenId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_document: bool,
    /// The first lines of the functions that ran, by their file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub functions: BTreeMap<String, BTreeSet<u32>>,
    /// The scripts whose top level ran.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loaded: BTreeSet<String>,
    /// The style sheets of the page that it led to; and that page, on a site of plain files.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: BTreeSet<String>,
}

/// Of the functions in the app's own scripts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct ScriptCoverage {
    pub ran: usize,
    pub functions: usize,
}

/// What a check made of its changed files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Affected {
    pub files: Vec<String>,
    /// Those that were walked in full.
    pub screens: Vec<ScreenId>,
    /// Why all of the app was walked, if it was.
    pub everything: Option<String>,
}

impl fmt::Display for Affected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(why) = &self.everything {
            return write!(out, "Walked everything, because {why}");
        }
        if self.files.is_empty() {
            return write!(
                out,
                "No file of the app has changed, so no screen was walked for one"
            );
        }
        write!(out, "Walked only what {} can reach", listed(&self.files))?;
        if !self.screens.is_empty() {
            write!(out, ": {}", listed(&self.screens))?;
        }
        Ok(())
    }
}

fn listed(all: &[impl ToString]) -> String {
    let first: Vec<String> = all
        .iter()
        .take(MOST_LISTED)
        .map(ToString::to_string)
        .collect();
    match all.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

impl Usage {
    /// Takes in a later walk of some of the steps.
    pub fn update(&mut self, later: Self) {
        let retaken: HashSet<&EntryKey> = later.steps.iter().map(|step| &step.at).collect();
        self.steps.retain(|step| !retaken.contains(&step.at));
        self.steps.extend(later.steps);
        self.steps.sort_by(|one, other| one.at.cmp(&other.at));
        self.files.extend(later.files);
    }
}

impl StepUsage {
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.functions.keys().chain(&self.loaded).chain(&self.shown)
    }
}
