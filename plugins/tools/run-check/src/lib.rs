//! `run_check`.

use scout_sdk::host::walker;
use scout_sdk::observation::Severity;
use scout_sdk::tool::{Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::finding_json;
use scout_tool_kit::paging::{MOST_BYTES, Paging};

/// Map the running app and judge every step. Answers within 45 s; if the status is "running", call again to rejoin.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
struct RunCheck {
    depth: Option<u32>,
    max_steps: Option<u32>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    /// Clients give up on a call at about 60 s, progress or not.
    wait_ms: Option<u32>,
}

impl Tool for RunCheck {
    const NAME: &str = "run_check";

    fn run(self) -> Result<Reply> {
        let wait_ms = scout_sdk::options::<Options>()?.wait_ms.unwrap_or(42_000);
        let state = walker::check(self.depth, self.max_steps, wait_ms)?;
        if !state.finished {
            let progress = json!({ "screens": state.screens, "steps": state.steps });
            return Ok(
                json!({ "status": "running", "progress": progress, "next": "Call run_check again to rejoin it." })
                    .into(),
            );
        }
        let count = |severity| {
            state
                .findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count()
        };
        let summary = json!({ "screens": state.screens, "edges": state.edges, "steps": state.steps,
            "errors": count(Severity::Error), "warnings": count(Severity::Warning) });
        let mut result = json!({ "status": "done", "summary": summary, "notes": state.notes });
        Paging::default().put(
            &mut result,
            "findings",
            state.findings.iter().map(finding_json),
            MOST_BYTES,
        );
        if result.get("omitted").is_some() {
            result["next"] = json!("get_failures pages through the rest.");
        }
        Ok(result.into())
    }
}

scout_sdk::export_tools!(RunCheck);
