//! Puts the page together from its frame, style, script and data.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use miette::IntoDiagnostic;
use scout_model::error::Result;
use sha2::{Digest, Sha256};

use super::gather::gather;
use crate::project::Project;
use crate::report::contents::Report;

const SCRIPT: &str = include_str!("../../../../report-page/dist/report.js");
const STYLE: &str = include_str!("../../../../report-page/src/style.css");

pub fn render(report: &Report, project: &Project) -> Result<String> {
    let data = serde_json::to_string(&gather(report, project)).into_diagnostic()?;
    Ok(format!(
        include_str!("../../../../report-page/src/frame.html"),
        // The page's content security policy lets no other script run.
        script_hash = BASE64.encode(Sha256::digest(SCRIPT)),
        style = STYLE,
        // In a script element only `<` can begin markup, and JSON has it only inside strings.
        data = data.replace('<', "\\u003c"),
        script = SCRIPT,
    ))
}
