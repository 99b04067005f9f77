//! A whole check, as the command line and `run_check` both run it: load, crawl, store, report.

use std::sync::Arc;

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use crate::graph::run::{RUN_FILE, Run};
use crate::project::config::Network;
use crate::project::{Project, RUN_FOLDER, store};
use crate::report::Report;
use crate::sandbox::Registry;
use crate::step::App;
use crate::walk::{self, Course, Progress, SCREENSHOTS};

/// With `update`, the run is not compared with the baseline that it is about to replace.
pub async fn run(project: Arc<Project>, update: bool, progress: &Progress, stop: &CancellationToken) -> Result<Report> {
    let app = App::new(project.clone(), project.config.screenshots)?;
    // A long walk must not end in a folder that cannot be written.
    project.prepare_run_folder()?;
    let loading = app.clone();
    let load = tokio::task::spawn_blocking(move || {
        Course::new(loading.clone(), Arc::new(Registry::load(&loading.project)).whole()?, !update)
    });
    let (course, browser) = tokio::join!(load, app.browser());
    let crawled = async {
        let course = course??;
        browser?;
        project.fence.remove(&format!("{RUN_FOLDER}/{SCREENSHOTS}"));
        walk::crawl(&course, progress, stop).await
    };
    let crawled = crawled.await;
    app.stop_browser().await;
    let (run, states) = crawled?;
    states.save(&project)?;
    if project.config.network == Network::Record && run.partial.is_none() {
        app.save_recording()?;
    }
    publish(&project, run)
}

/// Stores a run as the last one, with its reports.
pub fn publish(project: &Project, run: Run) -> Result<Report> {
    project.write_run_file(RUN_FILE, store::render(&run)?.as_bytes())?;
    let report = Report::new(project, run)?;
    report.write_files(project)?;
    Ok(report)
}
