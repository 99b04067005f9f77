//! The data that the page embeds. The script's types are generated from these.

use scout_model::control::Bounds;
use scout_model::evidence::Evidence;
use scout_model::finding::Severity;
use serde::Serialize;
use ts_rs::TS;

use crate::report::intent::IntentLine;

/// All that the page shows. A screen is named by its index in `screens`.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ShownRun<'a> {
    /// The ID of the screen where the walk began.
    pub entry: &'a str,
    /// The width and the height of each screen's picture, in CSS pixels.
    pub viewport: [u32; 2],
    pub steps: u32,
    pub caveats: Vec<String>,
    pub partial: bool,
    /// One for each ID and context. Those that only the baseline has come last.
    pub screens: Vec<ShownScreen<'a>>,
    /// The new come before the known, and the worst first.
    pub findings: Vec<ShownFinding<'a>>,
    /// Nothing if the run was not compared with a baseline.
    pub changes: Option<Vec<ShownChange<'a>>>,
    pub update_command: String,
    pub intent: &'a [IntentLine],
    /// How many controls were walked, and how many found.
    pub coverage: [usize; 2],
    pub gaps: Vec<Gap>,
}

#[derive(Serialize, TS)]
pub struct ShownScreen<'a> {
    pub id: &'a str,
    pub context: &'a str,
    pub title: &'a str,
    pub standing: Standing,
    pub way: Vec<String>,
    /// A JPEG in base64.
    pub picture: Option<String>,
    pub actions: Vec<ShownAction<'a>>,
}

/// How a screen stands to the baseline.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Same,
    New,
    Changed,
    Gone,
}

#[derive(Serialize, TS)]
pub struct ShownAction<'a> {
    pub label: String,
    /// The ID of the screen that it led to.
    pub to: &'a str,
    pub api: &'a [String],
    /// What sets it apart: `mutating`, `destructive`, `delayed`, `held`.
    pub tags: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ShownFinding<'a> {
    pub id: &'a str,
    pub oracle: &'a str,
    pub severity: Severity,
    pub known: bool,
    /// The ID of its cause.
    pub follows: Option<&'a str>,
    pub message: &'a str,
    /// Its line of code, or else its screen.
    pub place: String,
    /// Where it shows.
    pub screen: Option<usize>,
    /// Its places in words, which need not be on the map.
    pub at: Vec<String>,
    pub steps: Vec<String>,
    /// At most one for each screen.
    pub sightings: Vec<ShownSighting>,
    pub evidence: &'a Evidence,
    /// A JPEG of the moment, in base64.
    pub picture: Option<String>,
    pub repro_command: String,
    pub can_be_exported: bool,
}

/// A screen on which a finding or a change is to be seen.
#[derive(Debug, PartialEq, Serialize, TS)]
pub struct ShownSighting {
    pub screen: usize,
    /// `[x, y, width, height]` of each of its controls that the picture can show.
    pub boxes: Vec<Bounds>,
}

/// One change to the app, with all that follows from it.
#[derive(Serialize, TS)]
pub struct ShownChange<'a> {
    /// `added`, `removed`, `renamed` or `changed`.
    pub change: String,
    pub subject: String,
    pub before: String,
    pub after: String,
    pub sightings: Vec<ShownSighting>,
    /// The screens, controls and actions that came or went with it.
    pub consequences: Vec<Mention>,
    /// The IDs of the findings about any of that.
    pub findings: Vec<&'a str>,
}

/// What was not walked or not judged, for one reason.
#[derive(Serialize, TS)]
pub struct Gap {
    /// `3 destructive`
    pub title: String,
    pub meaning: &'static str,
    pub remedy: &'static str,
    /// Only the first, of many.
    pub items: Vec<Mention>,
    pub more: usize,
}

/// Something in words, with the screen that it is on.
#[derive(Serialize, TS)]
pub struct Mention {
    pub text: String,
    pub screen: Option<usize>,
}

#[cfg(test)]
mod tests {
    use scout_model::evidence::{Exchange, Markup, SourceLine};

    use super::*;

    const TYPES_FILE: &str = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/report-page/src/generated/types.ts"
    );

    fn declaration<T: TS>() -> String {
        let docs = T::docs().unwrap_or_default();
        format!("{docs}export {}\n", T::decl(&ts_rs::Config::new()))
    }

    #[test]
    fn the_types_of_the_script_are_those_of_the_data() {
        let parts = [
            "// Generated from host/src/report/formats/html/data.rs by `make reference`.\n".into(),
            declaration::<ShownRun>(),
            declaration::<ShownScreen>(),
            declaration::<ShownAction>(),
            declaration::<ShownFinding>(),
            declaration::<ShownSighting>(),
            declaration::<ShownChange>(),
            declaration::<Standing>(),
            declaration::<Gap>(),
            declaration::<Mention>(),
            declaration::<Evidence>(),
            declaration::<SourceLine>(),
            declaration::<Exchange>(),
            declaration::<Markup>(),
            declaration::<IntentLine>(),
            declaration::<Severity>(),
        ];
        let types = parts.join("\n");
        if std::env::var_os("WRITE_REFERENCE").is_some() {
            std::fs::write(TYPES_FILE, &types).unwrap();
        }
        let committed = std::fs::read_to_string(TYPES_FILE).unwrap();
        assert!(
            committed == types,
            "{TYPES_FILE} is stale; run `make reference`"
        );
    }
}
