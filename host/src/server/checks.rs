//! The check that a tool has started. It goes on between calls, so a later call can rejoin it.

use std::mem::discriminant;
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

use crate::check::{self, Purpose, RUN_TIMES};
use crate::project::ProjectSource;
use crate::project::config::HuntOptions;
use crate::usage::Changes;
use crate::walk::{Progress, ProgressCounts};

const PROGRESS_EVERY: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error, Diagnostic)]
enum RunError {
    #[error("the check failed inside Scout")]
    #[diagnostic(help("this is a bug in Scout; `scout check -v` shows more"))]
    Panicked,
    #[error("a check and a hunt cannot run at once")]
    #[diagnostic(help(
        "rejoin the one that is running with run_check or run_fuzz, until it is done"
    ))]
    OtherKind,
    #[error("`seconds` is out of range")]
    #[diagnostic(help("give 1 to {}", RUN_TIMES.end().as_secs()))]
    BadTime,
}

/// Hears how many steps are done, and of how many.
pub type OnProgress = Box<dyn Fn(u32, u32) + Send>;

/// What a tool may ask for. Where it says nothing, the config does.
#[derive(Clone)]
pub enum Request {
    Check {
        depth: Option<u32>,
        max_steps: Option<u32>,
        /// The commit since which the changes count, if only what they reach is wanted.
        affected_since: Option<String>,
    },
    Hunt {
        seconds: Option<u32>,
        seed: Option<u32>,
    },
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
    request: Request,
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
        request: Request,
        patience: Duration,
        on_progress: &OnProgress,
    ) -> Result<CheckState> {
        let mut check = match &mut *self.latest.lock() {
            Some(running) if running.is_joined_by(&request) => running.clone(),
            Some(running) if !running.stop.is_cancelled() && !running.is_over() => {
                return Err(RunError::OtherKind.into());
            }
            latest => latest
                .insert(RunningCheck::start(&self.source, request)?)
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
    fn start(source: &ProjectSource, request: Request) -> Result<Self> {
        let mut project = source.open()?;
        let config = &mut project.config;
        let mut purpose = Purpose::Compare;
        match request.clone() {
            Request::Check {
                depth,
                max_steps,
                affected_since,
            } => {
                if let Some(commit) = affected_since {
                    purpose = Purpose::Affected(Changes::Since(commit));
                }
                config.depth = depth.unwrap_or(config.depth);
                config.max_steps = max_steps.unwrap_or(config.max_steps);
            }
            Request::Hunt { seconds, seed } => {
                let time = seconds.map(|seconds| Duration::from_secs(seconds.into()));
                if time.is_some_and(|time| !RUN_TIMES.contains(&time)) {
                    return Err(RunError::BadTime.into());
                }
                config.deadline = time.map(|time| Instant::now() + time);
                config.begin_hunt(HuntOptions::new(seed, Vec::new()));
            }
        }
        // No tool changes what is committed, and a recording is.
        if config.network == NetworkMode::Record {
            config.network = NetworkMode::Live;
        }

        let (sender, result) = watch::channel(None);
        let check = Self {
            request,
            progress: Arc::default(),
            stop: CancellationToken::new(),
            result,
        };
        let Self { progress, stop, .. } = check.clone();
        tokio::task::spawn_blocking(move || {
            let running = check::run(Arc::new(project), &purpose, &progress, &stop);
            let report = Handle::current().block_on(running);
            let run = report.map(|report| Arc::new(report.run));
            sender.send_replace(Some(run.map_err(Explanation::from)));
        });
        Ok(check)
    }

    fn is_joined_by(&self, request: &Request) -> bool {
        discriminant(&self.request) == discriminant(request) && !self.stop.is_cancelled()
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
                return Err(RunError::Panicked.into());
            }
            let counts = self.progress.snapshot();
            if reported.replace(counts.done) != Some(counts.done) {
                on_progress(counts.done, counts.planned);
            }
        }
        Ok(())
    }
}
