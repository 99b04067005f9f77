//! `propose_edge` stores a guess without testing it.

use schemars::JsonSchema;
use scout_sdk::host::proposals::{self, Claim, EdgeClaim};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::proposal::proposal_json;
use serde::Deserialize;

/// Record a guess that a control leads somewhere. It changes no graph or finding; verify_proposal
/// tests it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProposeEdge {
    /// A screen ID
    from: String,
    /// Element ID, data-testid or exact name
    element: String,
    /// The screen it should lead to
    expect_to: Option<String>,
    /// For a field
    text: Option<String>,
    note: Option<String>,
}

impl Tool for ProposeEdge {
    const NAME: &str = "propose_edge";
    const HINTS: Hints = Hints::IDEMPOTENT;

    fn run(self) -> Result<Reply> {
        if self.from.trim().is_empty() || self.element.trim().is_empty() {
            refuse!("`from` and `element` must not be empty"; "get_node lists a screen's controls");
        }
        let claim = EdgeClaim {
            from: self.from,
            element: self.element,
            expect_to: self.expect_to,
        };
        let note = self.note.as_deref();
        let proposal = match &self.text {
            Some(text) => proposals::add_with_text(&claim, text, note)?,
            None => proposals::add(&Claim::Edge(claim), note)?,
        };
        let mut proposal = proposal_json(&proposal);
        if let Some(text) = self.text {
            proposal["text"] = json!(text);
        }
        Ok(json!({ "proposal": proposal }).into())
    }
}
