//! The check that a tool has started. It goes on between calls, so a later call can rejoin it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::Diagnostic;
use parking_lot::Mutex;
use scout_model::error::{Explanation, Result};
use scout_plan::run::Run;
use scout_policy::NetworkMode;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::check::{self, Purpose};
use crate::project::ProjectSource;
use crate::walk::{Progress, ProgressCounts};

const PROGRESS_EVERY: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the check failed inside Scout")]
#[diagnostic(help("this is a bug in Scout; `scout check -v` shows more"))]
struct CheckPanicked;

/// Hears how many steps are done, and of how many.
pub type OnProgress = Box<dyn Fn(u32, u32) + Send>;

/// What a tool may ask for in place of the config's values.
#[derive(Clone, Copy)]
pub struct Budget {
    pub depth: Option<u32>,
    pub max_steps: Option<u32>,
}

pub enum CheckState {
    Running(ProgressCounts),
    Finished(Arc<Run>),
}

pub struct Checks {
    source: ProjectSource,
    /// Until its result has been fetched.
    latest: Mutex<Option<RunningCheck>>,
}

#[derive(Clone)]
struct RunningCheck {
    progress: Arc<Progress>,
    stop: CancellationToken,
    result: watch::Receiver<Option<Result<Arc<Run>, Explanation>>>,
}

impl Checks {
    pub fn new(source: ProjectSource) -> Self {
        let latest = Mutex::default();
        Self { source, latest }
    }

    /// Starts a check or joins the one that is running, and waits a while for its end. Dropping
    /// the wait stops the check.
    pub async fn join(
        &self,
        budget: Budget,
        patience: Duration,
        on_progress: &OnProgress,
    ) -> Result<CheckState> {
        let mut check = match &mut *self.latest.lock() {
            Some(running) if !running.stop.is_cancelled() => running.clone(),
            latest => latest
                .insert(RunningCheck::start(&self.source, budget)?)
                .clone(),
        };
        let stop_if_dropped = check.stop.clone().drop_guard();
        check.wait(patience, on_progress).await?;
        stop_if_dropped.disarm();

        let Some(result) = check.result.borrow().clone() else {
            return Ok(CheckState::Running(check.progress.snapshot()));
        };
        self.latest.lock().take();
        Ok(CheckState::Finished(result?))
    }

    /// Whether a check was started whose result nobody has fetched yet.
    pub fn has_unfetched(&self) -> bool {
        self.latest.lock().is_some()
    }

    pub fn is_running(&self) -> bool {
        self.latest
            .lock()
            .as_ref()
            .is_some_and(|check| !check.is_over())
    }

    /// Returns once the check has stored what it had.
    pub async fn stop(&self) {
        let latest = self.latest.lock().take();
        if let Some(mut check) = latest {
            check.stop.cancel();
            _ = check.result.wait_for(Option::is_some).await;
        }
    }
}

impl RunningCheck {
    fn start(source: &ProjectSource, budget: Budget) -> Result<Self> {
        let mut project = source.open()?;
        let config = &mut project.config;
        config.depth = budget.depth.unwrap_or(config.depth);
        config.max_steps = budget.max_steps.unwrap_or(config.max_steps);
        // No tool changes what is committed, and a recording is.
        if config.network == NetworkMode::Record {
            config.network = NetworkMode::Live;
        }

        let (sender, result) = watch::channel(None);
        let check = Self {
            progress: Arc::default(),
            stop: CancellationToken::new(),
            result,
        };
        let Self { progress, stop, .. } = check.clone();
        tokio::task::spawn_blocking(move || {
            let running = check::run(Arc::new(project), Purpose::Compare, &progress, &stop);
            let report = Handle::current().block_on(running);
            let run = report.map(|report| Arc::new(report.run));
            sender.send_replace(Some(run.map_err(Explanation::from)));
        });
        Ok(check)
    }

    fn is_over(&self) -> bool {
        self.result.borrow().is_some()
    }

    async fn wait(&mut self, patience: Duration, on_progress: &OnProgress) -> Result<()> {
        let deadline = Instant::now() + patience;
        let mut reported = None;
        while !self.is_over() && Instant::now() < deadline {
            let change = tokio::time::timeout(PROGRESS_EVERY, self.result.changed()).await;
            if let Ok(Err(_sender_is_gone)) = change {
                return Err(CheckPanicked.into());
            }
            let counts = self.progress.snapshot();
            if reported.replace(counts.done) != Some(counts.done) {
                on_progress(counts.done, counts.planned);
            }
        }
        Ok(())
    }
}
