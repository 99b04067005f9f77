//! `plan_path` finds the fewest actions that lead from one screen to another.

use schemars::JsonSchema;
use scout_sdk::host::graph::Edge;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::edge::screens_named;
use serde::Deserialize;

use crate::source::{Source, open_map};

/// Give the shortest observed way between two screens.
#[derive(Deserialize, JsonSchema)]
pub struct PlanPath {
    to: String,
    /// Default: the entry
    from: Option<String>,
    source: Option<Source>,
}

impl Tool for PlanPath {
    const NAME: &str = "plan_path";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let map = open_map(self.source)?;
        let from = self.from.unwrap_or_else(|| map.entry());
        let to = self.to;
        let Some(way) = map.shortest(&from, &to) else {
            // A screen that the map lacks gets an error of its own, which names similar screens.
            screens_named(&map, &from)?;
            screens_named(&map, &to)?;
            refuse!(
                "no observed way leads from {from} to {to}";
                "get_node shows how {to} was reached, and get_uncovered what was not walked"
            );
        };
        let steps: Vec<Value> = way.iter().map(step_json).collect();
        Ok(json!({ "from": from, "to": to, "steps": steps }).into())
    }
}

fn step_json(edge: &Edge) -> Value {
    json!({ "from": edge.from, "action": edge.action.to_string(), "to": edge.to })
}
