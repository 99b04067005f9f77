//! `run_edge`.

use scout_sdk::tool::{Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::edge::{arrive, walk_control};
use scout_tool_kit::findings_json;
use scout_tool_kit::proposal::transitions_json;

/// Walk one control in a real browser: sign in, replay the way to its screen, act and judge. Use it to prove a fix.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct RunEdge {
    /// A screen ID
    from: String,
    /// Element ID, data-testid or exact name
    element: String,
    context: Option<String>,
}

impl Tool for RunEdge {
    const NAME: &str = "run_edge";

    fn run(self) -> Result<Reply> {
        let arrival = arrive(&self.from, &self.element, self.context.as_deref())?;
        let control = arrival
            .control
            .as_ref()
            .ok_or_else(|| arrival.no_such_control(&self.element))?;
        let walked = walk_control(&arrival.walk, control)?;
        let skipped: Vec<_> = walked
            .skipped
            .iter()
            .map(|reason| json!({ "element": control.id, "reason": reason }))
            .collect();
        let (observed, findings) = (
            transitions_json(&walked.observed),
            findings_json(&walked.findings),
        );
        Ok(json!({ "at": self.from, "observed": observed, "findings": findings, "skipped": skipped }).into())
    }
}

scout_sdk::export_tools!(RunEdge);
