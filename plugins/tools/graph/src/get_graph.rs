//! `get_graph` gives an overview of the map, with one row for each screen.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use serde::Deserialize;

use crate::places::screens_of;
use crate::source::{Source, open_map};

/// List the app's screens, with counts of their actions and findings. Start here.
#[derive(Deserialize, JsonSchema)]
pub struct GetGraph {
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetGraph {
    const NAME: &str = "get_graph";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let map = open_map(self.source)?;
        let screens = map.outlines();
        let findings = map.findings();
        let mut finding_counts: BTreeMap<&str, usize> = BTreeMap::new();
        for screen in findings.iter().flat_map(screens_of) {
            *finding_counts.entry(screen).or_default() += 1;
        }
        let rows = screens.iter().map(|screen| {
            json!({
                "id": screen.id,
                "actionsOut": screen.exits,
                "actionsInPlace": screen.loops,
                "findings": finding_counts.get(screen.id.as_str()).unwrap_or(&0),
                "reachable": screen.reachable,
            })
        });
        let edges: u32 = screens
            .iter()
            .map(|screen| screen.exits + screen.loops)
            .sum();
        let mut result = json!({
            "source": Source::of(&map),
            "entry": map.entry(),
            "edges": edges,
        });
        self.paging.put(&mut result, "screens", rows, MOST_BYTES);
        Ok(result.into())
    }
}
