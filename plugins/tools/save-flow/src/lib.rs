//! `save_flow` keeps what a session has done as a proposal.

use scout_sdk::host::{page, proposals};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json, refuse};
use scout_tool_kit::proposal::flow_json;

/// Keep all of the session's actions as a proposed flow. verify_proposal tests it; once a person
/// adopts it, each check runs it.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct SaveFlow {
    name: String,
    /// Text that must show at its end
    expect: Option<String>,
    #[allow(dead_code, reason = "Scout reads it before the tool runs")]
    session_id: Option<String>,
}

impl Tool for SaveFlow {
    const NAME: &str = "save_flow";
    const HINTS: Hints = Hints::IDEMPOTENT;

    fn run(self) -> Result<Reply> {
        let mut flow: Value = serde_json::from_str(&page::recorded_flow()?)?;
        let steps = flow["steps"]
            .as_array_mut()
            .ok_or("the flow has no steps")?;
        if let Some(text) = &self.expect {
            if text.trim().is_empty() {
                refuse!("`expect` is empty"; "give a text that shows that the flow worked");
            }
            let last = json!({ "expect": text });
            if steps.last() != Some(&last) {
                steps.push(last);
            }
        }
        let mut variables: Vec<String> = steps.iter().filter_map(variable_of).collect();
        variables.sort();
        variables.dedup();

        let proposal = proposals::add_flow(&self.name, &flow.to_string())?;
        let mut next = format!(
            "Call verify_proposal. A person can then run `scout flow adopt {}`.",
            proposal.id
        );
        if !variables.is_empty() {
            next += &format!(
                " No secret is stored, so a check needs these set: {}.",
                variables.join(", ")
            );
        }
        Ok(json!({ "proposal": flow_json(&proposal), "next": next }).into())
    }
}

fn variable_of(step: &Value) -> Option<String> {
    step["text"]["variable"].as_str().map(String::from)
}

scout_sdk::export_tools!(SaveFlow);
