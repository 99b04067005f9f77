//! What a server keeps between calls, and how it answers one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::{Diagnostic, IntoDiagnostic};
use parking_lot::Mutex;
use scout_model::error::{Explanation, Result};
use scout_model::text::shorten;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::call::Call;
use super::capabilities::run_tool;
use super::checks::{Checks, OnProgress};
use super::input::{checked_input, session_name};
use super::loaded::LoadedProject;
use super::reply::Reply;
use super::resources::Resources;
use super::sessions::Sessions;
use crate::plugins::{Plugin, ToolInfo};
use crate::project::ProjectSource;
use crate::project::config::Grant;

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
    last_call: Mutex<Instant>,
    /// Held for reading by each call.
    running: tokio::sync::RwLock<()>,
}

impl Toolbox {
    pub fn new(source: ProjectSource) -> Arc<Self> {
        Arc::new(Self {
            checks: Arc::new(Checks::new(source.clone())),
            source,
            loaded: Default::default(),
            sessions: Sessions::default(),
            last_call: Mutex::new(Instant::now()),
            running: Default::default(),
        })
    }

    /// While the config is broken, the tools from before stay listed, and each call says what is
    /// wrong.
    pub async fn list(&self) -> Result<Vec<ToolInfo>> {
        let loaded = match self.reload().await {
            Ok(loaded) => loaded,
            Err(error) => self.loaded.lock().await.clone().ok_or(error)?,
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
        let loaded = self.reload().await?;
        let (tool, plugin) = loaded.find_tool(name)?;
        let input_text = checked_input(tool, &input)?;
        let mut session = None;
        if uses_tabs(plugin) {
            session = Some(self.sessions.enter(session_name(&input)?).await?);
        }

        let call = Call {
            tool: name.into(),
            loaded: loaded.clone(),
            session,
            checks: self.checks.clone(),
            on_progress,
            resources: Resources::new(),
            walk: None,
        };
        let plugin = plugin.clone();
        // On a thread of its own, a guest that spins holds up no other call.
        let running =
            tokio::task::spawn_blocking(move || run_tool(&plugin, call, &input_text, cancel));
        let reply = running.await.map_err(|panic| ToolPanicked {
            tool: name.into(),
            panic,
        })?;
        *self.last_call.lock() = Instant::now();

        let for_agent =
            |text: &str| shorten(&loaded.project.secrets.redacted(text), LONGEST_REFUSAL);
        reply.map_err(|error| Explanation::from(error).map_text(for_agent).into())
    }

    /// Whether a check was started whose result nobody has fetched yet.
    pub fn is_checking(&self) -> bool {
        self.checks.has_unfetched()
    }

    pub async fn close_if_idle(&self) {
        let Some(loaded) = self.loaded.lock().await.clone() else {
            return;
        };
        let patience = Duration::from_secs(loaded.project.config.idle_seconds.get().into());
        let is_idle = self.last_call.lock().elapsed() > patience
            && self.running.try_write().is_ok()
            && !self.checks.is_running();
        if is_idle {
            self.close_browser().await;
        }
    }

    /// Stops whatever is running, and the browser.
    pub async fn close(&self) {
        self.checks.stop().await;
        self.close_browser().await;
    }

    async fn reload(&self) -> Result<Arc<LoadedProject>> {
        let mut loaded = self.loaded.lock().await;
        let source = self.source.clone();
        let previous = loaded.clone();
        let load = move || LoadedProject::load(&source, previous.as_deref());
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

fn uses_tabs(plugin: &Plugin) -> bool {
    let asks = &plugin.description.asks;
    asks.contains(&Grant::Page) || asks.contains(&Grant::Attach)
}
