//! `scout diff`.

use std::path::Path;
use std::sync::Arc;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_model::text::one_line;
use scout_plan::run::Run;
use serde_json::json;

use super::output::{Exit, Format, print_line};
use crate::project::{Project, RUN_FOLDER};
use crate::store::runs::{self, BASELINE_FILE, RUN_FILE};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("there is no graph at \"{0}\"")]
#[diagnostic(help("give `baseline`, `run`, a graph.json or run.json, or a folder that holds one"))]
struct NoGraph(String);

pub fn run(project: &Project, old: &str, new: &str, format: Format) -> Result<Exit> {
    let new = load(project, new)?;
    let old = load(project, old)?;
    let changes = new.changes_since(&old);
    match format {
        Format::Json => print_line(json!({ "changes": changes }))?,
        Format::Text if changes.is_empty() => print_line("No change")?,
        Format::Text => {
            for one in &changes {
                print_line(format!(
                    "{:<7} {:<7} {}",
                    one.change,
                    one.kind,
                    one_line(&one.what)
                ))?;
            }
        }
    }
    Ok(if changes.is_empty() {
        Exit::Clean
    } else {
        Exit::Failed
    })
}

fn load(project: &Project, name: &str) -> Result<Arc<Run>> {
    let run = match name {
        "baseline" => runs::baseline(project)?,
        "run" => runs::last_run(project)?,
        path => read(Path::new(path))?,
    };
    Ok(run.ok_or_else(|| NoGraph(name.into()))?)
}

/// The run in a file or a folder, which may lie outside the project.
fn read(path: &Path) -> Result<Option<Arc<Run>>> {
    let candidates = [
        path.to_owned(),
        path.join(RUN_FILE),
        path.join(BASELINE_FILE),
        path.join(RUN_FOLDER).join(RUN_FILE),
    ];
    let Some(file) = candidates.iter().find(|file| file.is_file()) else {
        return Ok(None);
    };
    let bytes = std::fs::read(file).into_diagnostic()?;
    Ok(Some(Arc::new(runs::parse_run(
        &bytes,
        &file.to_string_lossy(),
    )?)))
}
