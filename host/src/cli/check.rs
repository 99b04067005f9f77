//! `scout check`, `scout fuzz` and `scout merge`.

use std::path::PathBuf;
use std::sync::Arc;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_plan::comparable::comparable;
use scout_plan::run::{Inconclusive, Run};
use scout_platform::stop_on_signal;

use super::check_flags::{CheckFlags, FuzzFlags};
use super::output::{Exit, print_aside};
use super::progress;
use super::verdict::{OutputFlags, conclude};
use super::watch::watch;
use super::web_server::WebServer;
use crate::check::{self, Purpose};
use crate::project::{Project, ProjectSource};
use crate::store::measurements;
use crate::store::runs::{self, BASELINE_FILE};
use crate::walk::Progress;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum CheckError {
    /// A signal came before the app was up.
    #[error("interrupted while waiting for `webServer`")]
    #[diagnostic(help("it has been stopped"))]
    Interrupted,
    /// `--update` would lose screens only because the walk was cut short.
    #[error(
        "the walk ran out of steps or time before it had as many screens as the baseline, \
         which is unchanged"
    )]
    #[diagnostic(help("raise maxSteps or --time, or delete {baseline} to accept the smaller map"))]
    SmallerMap { baseline: String },
    /// `--update` would lose screens or controls only because some steps never settled.
    #[error("part of the baseline lies behind inconclusive steps, so it is unchanged: {at}: {why}")]
    #[diagnostic(help(
        "run it again, raise settleTimeoutMs, or delete {baseline} to do without that part"
    ))]
    Inconclusive {
        at: String,
        why: String,
        baseline: String,
    },
}

pub async fn check(source: ProjectSource, flags: CheckFlags) -> Result<Exit> {
    let (purpose, output) = (flags.purpose(), flags.output);
    let source = source.overridden(move |config| flags.walk.apply(config));
    if flags.watch {
        return watch(&source, purpose, output).await;
    }
    run(source.open()?, purpose, output).await
}

pub async fn fuzz(source: ProjectSource, flags: FuzzFlags) -> Result<Exit> {
    let output = flags.output;
    let source = source.overridden(move |config| flags.apply(config));
    run(source.open()?, Purpose::Compare, output).await
}

async fn run(project: Project, purpose: Purpose, output: OutputFlags) -> Result<Exit> {
    let project = Arc::new(project);
    let stop = stop_on_signal().into_diagnostic()?;
    let started = stop.run_until_cancelled(WebServer::start(&project)).await;
    let _server = started.ok_or(CheckError::Interrupted)??;

    let progress = Progress::default();
    let mut report = tokio::select! {
        report = check::run(project.clone(), &purpose, &progress, &stop) => report?,
        never = progress::show(&progress) => never,
    };
    if matches!(purpose, Purpose::Update) && report.run.partial.is_none() {
        accept_as_baseline(&project, &report.run)?;
        // There is a baseline now, even if this is the first.
        report.changes.get_or_insert_default();
    }
    conclude(&project, &report, output)
}

pub fn merge(mut project: Project, folders: &[PathBuf], output: OutputFlags) -> Result<Exit> {
    let report = check::merge(&mut project, folders)?;
    conclude(&project, &report, output)
}

fn accept_as_baseline(project: &Project, run: &Run) -> Result<()> {
    let baseline = project.stored(BASELINE_FILE);
    let old = runs::baseline(project)?;
    if let (Some(old), Some(step)) = (&old, run.inconclusive.first())
        && comparable(&old.graph, &run.graph).unsure > 0
    {
        let Inconclusive { at, why } = step.clone();
        return Err(CheckError::Inconclusive { at, why, baseline }.into());
    }
    let known_screens = old.map_or(0, |old| old.graph.screens.len());
    if (run.out_of_steps || run.out_of_time) && run.graph.screens.len() < known_screens {
        return Err(CheckError::SmallerMap { baseline }.into());
    }
    runs::save_baseline(project, &run.graph)?;
    print_aside(format!("The baseline is now {baseline}; commit it"))?;
    match measurements::update_times(project, run)? {
        Some(times) => print_aside(format!(
            "Some screens take longer than others; commit {times} to balance shards by that"
        )),
        None => Ok(()),
    }
}
