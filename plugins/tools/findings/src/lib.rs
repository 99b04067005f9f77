//! `verify_fix` and `export_test`: from a finding to a proven fix, and to a test that keeps it so.

use schemars::JsonSchema;
use scout_sdk::host::{graph, walker};
use scout_sdk::tool::{Hints, Reply, Tool};
use scout_sdk::{Result, json};
use scout_tool_kit::finding::findings_json;
use serde::Deserialize;

/// Take one finding's steps again, signed in, and say whether it is fixed. Steps that can no longer
/// be taken are an error.
#[derive(Deserialize, JsonSchema)]
struct VerifyFix {
    /// A finding's id
    id: String,
}

impl Tool for VerifyFix {
    const NAME: &str = "verify_fix";
    const HINTS: Hints = Hints::DESTRUCTIVE.union(Hints::OPEN_WORLD);

    fn run(self) -> Result<Reply> {
        let repetition = walker::repeat(&self.id)?;
        let findings = findings_json(&repetition.findings);
        Ok(json!({ "fixed": repetition.fixed, "findings": findings }).into())
    }
}

/// Get the text of a Playwright test that fails while a finding's defect is there, or takes a flow.
#[derive(Deserialize, JsonSchema)]
struct ExportTest {
    /// A finding's id, or an adopted flow's name
    id: String,
}

impl Tool for ExportTest {
    const NAME: &str = "export_test";
    const HINTS: Hints = Hints::READ_ONLY.union(Hints::IDEMPOTENT);

    fn run(self) -> Result<Reply> {
        Ok(graph::export_test(&self.id)?.into())
    }
}

scout_sdk::export_tools!(VerifyFix, ExportTest);
