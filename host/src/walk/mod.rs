//! The crawl, and the replay of a way.
//!
//! A crawl goes in rounds. Each round's jobs are fixed before it starts, and their results are merged in that order,
//! so the number of workers changes only the time that it takes.

mod moves;
pub mod records;
mod survey;
mod walker;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Error, Result};
use futures::future::join_all;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub use self::moves::moves_for;
use self::survey::{Job, Survey};
pub use self::walker::{Spot, Taken, Walker};
use crate::graph::run::Run;
use crate::graph::states::Recorder;
use crate::model::finding::Defect;
use crate::model::step::AxeViolation;
use crate::model::text::digest;
use crate::project::config::Network;
use crate::sandbox::Registry;
use crate::sandbox::judge::Judge;
use crate::step::App;

const AXE: &str = "node_modules/axe-core/axe.min.js";
pub const SCREENSHOTS: &str = "screenshots";

/// What every walker of one check or one tool call works with.
pub struct Course {
    pub app: Arc<App>,
    pub registry: Arc<Registry>,
    pub judge: Arc<Judge>,
    pub baseline: Option<Arc<Run>>,
    axe: Option<String>,
    /// By the page's fingerprint.
    axe_results: Mutex<HashMap<u64, Vec<AxeViolation>>>,
    /// Defects that have shown again from a clean start.
    confirmed: Mutex<HashSet<Defect>>,
    /// Held for reading by each step, and for writing while one walker finds out what ended the sign-in.
    turn: tokio::sync::RwLock<()>,
}

#[derive(Default)]
pub struct Progress {
    pub screens: AtomicU32,
    pub planned: AtomicU32,
    pub done: AtomicU32,
}

impl Course {
    /// Blocks while the rules are read. The baseline must be readable even if the walk is not compared with it.
    pub fn new(app: Arc<App>, registry: Arc<Registry>, compares: bool) -> Result<Arc<Self>> {
        let project = &app.project;
        let mut judge = Judge::prepare(project, &registry)?;
        judge.rules.retain(|rule| project.config.a11y || rule.oracle() != "a11y");
        // A package manager may link it in from outside the project, and then Scout does without.
        let axe = project.config.a11y.then(|| project.fence.read(AXE, 8 << 20).ok().flatten()).flatten();
        let (axe, baseline) =
            (axe.and_then(|bytes| String::from_utf8(bytes).ok()), Run::baseline(project)?.filter(|_| compares));
        let (axe_results, confirmed, turn) = Default::default();
        Ok(Arc::new(Self { app, registry, judge: Arc::new(judge), baseline, axe, axe_results, confirmed, turn }))
    }

    /// `load SCREEN` or `SCREEN → ACTION`, after the context where there are several.
    pub fn place(&self, context: &str, place: String) -> String {
        if self.app.project.config.contexts.len() > 1 { format!("[{context}] {place}") } else { place }
    }
}

/// The name of a screen's picture in [`SCREENSHOTS`].
pub fn screenshot_name(screen: &str, context: &str) -> String {
    format!("{}.jpg", &digest(format!("{context} {screen}"))[..16])
}

/// Maps the app. An error means that it could not even start; whatever stops it later makes the run partial.
pub async fn crawl(course: &Arc<Course>, progress: &Progress, stop: &CancellationToken) -> Result<(Run, Recorder)> {
    let config = &course.app.project.config;
    // Most of a step is spent waiting for another process, so there are more workers than cores.
    let by_cores = || std::thread::available_parallelism().map_or(2, usize::from).saturating_add(1).min(8);
    let workers = if config.network == Network::Record {
        1
    } else {
        config.concurrency.map_or_else(by_cores, usize::from).min(32)
    };
    let mut walkers: Vec<Option<Walker>> = (0..workers).map(|_| None).collect();
    let mut survey = Survey::new(course);
    let mut partial = None;
    while partial.is_none() {
        let jobs = survey.next_round();
        if jobs.is_empty() {
            break;
        }
        progress.planned.store(survey.planned(), Ordering::Relaxed);
        let queue = RefCell::new(jobs.iter().enumerate());
        let (results, failure) =
            (RefCell::new(Vec::from_iter(jobs.iter().map(|_| Vec::new()))), RefCell::new(None::<Error>));
        let next_job = || queue.borrow_mut().next().filter(|_| failure.borrow().is_none());
        let work = walkers.iter_mut().map(async |walker| {
            while let Some((index, job)) = next_job() {
                let report = |taken| {
                    progress.done.fetch_add(u32::from(job.spot.is_placed()), Ordering::Relaxed);
                    results.borrow_mut()[index].push(taken);
                };
                if let Err(error) = run_job(course, walker, job, report).await {
                    failure.borrow_mut().get_or_insert(error);
                }
            }
        });
        let finished = stop.run_until_cancelled(join_all(work)).await;
        jobs.iter().zip(results.into_inner()).for_each(|(job, results)| survey.absorb(job, results));
        progress.screens.store(survey.screen_count(), Ordering::Relaxed);
        partial = match (failure.into_inner(), finished) {
            (Some(error), _) if survey.screen_count() == 0 => return Err(error),
            (Some(error), _) => Some(error.to_string()),
            (None, finished) => finished.is_none().then(|| "it was interrupted".to_owned()),
        };
    }
    Ok(survey.finish(partial))
}

async fn run_job(course: &Arc<Course>, walker: &mut Option<Walker>, job: &Job, report: impl Fn(Taken)) -> Result<()> {
    let walker = match walker.take().filter(|walker| walker.persona().name == job.spot.persona.name) {
        Some(kept) => walker.insert(kept),
        None => walker.insert(Walker::new(course, &job.spot.persona)),
    };
    walker.forget_position();
    if job.photograph
        && let Some(picture) = walker.photograph(&job.spot).await
    {
        let name = screenshot_name(&job.spot.page().screen, &job.spot.persona.name);
        course.app.project.write_run_file(&format!("{SCREENSHOTS}/{name}"), &picture)?;
    }
    for action in &job.moves {
        report(walker.take(&job.spot, action).await?);
    }
    Ok(())
}
