//! A whole check, as the command line and `run_check` both run it: load, crawl, store, report.

use std::sync::Arc;

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use crate::project::config::Network;
use crate::project::{Project, RUN_FOLDER};
use crate::report::{Report, intent_files};
use crate::sandbox::Registry;
use crate::shards::{self, SHARD_FILE};
use crate::step::App;
use crate::walk::share::Shard;
use crate::walk::{Course, Progress, crawl};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Compare,
    /// The run is not compared with the baseline that it is about to replace.
    Update,
    Shard(Shard),
}

pub async fn run(
    project: Arc<Project>,
    purpose: Purpose,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<Report> {
    let app = App::new(project.clone(), project.config.screenshots)?;
    // A long walk must not end in a folder that cannot be written, or at a file that cannot be read.
    project.prepare_run_folder()?;
    intent_files(&project)?;
    let loading = app.clone();
    let load = tokio::task::spawn_blocking(move || {
        Course::new(
            loading.clone(),
            Arc::new(Registry::load(&loading.project)).whole()?,
            purpose != Purpose::Update,
        )
    });
    let (course, browser) = tokio::join!(load, app.browser());
    let crawled = async {
        let course = course??;
        browser?;
        project.fence.remove(&format!("{RUN_FOLDER}/{SHARD_FILE}"));
        let walked = match purpose {
            Purpose::Shard(shard) => shards::walk(&course, shard, progress, stop).await?,
            _ => crawl(&course, None, None, progress, stop).await?,
        };
        anyhow::Ok((course, walked))
    };
    let crawled = crawled.await;
    app.stop_browser().await;
    let (course, mut walked) = crawled?;
    walked.review(&project.config, &course.judge, course.baseline.as_deref());
    walked.states.save(&project)?;
    if project.config.network == Network::Record && walked.run.partial.is_none() {
        app.save_recording()?;
    }
    Report::publish(&project, walked.run)
}
