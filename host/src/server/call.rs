//! One call of one tool: what its capabilities work on, and how they are run.

use std::sync::Arc;

use miette::Diagnostic;
use scout_model::error::{Error, Explanation, Result};
use tokio::runtime::Handle;
use tokio::sync::OwnedMutexGuard;

use super::checks::{Checks, OnProgress};
use super::loaded::LoadedProject;
use super::resources::Resources;
use super::sessions::Session;
use crate::plugins::guest::Guest;
use crate::project::Project;
use crate::store::runs;
use crate::walk::Walk;

/// What a capability gives a guest: the outer error is a trap, and the inner one a refusal.
pub type Answer<T> = wasmtime::Result<Result<T, String>>;
pub type Host = Guest<Call>;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum CallError {
    #[error("this tool has no session")]
    #[diagnostic(help("grant it `page`"))]
    NoSession,

    #[error("cancelled")]
    Cancelled,
}

pub struct Call {
    pub tool: String,
    pub loaded: Arc<LoadedProject>,
    /// Held for the whole call, so that a session's calls run in order.
    pub session: Option<OwnedMutexGuard<Session>>,
    pub checks: Arc<Checks>,
    pub on_progress: OnProgress,
    pub resources: Resources,
    /// Made when first needed, since that reads the rules.
    pub walk: Option<Arc<Walk>>,
}

impl Call {
    pub fn project(&self) -> &Project {
        &self.loaded.project
    }

    /// The app with its rules and its baseline, which are read once for each call.
    pub fn walk(&mut self) -> Result<Arc<Walk>> {
        if let Some(walk) = &self.walk {
            return Ok(walk.clone());
        }
        let app = self.loaded.app()?;
        let baseline = runs::baseline(self.project())?;
        let walk = Walk::new(app, self.loaded.registry.clone(), baseline)?;
        Ok(self.walk.insert(walk).clone())
    }

    pub fn session(&mut self) -> Result<&mut Session> {
        Ok(self.session.as_deref_mut().ok_or(CallError::NoSession)?)
    }
}

impl Host {
    /// Runs a capability that only computes or reads files.
    pub fn serve<T>(&mut self, work: impl FnOnce(&mut Call) -> Result<T>) -> Answer<T> {
        self.outside(|call, _| work(call).map_err(refusal))
    }

    /// Runs a capability that waits for the browser, until it ends or the call is cancelled.
    pub fn drive<T>(&mut self, work: impl AsyncFnOnce(&mut Call) -> Result<T>) -> Answer<T> {
        self.outside(|call, cancel| {
            let done = Handle::current().block_on(cancel.run_until_cancelled(work(call)));
            done.unwrap_or_else(|| Err(CallError::Cancelled.into()))
                .map_err(refusal)
        })
    }
}

/// A plugin gets an error as one text, to show to the agent.
fn refusal(error: Error) -> String {
    Explanation::from(error).to_text()
}
