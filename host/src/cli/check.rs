//! `scout check`.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::arguments::{Check, Common, FailOn, Format, Output};
use super::page;
use super::web_server::WebServer;
use crate::check::Purpose;
use crate::graph::run::{BASELINE_FILE, Run};
use crate::model::finding::Severity;
use crate::project::{Project, store};
use crate::report::{Report, terminal};
use crate::walk::Progress;
use crate::{check, refuse};

pub async fn run(common: &Common, options: Check) -> Result<ExitCode> {
    let flags = options.clone();
    let project = Arc::new(common.locator(move |config| flags.apply(config)).open()?);
    let (stop, progress) = (super::stop_on_signal()?, Progress::default());
    let Some(_server) = stop
        .run_until_cancelled(WebServer::start(&project))
        .await
        .transpose()?
    else {
        refuse!("interrupted while waiting for `webServer`"; "it has been stopped");
    };
    let purpose = match (options.shard, options.update) {
        (Some(shard), _) => Purpose::Shard(shard),
        (None, true) => Purpose::Update,
        (None, false) => Purpose::Compare,
    };
    let mut report = tokio::select! {
        report = check::run(project.clone(), purpose, &progress, &stop) => report?,
        never = show(&progress) => never,
    };
    if options.update && report.run.partial.is_none() {
        let known = Run::baseline(&project)?.map_or(0, |baseline| baseline.graph.screens.len());
        if report.run.out_of_steps && report.run.graph.screens.len() < known {
            refuse!("the walk ran out of steps before it had as many screens as the baseline, which is unchanged";
                "raise maxSteps, or delete {} to accept the smaller map", project.stored(BASELINE_FILE));
        }
        store::save(
            &project.fence,
            &project.stored(BASELINE_FILE),
            &report.run.graph,
        )?;
        report.changes.get_or_insert_default();
        writeln!(
            std::io::stderr(),
            "The baseline is now {}; commit it",
            project.stored(BASELINE_FILE)
        )?;
    }
    conclude(&project, &report, options.output)
}

/// Prints a run, and gives its exit code.
pub fn conclude(
    project: &Project,
    report: &Report,
    Output {
        open,
        fail_on,
        format,
    }: Output,
) -> Result<ExitCode> {
    if open {
        // The check itself has worked, so its result and exit code stand.
        page::open(project).unwrap_or_else(|error| super::print_error(&error));
    }
    match format {
        Format::Text => terminal::write(report, &mut anstream::stdout())?,
        Format::Json => writeln!(std::io::stdout(), "{}", report.to_json())?,
    }
    let threshold = if matches!(fail_on, FailOn::Warning) {
        Severity::Warning
    } else {
        Severity::Error
    };
    let fails = report
        .run
        .findings
        .iter()
        .any(|finding| finding.severity >= threshold);
    Ok(ExitCode::from(if report.run.partial.is_some() {
        2
    } else {
        u8::from(fails)
    }))
}

/// A bar on a terminal; elsewhere a line at the first step and every few seconds after it.
async fn show(progress: &Progress) -> ! {
    let style = ProgressStyle::with_template(
        "{bar:24.cyan/dim} {pos}/{len} steps, {msg} screens, {elapsed}",
    )
    .unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let mut last_line: Option<Instant> = None;
    loop {
        tokio::time::sleep(Duration::from_millis(100)).await;
        let [screens, done, planned] = [&progress.screens, &progress.done, &progress.planned]
            .map(|count| count.load(Ordering::Relaxed));
        if std::io::stderr().is_terminal() {
            bar.set_length(planned.into());
            bar.set_position(done.into());
            bar.set_message(screens.to_string());
        } else if planned > 0
            && last_line.is_none_or(|last| last.elapsed() > Duration::from_secs(5))
        {
            _ = writeln!(
                std::io::stderr(),
                "walking: {done} of {planned} steps planned so far, {screens} screens"
            );
            last_line = Some(Instant::now());
        }
    }
}
