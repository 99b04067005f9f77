//! `propose_rule` stores an agent's draft of a rule, and tries it on what the last run recorded.

mod trial;

use scout_sdk::host::proposals::{self, Claim, RuleClaim, Status};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json, refuse};
use scout_tool_kit::proposal::proposal_json;

use crate::trial::DraftSource;

/// Draft a rule and try it at once on the last check's states: holds, violated (with steps),
/// never-triggered, invalid or no-run. It is stored, never activated.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ProposeRule {
    /// A JavaScript identifier
    name: String,
    /// A module, or an expression such as
    /// always(when(() => state.context.is('guest')).then(() => !state.node.is('/admin*'))).
    /// Also: eventually(fn).within(5, 'seconds'), state.url, state.read(key),
    /// state.element(id).exists/visible/disabled/name
    code: String,
    /// The intent that it checks
    intent_line: Option<String>,
    note: Option<String>,
}

impl Tool for ProposeRule {
    const NAME: &str = "propose_rule";
    const HINTS: Hints = Hints::IDEMPOTENT;

    fn run(self) -> Result<Reply> {
        if !is_identifier(&self.name) {
            refuse!(
                "\"{}\" cannot name a rule", self.name;
                "use a JavaScript identifier, such as totalIsNeverNegative"
            );
        }
        let draft = DraftSource::new(&self.name, &self.code);
        let claim = Claim::Rule(RuleClaim {
            name: self.name,
            code: self.code,
            intent_line: self.intent_line,
        });
        let stored = proposals::add(&claim, self.note.as_deref())?;
        let evidence = draft.try_on_last_run()?;
        let proposal = proposals::conclude(&stored.id, Status::Proposed, &evidence)?;
        Ok(json!({ "proposal": proposal_json(&proposal) }).into())
    }
}

fn is_identifier(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(is_allowed)
}

scout_sdk::export_tools!(ProposeRule);
