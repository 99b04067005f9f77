//! `run_edge` takes a check's actions on one control, without the rest of the check.

use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::edge::{arrive, walk_control};
use scout_tool_kit::finding::findings_json;
use scout_tool_kit::proposal::transitions_json;

/// Walk one control in a real browser: sign in, replay the way to its screen, act and judge. Use it
/// to prove a fix.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct RunEdge {
    /// A screen ID
    from: String,
    /// Element ID, data-testid or exact name
    element: String,
    /// For a field
    text: Option<String>,
    context: Option<String>,
}

impl Tool for RunEdge {
    const NAME: &str = "run_edge";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let arrival = arrive(&self.from, &self.element, self.context.as_deref())?;
        let control = arrival.control?;
        let report = walk_control(&arrival.walk, &control, self.text.as_deref())?;
        let skipped = match &report.skipped {
            Some(reason) => json!([{ "element": control.id, "reason": reason }]),
            None => json!([]),
        };
        let mut result = json!({
            "at": self.from,
            "observed": transitions_json(&report.observed),
            "findings": findings_json(&report.findings),
            "skipped": skipped,
        });
        if let Some(advice) = report.advice() {
            result["held"] = json!(report.held);
            result["next"] = json!(advice);
        }
        report.script_failures.add_to(&mut result);
        Ok(result.into())
    }
}

scout_sdk::export_tools!(RunEdge);
