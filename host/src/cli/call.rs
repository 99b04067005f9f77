//! `scout call`.

use std::sync::Arc;

use miette::IntoDiagnostic;
use scout_model::error::{Explanation, Result};
use scout_model::text::printable;
use scout_platform::stop_on_signal;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::output::{Exit, print_bytes, print_line};
use crate::project::ProjectSource;
use crate::server::{Reply, Toolbox};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("the input is not JSON: {0}")]
#[diagnostic(help("quote it for the shell, as in '{{\"id\": \"/\"}}'"))]
struct InputIsNotJson(serde_json::Error);

pub async fn run(source: ProjectSource, tool: &str, input: &str) -> Result<Exit> {
    let input: Value = serde_json::from_str(input).map_err(InputIsNotJson)?;
    // A broken config means that the command could not run, and not that the tool failed.
    source.open()?;
    let toolbox = Toolbox::new(source);
    let reply = call_to_end(&toolbox, tool, &input, &stop_on_signal().into_diagnostic()?).await;
    toolbox.close().await;
    match reply {
        Ok(Reply::Json(value)) => print_line(value)?,
        Ok(Reply::Text(text)) => print_line(printable(&text))?,
        Ok(Reply::Png { bytes, .. }) => print_bytes(&bytes)?,
        Err(refusal) => {
            print_line(printable(&Explanation::from(refusal).to_text()))?;
            return Ok(Exit::Failed);
        }
    }
    Ok(Exit::Clean)
}

/// Calls again for as long as a check or a long call is running, since no later command could
/// rejoin what this process started.
async fn call_to_end(
    toolbox: &Arc<Toolbox>,
    tool: &str,
    input: &Value,
    stop: &CancellationToken,
) -> Result<Reply> {
    loop {
        let ignore_progress = Box::new(|_, _| {});
        let reply = toolbox
            .call(tool, input.clone(), stop.clone(), ignore_progress)
            .await?;
        if !toolbox.has_unfetched() {
            return Ok(reply);
        }
    }
}
