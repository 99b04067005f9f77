//! What a server keeps between calls, and how it answers one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::{Diagnostic, IntoDiagnostic};
use parking_lot::Mutex;
use scout_model::error::{Explanation, Result};
use scout_model::text::shorten;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::call::{Call, CallError};
use super::capabilities::run_tool;
use super::checks::{Checks, OnProgress};
use super::input::{checked_input, ignored_inputs, session_name};
use super::loaded::LoadedProject;
use super::long_calls::{Caller, LongCall, LongCalls, PATIENCE};
use super::reply::Reply;
use super::resources::Resources;
use super::sessions::Sessions;
use crate::plugins::{Plugin, ToolInfo};
use crate::project::config::Grant;
use crate::project::{Project, ProjectSource};

const LONGEST_REFUSAL: usize = 4000;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("Scout failed inside {tool}: {panic}")]
#[diagnostic(help("this is a bug in Scout; other calls still work"))]
struct ToolPanicked {
    tool: String,
    panic: tokio::task::JoinError,
}

pub struct Toolbox {
    source: ProjectSource,
    loaded: tokio::sync::Mutex<Option<Arc<LoadedProject>>>,
    sessions: Sessions,
    checks: Arc<Checks>,
    long_calls: LongCalls,
    last_call: Mutex<Instant>,
    /// Held for reading by each call.
    running: tokio::sync::RwLock<()>,
}

/// A call that is ready to run.
struct Work {
    plugin: Arc<Plugin>,
    call: Call,
    input: String,
}

impl Toolbox {
    pub fn new(source: ProjectSource) -> Arc<Self> {
        Arc::new(Self {
            checks: Arc::new(Checks::new(source.clone())),
            source,
            loaded: Default::default(),
            sessions: Sessions::default(),
            long_calls: LongCalls::default(),
            last_call: Mutex::new(Instant::now()),
            running: Default::default(),
        })
    }

    /// While the config is broken, the tools from before stay listed, and each call says what is
    /// wrong.
    pub async fn list(&self) -> Result<Vec<ToolInfo>> {
        let loaded = match self.reload(ProjectSource::open).await {
            Ok(loaded) => Some(loaded),
            Err(_) => self.loaded.lock().await.clone(),
        };
        let loaded = match loaded {
            Some(loaded) => loaded,
            None => self.reload(ProjectSource::open_for_listing).await?,
        };
        Ok(loaded.listed_tools())
    }

    /// An error is a refusal for the agent, free of secrets.
    pub async fn call(
        &self,
        name: &str,
        input: Value,
        cancel: CancellationToken,
        on_progress: OnProgress,
    ) -> Result<Reply> {
        let _running = self.running.read().await;
        *self.last_call.lock() = Instant::now();
        let loaded = self.reload(ProjectSource::open).await?;
        let (tool, plugin) = loaded.find_tool(name)?;
        let input_text = checked_input(tool, &input)?;
        let caller = Caller {
            tool: name.into(),
            session: session_name(&input)?.into(),
        };
        let reply = if tool.takes_long {
            let call = match self.long_calls.take(&caller, &input_text) {
                Some(call) => call,
                None => {
                    let work = self
                        .prepare(&loaded, plugin, &caller, input_text.clone())
                        .await?;
                    LongCall::start(input_text, |stop, on_progress| work.run(stop, on_progress))
                }
            };
            let waiting = self
                .long_calls
                .wait(caller, call, patience_of(plugin), on_progress);
            cancel
                .run_until_cancelled(waiting)
                .await
                .unwrap_or_else(|| Err(CallError::Cancelled.into()))
        } else {
            let work = self.prepare(&loaded, plugin, &caller, input_text).await?;
            work.run(cancel, on_progress).await
        };
        *self.last_call.lock() = Instant::now();

        let for_agent =
            |text: &str| shorten(&loaded.project.secrets.redacted(text), LONGEST_REFUSAL);
        let reply = reply.map_err(|error| Explanation::from(error).map_text(for_agent))?;
        Ok(reply.with_ignored(&ignored_inputs(tool, &input)))
    }

    /// Waits for the session's turn.
    async fn prepare(
        &self,
        loaded: &Arc<LoadedProject>,
        plugin: &Arc<Plugin>,
        caller: &Caller,
        input: String,
    ) -> Result<Work> {
        let mut session = None;
        if uses_tabs(plugin) {
            session = Some(self.sessions.enter(&caller.session).await?);
        }
        let call = Call {
            tool: caller.tool.clone(),
            loaded: loaded.clone(),
            session,
            checks: self.checks.clone(),
            on_progress: Box::new(|_, _| {}),
            resources: Resources::new(),
            walk: None,
        };
        Ok(Work {
            plugin: plugin.clone(),
            call,
            input,
        })
    }

    /// Whether a check or a long call was started whose result nobody has fetched yet.
    pub fn has_unfetched(&self) -> bool {
        self.checks.has_unfetched() || self.long_calls.has_unfetched()
    }

    pub async fn close_if_idle(&self) {
        let Some(loaded) = self.loaded.lock().await.clone() else {
            return;
        };
        let patience = Duration::from_secs(loaded.project.config.idle_seconds.get().into());
        let is_idle = self.last_call.lock().elapsed() > patience
            && self.running.try_write().is_ok()
            && !self.checks.is_running()
            && !self.long_calls.is_running();
        if is_idle {
            self.close_browser().await;
        }
    }

    /// Stops whatever is running, and the browser.
    pub async fn close(&self) {
        self.long_calls.stop();
        self.checks.stop().await;
        self.close_browser().await;
    }

    async fn reload(
        &self,
        open: fn(&ProjectSource) -> Result<Project>,
    ) -> Result<Arc<LoadedProject>> {
        let mut loaded = self.loaded.lock().await;
        let source = self.source.clone();
        let previous = loaded.clone();
        let load = move || LoadedProject::load(open(&source)?, previous.as_deref());
        let fresh = tokio::task::spawn_blocking(load)
            .await
            .into_diagnostic()??;
        Ok(loaded.insert(Arc::new(fresh)).clone())
    }

    async fn close_browser(&self) {
        self.sessions.clear();
        let app = self
            .loaded
            .lock()
            .await
            .as_ref()
            .and_then(|loaded| loaded.take_app());
        if let Some(app) = app {
            app.stop_browser().await;
        }
    }
}

impl Work {
    async fn run(self, cancel: CancellationToken, on_progress: OnProgress) -> Result<Reply> {
        let tool = self.call.tool.clone();
        let call = Call {
            on_progress,
            ..self.call
        };
        // On a thread of its own, a guest that spins holds up no other call.
        let running =
            tokio::task::spawn_blocking(move || run_tool(&self.plugin, call, &self.input, cancel));
        running
            .await
            .map_err(|panic| ToolPanicked { tool, panic })?
    }
}

/// The plugin's `waitMs` option sets it, for a client with less patience than most.
fn patience_of(plugin: &Plugin) -> Duration {
    let given = plugin.options.get("waitMs").and_then(Value::as_u64);
    given.map_or(PATIENCE, Duration::from_millis)
}

fn uses_tabs(plugin: &Plugin) -> bool {
    let asks = &plugin.description.asks;
    asks.contains(&Grant::Page) || asks.contains(&Grant::Attach)
}
