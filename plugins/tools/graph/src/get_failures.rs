//! `get_failures` pages through the findings of a stored check.

use schemars::JsonSchema;
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, observation};
use scout_tool_kit::finding::finding_json;
use scout_tool_kit::paging::Paging;
use serde::Deserialize;

use crate::source::{Source, open_map};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
    Info,
}

impl From<Severity> for observation::Severity {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Info => Self::Info,
        }
    }
}

/// List the last check's findings, worst first, with steps that reproduce each.
#[derive(Deserialize, JsonSchema)]
pub struct GetFailures {
    /// Only this severity
    severity: Option<Severity>,
    source: Option<Source>,
    #[serde(flatten)]
    paging: Paging,
}

impl Tool for GetFailures {
    const NAME: &str = "get_failures";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        let mut findings = open_map(self.source)?.findings();
        if let Some(wanted) = self.severity {
            findings.retain(|finding| finding.severity == wanted.into());
        }
        let rows = findings.iter().map(finding_json);
        Ok(self.paging.list("findings", rows).into())
    }
}
