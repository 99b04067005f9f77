//! The data that the page embeds. The script's types are generated from these.

use scout_model::control::Bounds;
use scout_model::finding::Severity;
use serde::Serialize;
use ts_rs::TS;

use crate::report::intent::IntentLine;

/// All that the page shows.
#[derive(Serialize, TS)]
pub struct ShownRun<'a> {
    /// The ID of the screen where the walk began.
    pub entry: &'a str,
    /// The width and the height of each picture, in CSS pixels.
    pub viewport: [u32; 2],
    pub steps: u32,
    pub caveats: Vec<String>,
    pub partial: bool,
    /// One for each ID and context.
    pub screens: Vec<ShownScreen<'a>>,
    /// The worst comes first.
    pub findings: Vec<ShownFinding<'a>>,
    /// Nothing if the run was not compared with a baseline.
    pub changes: Option<Vec<ShownChange<'a>>>,
    pub intent: &'a [IntentLine],
    pub uncovered: Vec<UncoveredGroup>,
}

#[derive(Serialize, TS)]
pub struct ShownScreen<'a> {
    pub id: &'a str,
    pub context: &'a str,
    pub title: &'a str,
    pub way: Vec<String>,
    /// A JPEG in base64.
    pub picture: Option<String>,
    pub actions: Vec<ShownAction<'a>>,
    /// The IDs of the screens that its shared links led to, when they were walked elsewhere.
    pub links: Vec<&'a str>,
}

#[derive(Serialize, TS)]
pub struct ShownAction<'a> {
    pub label: String,
    /// The ID of the screen that it led to.
    pub to: &'a str,
    pub api: &'a [String],
    /// What sets it apart: `mutating`, `destructive`, `delayed`.
    pub tags: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct ShownFinding<'a> {
    pub oracle: &'a str,
    pub severity: Severity,
    pub message: &'a str,
    /// Its places in words, which need not be on the map.
    pub at: Vec<String>,
    pub steps: Vec<String>,
    /// At most one for each screen.
    pub sightings: Vec<ShownSighting>,
}

/// A screen on which a finding is to be seen.
#[derive(Debug, PartialEq, Serialize, TS)]
pub struct ShownSighting {
    /// Its index in the run's screens.
    pub screen: usize,
    /// `[x, y, width, height]` of each of the finding's controls that the picture can show.
    pub boxes: Vec<Bounds>,
}

#[derive(Serialize, TS)]
pub struct ShownChange<'a> {
    pub change: String,
    pub kind: String,
    pub what: &'a str,
}

/// The controls that were not walked for one reason.
#[derive(Serialize, TS)]
pub struct UncoveredGroup {
    pub reason: String,
    /// Completes "controls that".
    pub meaning: &'static str,
    pub controls: Vec<String>,
}

#[cfg(test)]
mod tests {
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
            declaration::<UncoveredGroup>(),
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
