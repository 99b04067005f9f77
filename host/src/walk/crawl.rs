//! Sets walkers to work on a planner's jobs, round by round.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use futures::future::join_all;
use scout_model::error::{Error, Explanation, Result};
use scout_model::step::Step;
use scout_plan::journal::Journal;
use scout_plan::outcome::Outcome;
use scout_plan::planner::{Job, Planner};
use scout_plan::position::{Context, PositionKey};
use scout_policy::NetworkMode;
use tokio_util::sync::CancellationToken;

use super::path::{StepPath, summarise};
use super::progress::Progress;
use super::shared::Walk;
use super::walker::Walker;
use crate::project::RUN_FOLDER;
use crate::project::config::Config;
use crate::store::runs::{SCREENSHOTS, screenshot_file};

const MOST_WALKERS: usize = 32;
const MOST_WALKERS_BY_DEFAULT: usize = 8;

/// The whole steps behind each position that a job can start from.
type Paths = HashMap<PositionKey, StepPath>;
/// The outcomes of a job's actions, as far as it came.
type JobOutcomes = Vec<Outcome<Arc<Step>>>;

/// What is kept of a crawl besides its planner's result. The default is nothing.
#[derive(Default)]
pub struct Records<'a> {
    pub journal: Option<&'a mut Journal>,
    pub steps: Option<&'a mut Vec<MappedStep>>,
    /// Whether the last run's pictures stay, for the screens that this one passes over.
    pub keeps_pictures: bool,
}

/// A whole step, with the path from whose end it was taken.
#[derive(Clone)]
pub struct MappedStep {
    pub context: Arc<Context>,
    pub path: StepPath,
    pub step: Arc<Step>,
}

/// What may end a crawl before its jobs do.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub stop: &'a CancellationToken,
    pub deadline: Option<Instant>,
}

pub enum CrawlEnd {
    Finished,
    OutOfTime,
    /// It broke off for this reason.
    Partial(String),
}

impl<'a> Records<'a> {
    pub fn in_journal(journal: &'a mut Journal) -> Self {
        Self {
            journal: Some(journal),
            ..Self::default()
        }
    }
}

impl Limits<'_> {
    /// Drops the work when a limit is reached, and says which.
    pub async fn run<T>(self, work: impl Future<Output = T>) -> Result<T, CrawlEnd> {
        let timed = async {
            match self.deadline {
                Some(deadline) => tokio::time::timeout_at(deadline.into(), work).await.ok(),
                None => Some(work.await),
            }
        };
        match self.stop.run_until_cancelled(timed).await {
            Some(result) => result.ok_or(CrawlEnd::OutOfTime),
            None => Err(CrawlEnd::Partial("it was interrupted".into())),
        }
    }
}

/// Walks until the planner has no more jobs. An error means that it could not reach a single screen.
pub async fn crawl(
    walk: &Arc<Walk>,
    planner: &mut impl Planner,
    mut records: Records<'_>,
    progress: &Progress,
    limits: Limits<'_>,
) -> Result<CrawlEnd> {
    let mut walkers: Vec<Option<Walker>> = (0..walker_count(walk.config())).map(|_| None).collect();
    let mut paths = Paths::new();
    progress.update(|counts| counts.done = 0);
    loop {
        let jobs = planner.next_round();
        if jobs.is_empty() {
            return Ok(CrawlEnd::Finished);
        }
        progress.update(|counts| counts.planned = planner.tally().planned);

        let round = Round::new(walk, &jobs, &paths, progress);
        paths.retain(|position, _| planner.will_return_to(position));
        let work = join_all(walkers.iter_mut().map(|walker| round.work(walker)));
        let early_end = limits.run(work).await.err();
        let failure = round.failure.take();
        paths.extend(round.report_to(planner, &mut records));

        let screens = planner.tally().screens;
        // The last run keeps its pictures until this one is sure to replace it.
        if progress.snapshot().screens == 0 && screens > 0 && !records.keeps_pictures {
            walk.app
                .project
                .files
                .remove(&format!("{RUN_FOLDER}/{SCREENSHOTS}"));
        }
        progress.update(|counts| counts.screens = screens);

        return Ok(match (failure, early_end) {
            (Some(error), _) if screens == 0 => return Err(error),
            (Some(error), _) => CrawlEnd::Partial(Explanation::from(error).to_text()),
            (None, Some(CrawlEnd::OutOfTime)) if screens == 0 => {
                CrawlEnd::Partial("--time ran out before the first page had loaded".into())
            }
            (None, Some(end)) => end,
            (None, None) => continue,
        });
    }
}

pub fn walker_count(config: &Config) -> usize {
    // Calls have to be recorded in the order of one walk.
    if config.network == NetworkMode::Record {
        return 1;
    }
    if config.resets_between_steps() {
        return 1;
    }
    if let Some(concurrency) = config.concurrency {
        return concurrency.get().min(MOST_WALKERS);
    }
    // Most of a step is spent waiting for another process, so there are more walkers than cores.
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    let per_browser = (cores + 1).min(MOST_WALKERS_BY_DEFAULT);
    (per_browser * config.cdp.len().max(1)).min(MOST_WALKERS)
}

/// The walker in a slot, or a new one if that has none for this context, ready for a job.
pub fn ready_walker<'a>(
    walk: &Arc<Walk>,
    slot: &'a mut Option<Walker>,
    context: &str,
) -> Result<&'a mut Walker> {
    let kept = slot
        .take()
        .filter(|walker| walker.context().name == context);
    let walker = slot.insert(match kept {
        Some(walker) => walker,
        None => Walker::new(walk, &Arc::new(walk.app.context_config(Some(context))?)),
    });
    walker.begin_job();
    Ok(walker)
}

/// The jobs of one round, which the walkers take in turn.
struct Round<'a> {
    walk: &'a Arc<Walk>,
    progress: &'a Progress,
    jobs: &'a [Job],
    /// For each job, the path to its position.
    paths: Vec<StepPath>,
    outcomes: RefCell<Vec<JobOutcomes>>,
    next_job: Cell<usize>,
    /// The first error that ended the walk. No job starts after it.
    failure: RefCell<Option<Error>>,
}

impl<'a> Round<'a> {
    fn new(walk: &'a Arc<Walk>, jobs: &'a [Job], known: &Paths, progress: &'a Progress) -> Self {
        let path_to = |job: &Job| match job.start.page() {
            Some(_) => known[&job.start.key()].clone(),
            None => StepPath::default(),
        };
        Self {
            walk,
            progress,
            jobs,
            paths: jobs.iter().map(path_to).collect(),
            outcomes: RefCell::new(vec![Vec::new(); jobs.len()]),
            next_job: Cell::new(0),
            failure: RefCell::new(None),
        }
    }

    async fn work(&self, walker: &mut Option<Walker>) {
        while self.failure.borrow().is_none() && self.next_job.get() < self.jobs.len() {
            let index = self.next_job.replace(self.next_job.get() + 1);
            if let Err(error) = self.run_job(index, walker).await {
                self.failure.borrow_mut().get_or_insert(error);
            }
        }
    }

    async fn run_job(&self, index: usize, walker: &mut Option<Walker>) -> Result<()> {
        let job = &self.jobs[index];
        let path = &self.paths[index];
        let context = &job.start.context.name;
        let walker = ready_walker(self.walk, walker, context)?;
        let started = Instant::now();

        if let Some(page) = path.page().filter(|_| job.wants_picture)
            && let Some(picture) = walker.photograph(path).await
        {
            let file = screenshot_file(&page.screen, context);
            self.walk.app.project.write_run_file(&file, &picture)?;
        }
        walker.expect(&job.actions);
        for action in &job.actions {
            let outcome = walker.take(path, action).await?;
            self.outcomes.borrow_mut()[index].push(outcome);
            if path.page().is_some() {
                self.progress.update(|counts| counts.done += 1);
            }
        }
        if let Some(page) = path.page() {
            let mut times = self.walk.times.lock();
            times.add(context, &page.screen, started.elapsed());
        }
        Ok(())
    }

    /// Tells the planner what came of each action, in the jobs' order. Gives the paths that the
    /// next round can start from.
    fn report_to(self, planner: &mut impl Planner, records: &mut Records) -> Paths {
        let mut next_paths = Paths::new();
        let done = self
            .jobs
            .iter()
            .zip(&self.paths)
            .zip(self.outcomes.into_inner());
        for ((job, path), outcomes) in done {
            let start = job.start.key();
            for step in outcomes.iter().filter_map(Outcome::step) {
                if let Some(steps) = &mut records.steps {
                    steps.push(MappedStep {
                        context: job.start.context.clone(),
                        path: path.clone(),
                        step: step.clone(),
                    });
                }
                for step in step
                    .first_half()
                    .map(Arc::new)
                    .into_iter()
                    .chain([step.clone()])
                {
                    next_paths
                        .entry(start.after(&step.action))
                        .or_insert_with(|| path.after(step));
                }
            }
            let mut summaries = outcomes.iter().map(summarise);
            for action in &job.actions {
                let outcome = summaries.next();
                if let (Some(journal), Some(outcome)) = (&mut records.journal, &outcome) {
                    journal.note(&job.start, action, outcome);
                }
                planner.absorb(&job.start, action, outcome);
            }
        }
        next_paths
    }
}
