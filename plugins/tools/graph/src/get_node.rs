//! `get_node` gives everything that the map knows about one screen.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use scout_sdk::host::graph::{AppMap, Edge, Screen};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json};
use scout_tool_kit::edge::screens_named;
use scout_tool_kit::finding::finding_json;
use scout_tool_kit::paging::{MOST_BYTES, Paging};
use serde::Deserialize;

use crate::places::screens_of;
use crate::source::{Source, open_map};

/// The four lists of a result divide its bytes between them in eighths.
const EIGHTH: usize = MOST_BYTES / 8;

/// Describe one screen: the way to it, its controls, where its actions lead, and its findings.
#[derive(Deserialize, JsonSchema)]
pub struct GetNode {
    /// A screen ID from get_graph
    id: String,
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetNode {
    const NAME: &str = "get_node";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let map = open_map(self.source)?;
        let id = self.id.as_str();
        let screens = screens_named(&map, id)?;
        let mut actions = Vec::new();
        let mut ways_in = Vec::new();
        for edge in map.edges(Some(id)) {
            if edge.from == id {
                actions.push(with_context(action_row(&edge), &edge, &screens));
            } else {
                ways_in.push(with_context(way_in_row(&edge), &edge, &screens));
            }
        }

        let way: Vec<String> = screens[0].way.iter().map(ToString::to_string).collect();
        let mut result = json!({ "id": id, "howToGetHere": way });
        for (key, rows, budget) in [
            ("actions", actions, 3 * EIGHTH),
            ("waysIn", ways_in, EIGHTH),
            ("findings", finding_rows(&map, id), 2 * EIGHTH),
            ("controls", control_rows(&map, id, &screens), 2 * EIGHTH),
        ] {
            self.paging.put(&mut result, key, rows.into_iter(), budget);
        }
        Ok(result.into())
    }
}

fn action_row(edge: &Edge) -> Value {
    json!({
        "to": edge.to,
        "action": edge.action.to_string(),
        "element": edge.action.target,
        "api": edge.api,
        "delayed": edge.delayed,
        "safety": edge.safety,
    })
}

fn way_in_row(edge: &Edge) -> Value {
    json!({ "from": edge.from, "action": edge.action.to_string() })
}

/// Names the edge's context in its row, if more than one context reaches the screen.
fn with_context(mut row: Value, edge: &Edge, screens: &[Screen]) -> Value {
    if screens.len() > 1 {
        row["context"] = json!(edge.context);
    }
    row
}

fn finding_rows(map: &AppMap, id: &str) -> Vec<Value> {
    map.findings()
        .iter()
        .filter(|finding| screens_of(finding).contains(id))
        .map(finding_json)
        .collect()
}

/// One row for each control that any context meets on the screen.
fn control_rows(map: &AppMap, id: &str, screens: &[Screen]) -> Vec<Value> {
    let mut seen = BTreeSet::new();
    let mut rows = Vec::new();
    for screen in screens {
        for control in map.controls(id, &screen.context) {
            if seen.insert(control.id.clone()) {
                rows.push(json!({ "id": control.id, "role": control.role, "name": control.name }));
            }
        }
    }
    rows
}
