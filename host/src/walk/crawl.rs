//! Sets walkers to work on a survey's jobs.
//!
//! A crawl goes in rounds. Each round's jobs are fixed before it starts, and their results are merged in that order,
//! so the number of workers changes only the time that it takes.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Error, Result};
use futures::future::join_all;
use tokio_util::sync::CancellationToken;

use super::journal::Journal;
use super::share::Share;
use super::survey::Job;
use super::{Course, Survey, Taken, Walked, Walker};
use crate::graph::run::{SCREENSHOTS, screenshot_file};
use crate::project::RUN_FOLDER;
use crate::project::config::{Config, Network};

const MOST_WORKERS: usize = 32;

#[derive(Default)]
pub struct Progress {
    pub screens: AtomicU32,
    pub planned: AtomicU32,
    pub done: AtomicU32,
}

/// Maps the app, or a share of it. An error means that it could not even start; whatever stops it later makes the run
/// partial.
pub async fn crawl(
    course: &Arc<Course>,
    share: Option<&Share>,
    mut journal: Option<&mut Journal>,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<Walked> {
    let config = &course.app.project.config;
    let mut walkers: Vec<Option<Walker>> = (0..workers(config)).map(|_| None).collect();
    let mut survey = Survey::new(config, &course.app.starts(), share);
    progress.done.store(0, Ordering::Relaxed);
    let mut partial = None;
    while partial.is_none() {
        let jobs = survey.next_round();
        if jobs.is_empty() {
            break;
        }
        progress.planned.store(survey.planned(), Ordering::Relaxed);
        let queue = RefCell::new(jobs.iter().enumerate());
        let results = RefCell::new(vec![Vec::new(); jobs.len()]);
        let failure = RefCell::new(None::<Error>);
        let next_job = || {
            queue
                .borrow_mut()
                .next()
                .filter(|_| failure.borrow().is_none())
        };
        let work = walkers.iter_mut().map(async |walker| {
            while let Some((index, job)) = next_job() {
                let report = |taken| {
                    progress
                        .done
                        .fetch_add(u32::from(job.spot.is_placed()), Ordering::Relaxed);
                    results.borrow_mut()[index].push(taken);
                };
                if let Err(error) = run_job(course, walker, job, report).await {
                    failure.borrow_mut().get_or_insert(error);
                }
            }
        });
        let finished = stop.run_until_cancelled(join_all(work)).await;
        for (job, results) in jobs.iter().zip(results.into_inner()) {
            let mut results = results.into_iter();
            survey.absorb(job, |action| {
                let taken = results.next()?;
                journal
                    .iter_mut()
                    .for_each(|journal| journal.note(&job.spot, action, &taken));
                Some(taken)
            });
        }
        // The last run keeps its pictures until this one is sure to replace it.
        if progress
            .screens
            .swap(survey.screen_count(), Ordering::Relaxed)
            == 0
            && survey.screen_count() > 0
        {
            course
                .app
                .project
                .fence
                .remove(&format!("{RUN_FOLDER}/{SCREENSHOTS}"));
        }
        partial = match (failure.into_inner(), finished) {
            (Some(error), _) if survey.screen_count() == 0 => return Err(error),
            (Some(error), _) => Some(error.to_string()),
            (None, finished) => finished.is_none().then(|| "it was interrupted".to_owned()),
        };
    }
    Ok(survey.finish(partial))
}

fn workers(config: &Config) -> usize {
    // Most of a step is spent waiting for another process, so there are more workers than cores.
    let by_cores = || {
        std::thread::available_parallelism()
            .map_or(2, usize::from)
            .saturating_add(1)
            .min(8)
    };
    match config.network {
        Network::Record => 1,
        _ => config
            .concurrency
            .map_or_else(by_cores, usize::from)
            .min(MOST_WORKERS),
    }
}

async fn run_job(
    course: &Arc<Course>,
    walker: &mut Option<Walker>,
    job: &Job,
    report: impl Fn(Taken),
) -> Result<()> {
    let walker = match walker
        .take()
        .filter(|walker| walker.persona().name == job.spot.persona.name)
    {
        Some(kept) => walker.insert(kept),
        None => walker.insert(Walker::new(course, &job.spot.persona)),
    };
    walker.forget_position();
    if job.photograph
        && let Some(picture) = walker.photograph(&job.spot).await
    {
        course.app.project.write_run_file(
            &screenshot_file(&job.spot.page().screen, &job.spot.persona.name),
            &picture,
        )?;
    }
    for action in &job.moves {
        report(walker.take(&job.spot, action).await?);
    }
    Ok(())
}
