//! `scout repro` and `scout export`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use miette::IntoDiagnostic;
use scout_model::error::{Explanation, Result};
use scout_model::finding::Finding;
use scout_platform::stop_on_signal;
use scout_policy::NetworkMode;
use serde_json::{Value, json};

use super::check_flags::network_mode;
use super::output::{Exit, Format, OutputError, print_aside, print_bytes, print_error, print_line};
use super::web_server::WebServer;
use crate::app::{App, Drawing};
use crate::check::{self, Repetition};
use crate::export::playwright_test;
use crate::plugins::Registry;
use crate::project::{Project, ProjectSource};
use crate::report::{json, terminal};
use crate::store::{recent, runs};
use crate::walk::Walk;

#[derive(Args)]
pub struct ReproFlags {
    /// The IDs that a check printed
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    /// Use the live backend, or replay its recorded answers
    #[arg(long, value_parser = network_mode())]
    mode: Option<NetworkMode>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Args)]
pub struct ExportFlags {
    /// The ID that a check printed, or the name of a flow
    #[arg(value_name = "ID|FLOW")]
    id: String,
    /// Where to write the test; by default it is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ReproError {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot write {}: {error}", path.display())]
    #[diagnostic(help("check --output"))]
    Unwritable { path: PathBuf, error: io::Error },
}

pub async fn repro(source: ProjectSource, flags: ReproFlags) -> Result<Exit> {
    let mode = flags.mode;
    let source = source.overridden(move |config| {
        config.network = mode.unwrap_or(config.network);
        config.screenshots = false;
    });
    let project = Arc::new(source.open()?);
    let findings = flags.ids.iter().map(|id| recent::find(&project, id));
    let findings = findings.collect::<Result<Vec<_>>>()?;

    let app = App::new(project.clone(), Drawing::Skipped)?;
    let stop = stop_on_signal().into_diagnostic()?;
    let ended = stop
        .run_until_cancelled(repeat_all(&app, &findings, flags.format))
        .await;
    app.stop_browser().await;
    ended.ok_or(ReproError::Interrupted)?
}

async fn repeat_all(app: &Arc<App>, findings: &[Finding], format: Format) -> Result<Exit> {
    let project = &app.project;
    let _server = WebServer::start(project).await?;
    let registry = Arc::new(Registry::load(project)).whole()?;
    let walk = Walk::new(app.clone(), registry, runs::baseline(project)?)?;

    let mut exit = Exit::Clean;
    let mut results = Vec::new();
    for finding in findings {
        let repeated = check::repeat(&walk, finding).await;
        exit = exit.max(match &repeated {
            Ok(repetition) if repetition.still_shows => Exit::Failed,
            Ok(_) => Exit::Clean,
            Err(_) => Exit::CouldNotRun,
        });
        match (format, repeated) {
            (Format::Json, repeated) => results.push(as_json(finding, repeated)),
            (
                Format::Text,
                Ok(Repetition {
                    still_shows,
                    findings,
                }),
            ) => {
                let out = &mut anstream::stdout();
                terminal::write_repetition(finding, still_shows, &findings, out)
                    .map_err(OutputError)?;
            }
            (Format::Text, Err(error)) => print_error(error),
        }
    }
    if let Format::Json = format {
        print_line(json!({ "results": results }))?;
    }
    Ok(exit)
}

fn as_json(finding: &Finding, repeated: Result<Repetition>) -> Value {
    match repeated {
        Ok(repetition) => {
            let findings: Vec<Value> = repetition.findings.iter().map(json::finding).collect();
            json!({ "id": finding.id, "fixed": !repetition.still_shows, "findings": findings })
        }
        Err(error) => {
            json!({ "id": finding.id, "fixed": false, "error": Explanation::from(error).to_text() })
        }
    }
}

pub fn export(project: &Project, flags: ExportFlags) -> Result<Exit> {
    let test = playwright_test(project, &Registry::load(project), &flags.id)?;
    let Some(path) = flags.output else {
        print_bytes(test.as_bytes())?;
        return Ok(Exit::Clean);
    };
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    if let Err(error) = folder.and_then(|()| std::fs::write(&path, &test)) {
        return Err(ReproError::Unwritable { path, error }.into());
    }
    print_aside(format!(
        "Wrote {}; its URLs are relative to Playwright's baseURL",
        path.display()
    ))?;
    let names = test.split("process.env.").skip(1);
    let names = names.filter_map(|rest| {
        rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .next()
    });
    let names: std::collections::BTreeSet<&str> = names.collect();
    if !names.is_empty() {
        print_aside(format!(
            "It takes from the environment: {}",
            Vec::from_iter(names).join(", ")
        ))?;
    }
    Ok(Exit::Clean)
}
