//! `get_intent` shows what the project says its app should do, and which of that a rule checks.

use scout_intent::Standing;
use scout_sdk::host::{files, rules};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::paging::Paging;

/// List the bullets of the project's *.intent.md files, each linked, failing, pending (no rule),
/// stale (no such rule) or unchecked.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct GetIntent {
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetIntent {
    const NAME: &str = "get_intent";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let rules = rules::standings()?;
        let mut rows = Vec::new();
        for file in files::find(scout_intent::GLOB)? {
            for line in scout_intent::parse(&files::read(&file)?) {
                let state = line.state(|name| standing_of(&rules, name));
                rows.push(json!({
                    "file": file,
                    "line": line.line,
                    "text": line.text,
                    "rule": line.rule,
                    "state": state,
                }));
            }
        }
        Ok(self.paging.list("lines", rows.into_iter()).into())
    }
}

fn standing_of(rules: &[rules::Standing], name: &str) -> Option<Standing> {
    let rule = rules.iter().find(|rule| rule.name == name)?;
    Some(Standing {
        triggered: rule.triggered,
        broken: rule.broken,
    })
}

scout_sdk::export_tools!(GetIntent);
