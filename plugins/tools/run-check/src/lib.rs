//! `run_check` and `run_fuzz` start a whole run, or join the one that is running, and sum it up.

use scout_sdk::host::walker::{self, CheckState};
use scout_sdk::observation::Severity;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, Value, json};
use scout_tool_kit::finding::finding_json;
use scout_tool_kit::paging::{MOST_BYTES, Paging};

/// Clients give up on a call at about 60 s, whether or not it reports progress.
const DEFAULT_WAIT_MS: u32 = 42_000;

/// Map the running app and judge every step. Answers within 45 s; if the status is "running", call
/// again to rejoin.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
struct RunCheck {
    depth: Option<u32>,
    max_steps: Option<u32>,
    /// Only what edits can reach
    affected: Option<bool>,
    /// A git ref; default HEAD
    since: Option<String>,
}

/// As run_check, then hunts with odd values, failing requests and random walks. 60 s by default.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct RunFuzz {
    seconds: Option<u32>,
    seed: Option<u32>,
}

/// The plugin's options in the project's config.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    /// How long one call waits for the check to end.
    wait_ms: Option<u32>,
}

impl Tool for RunCheck {
    const NAME: &str = "run_check";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let last_commit = (self.affected == Some(true)).then_some("HEAD");
        let since = self.since.as_deref().or(last_commit);
        let state = match since {
            Some(since) => walker::check_affected(since, self.depth, self.max_steps, wait_ms()?)?,
            None => walker::check(self.depth, self.max_steps, wait_ms()?)?,
        };
        Ok(reply(Self::NAME, &state))
    }
}

impl Tool for RunFuzz {
    const NAME: &str = "run_fuzz";
    const HINTS: Hints = RunCheck::HINTS;

    fn run(self) -> Result<Reply> {
        let state = walker::fuzz(self.seconds, self.seed, wait_ms()?)?;
        Ok(reply(Self::NAME, &state))
    }
}

fn wait_ms() -> Result<u32> {
    let options: Options = scout_sdk::options()?;
    Ok(options.wait_ms.unwrap_or(DEFAULT_WAIT_MS))
}

fn reply(tool: &str, state: &CheckState) -> Reply {
    if state.finished {
        finished_json(state).into()
    } else {
        running_json(tool, state).into()
    }
}

fn running_json(tool: &str, state: &CheckState) -> Value {
    json!({
        "status": "running",
        "progress": { "screens": state.screens, "steps": state.steps },
        "next": format!("Call {tool} again to rejoin it."),
    })
}

fn finished_json(state: &CheckState) -> Value {
    let mut result = json!({
        "status": "done",
        "summary": {
            "screens": state.screens,
            "edges": state.edges,
            "steps": state.steps,
            "errors": count_findings(state, Severity::Error),
            "warnings": count_findings(state, Severity::Warning),
        },
        "notes": state.notes,
    });
    let findings = state.findings.iter().map(finding_json);
    Paging::default().put(&mut result, "findings", findings, MOST_BYTES);
    if result.get("omitted").is_some() {
        result["next"] = json!("get_failures pages through the rest.");
    }
    result
}

fn count_findings(state: &CheckState, severity: Severity) -> usize {
    let findings = state.findings.iter();
    findings
        .filter(|found| found.severity == severity && !found.is_known())
        .count()
}

scout_sdk::export_tools!(RunCheck, RunFuzz);
