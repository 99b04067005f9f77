//! One check from start to end: load the plugins, crawl, store, and report.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::IntoDiagnostic;
use scout_model::edition::Edition;
use scout_model::error::Result;
use scout_plan::map::MapResult;
use scout_plan::shard::Shard;
use scout_policy::NetworkMode;
use tokio_util::sync::CancellationToken;

use super::affected::map_affected;
use super::conclude::conclude;
use super::flows::{FlowResults, run_adopted};
use super::map::Mapping;
use super::measure;
use super::shard::map_shard;
use super::shard_file::SHARD_FILE;
use crate::app::{App, Drawing};
use crate::plugins::Registry;
use crate::project::files::forget_listings;
use crate::project::{Project, RUN_FOLDER};
use crate::report::{Report, intent_files};
use crate::store::runs;
use crate::usage::Changes;
use crate::walk::{Limits, Progress, Records, Walk};

/// How long a run may be told to take.
pub const RUN_TIMES: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(24);

#[derive(Clone, PartialEq)]
pub enum Purpose {
    Compare,
    /// Only what these changes can reach is walked and compared.
    Affected(Changes),
    /// The run is not compared with the baseline that it is about to replace.
    Update,
    Shard(Shard),
}

impl Purpose {
    pub(super) fn is_shard(&self) -> bool {
        matches!(self, Self::Shard(_))
    }
}

pub async fn run(
    project: Arc<Project>,
    purpose: &Purpose,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<Report> {
    let app = app_for(project, purpose)?;
    let mapped = map_app(&app, purpose, progress, stop).await;
    app.stop_browser().await;
    let (walk, map) = mapped?;
    store(&walk, map)
}

/// Leaves the app's browser running.
pub async fn run_in(
    app: &Arc<App>,
    purpose: &Purpose,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<Report> {
    let (walk, map) = map_app(app, purpose, progress, stop).await?;
    store(&walk, map)
}

pub fn app_for(project: Arc<Project>, purpose: &Purpose) -> Result<Arc<App>> {
    let drawing = if project.config.screenshots {
        Drawing::Needed
    } else {
        Drawing::Skipped
    };
    match purpose {
        Purpose::Update => App::of_edition(project, drawing, Edition::LATEST),
        _ => App::new(project, drawing),
    }
}

fn store(walk: &Walk, map: MapResult) -> Result<Report> {
    let app = &walk.app;
    let project = &app.project;
    if project.config.network == NetworkMode::Record && map.run.partial.is_none() {
        app.save_recording()?;
    }
    let setup_controls = app.setup.setup_controls.lock().clone();
    conclude(
        project,
        &walk.judge,
        map,
        walk.baseline.as_deref(),
        setup_controls,
    )
}

async fn map_app(
    app: &Arc<App>,
    purpose: &Purpose,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<(Arc<Walk>, MapResult)> {
    // A long walk must not end in a folder that cannot be written, or at a file that cannot be read.
    app.project.prepare_run_folder()?;
    intent_files(&app.project)?;

    // The plugins load while the browser starts.
    let (loading_app, loading_for) = (app.clone(), purpose.clone());
    let loading = tokio::task::spawn_blocking(move || prepare_walk(loading_app, &loading_for));
    let (walk, browser) = tokio::join!(loading, app.start_browsers());
    let walk = walk.into_diagnostic()??;
    browser?;

    app.project
        .files
        .remove(&format!("{RUN_FOLDER}/{SHARD_FILE}"));
    let config = &app.project.config;
    let mapping = Mapping {
        walk: &walk,
        progress,
        limits: Limits {
            stop,
            deadline: config.deadline.map(end_of_walking),
        },
    };
    // They come first, so that each crawl meets the data that they leave.
    let flows = match purpose {
        Purpose::Shard(shard) if shard.index > 1 => FlowResults::default(),
        _ => (mapping.limits.run(run_adopted(&walk)).await)
            .ok()
            .transpose()?
            .unwrap_or_default(),
    };
    measure::begin(&walk, purpose).await;
    let mut map = match purpose {
        Purpose::Shard(shard) => map_shard(&mapping, *shard, &flows).await?,
        Purpose::Affected(changes) => map_affected(&mapping, changes).await?,
        Purpose::Compare => match &config.hunt {
            Some(options) => mapping.run_and_hunt(options).await?,
            None => mapping.run(None, Records::default()).await?,
        },
        Purpose::Update => mapping.run_for_baseline().await?,
    };
    if !purpose.is_shard() {
        let deadline = config.deadline;
        let limits = Limits { stop, deadline };
        measure::finish(&Mapping { limits, ..mapping }, &mut map.run).await;
    }
    flows.add_to(&mut map.run);
    map.run.notes.extend(app.lost_browsers().await);
    map.run.notes.extend(walk.forms.unsent());
    Ok((walk, map))
}

/// The reports have to be written by the deadline too.
fn end_of_walking(deadline: Instant) -> Instant {
    let time_left = deadline.saturating_duration_since(Instant::now());
    deadline - (time_left / 20).min(Duration::from_secs(2))
}

fn prepare_walk(app: Arc<App>, purpose: &Purpose) -> Result<Arc<Walk>> {
    forget_listings();
    let registry = Arc::new(Registry::load(&app.project)).whole()?;
    // Even a baseline that is about to be replaced has to be readable, or it might be a newer one.
    let baseline = runs::baseline(&app.project)?;
    Walk::new(
        app,
        registry,
        baseline.filter(|_| *purpose != Purpose::Update),
    )
}
