//! `get_uncovered` shows the gaps in a stored check.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use scout_sdk::host::graph::Uncovered;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json};
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use serde::Deserialize;

use crate::source::{Source, open_map};

/// List the controls that the check did not walk, by reason.
#[derive(Deserialize, JsonSchema)]
pub struct GetUncovered {
    source: Option<Source>,
    /// List repeated controls too
    #[serde(default)]
    repeats: bool,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetUncovered {
    const NAME: &str = "get_uncovered";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let mut uncovered = open_map(self.source)?.uncovered();
        // Repeated controls are many and matter least, so they go last, where they cannot crowd
        // the other reasons off the first page.
        uncovered.sort_by_key(|control| control.reason == "repeat");
        let unique = uncovered.partition_point(|control| control.reason != "repeat");
        let repeats = uncovered.len() - unique;
        if !self.repeats {
            uncovered.truncate(unique);
        }
        let portion = self
            .paging
            .take(uncovered.into_iter(), MOST_BYTES, row_size);

        let mut reasons: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for control in portion.items {
            let row = json!({ "screen": control.screen, "element": control.element });
            reasons.entry(control.reason).or_default().push(row);
        }
        let mut result = json!({ "reasons": reasons, "repeats": repeats });
        if let Some(omitted) = portion.omitted {
            result["omitted"] = json!({ "reasons": omitted });
        }
        Ok(result.into())
    }
}

fn row_size(control: &Uncovered) -> usize {
    const EMPTY_ROW: &str = r#"{"screen":"","element":""}"#;
    EMPTY_ROW.len() + control.screen.len() + control.element.len()
}
