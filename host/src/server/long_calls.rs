//! The calls of tools that may outlast a client's patience. Each goes on, and can be rejoined.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use miette::IntoDiagnostic;
use parking_lot::Mutex;
use scout_model::error::Result;
use serde_json::json;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::checks::OnProgress;
use super::reply::Reply;

/// Clients give up on a call at about 60 s.
pub const PATIENCE: Duration = Duration::from_secs(42);

#[derive(Default)]
pub struct LongCalls(Mutex<HashMap<Caller, LongCall>>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Caller {
    pub tool: String,
    pub session: String,
}

/// Dropping it stops the call.
pub struct LongCall {
    input: String,
    /// That of whoever waits for it now.
    listener: Arc<Mutex<OnProgress>>,
    task: JoinHandle<Result<Reply>>,
    _stop: DropGuard,
}

impl LongCall {
    pub fn start<Work>(
        input: String,
        work: impl FnOnce(CancellationToken, OnProgress) -> Work,
    ) -> Self
    where
        Work: Future<Output = Result<Reply>> + Send + 'static,
    {
        let stop = CancellationToken::new();
        let listener: Arc<Mutex<OnProgress>> = Arc::new(Mutex::new(Box::new(|_, _| {})));
        let current = listener.clone();
        let forward = Box::new(move |done, total| current.lock()(done, total));
        Self {
            input,
            listener,
            task: tokio::spawn(work(stop.clone(), forward)),
            _stop: stop.drop_guard(),
        }
    }
}

impl LongCalls {
    /// The call that this input rejoins, which may also be empty. Any other input stops it.
    pub fn take(&self, caller: &Caller, input: &str) -> Option<LongCall> {
        let call = self.0.lock().remove(caller)?;
        (call.input == input || input == "{}").then_some(call)
    }

    pub async fn wait(
        &self,
        caller: Caller,
        mut call: LongCall,
        patience: Duration,
        on_progress: OnProgress,
    ) -> Result<Reply> {
        *call.listener.lock() = on_progress;
        if let Ok(ended) = tokio::time::timeout(patience, &mut call.task).await {
            return ended.into_diagnostic()?;
        }
        *call.listener.lock() = Box::new(|_, _| {});
        let next = format!(
            "Call {} again, with the same input, to rejoin it.",
            caller.tool
        );
        self.0.lock().insert(caller, call);
        Ok(Reply::Json(json!({ "status": "running", "next": next })))
    }

    pub fn has_unfetched(&self) -> bool {
        !self.0.lock().is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.0.lock().values().any(|call| !call.task.is_finished())
    }

    pub fn stop(&self) {
        self.0.lock().clear();
    }
}
