//! One call into a plugin: a fresh store, under limits.

use std::time::{Duration, Instant};

use miette::Diagnostic;
use scout_model::text::{one_line, shorten};
use tokio_util::sync::CancellationToken;
use wasmtime::component::Linker;
use wasmtime::{ResourceLimiter, Store, Trap, UpdateDeadline};

use super::bindings::wit::log;
use super::engine::ENGINE;

const MOST_MEMORY: usize = 256 << 20;
const MOST_TABLE_ELEMENTS: usize = 200_000;
const MOST_INSTANCES: usize = 100;
const MOST_TIME: Duration = Duration::from_secs(10);
/// A trial of a draft over the largest run needs a few thousand.
const MOST_CAPABILITY_CALLS: u32 = 50_000;
const MOST_LOG_MESSAGES: u32 = 200;
const LONGEST_LOG_MESSAGE: usize = 2000;

/// Why Scout stopped a guest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("it ran past its time limit of {} s", MOST_TIME.as_secs())]
    Time,
    #[error("it asked for more than its memory limit of {} MiB", MOST_MEMORY >> 20)]
    Memory,
    #[error("it asked for more than its table limit of {MOST_TABLE_ELEMENTS} elements")]
    Table,
    #[error("it made more than {MOST_CAPABILITY_CALLS} capability calls")]
    CapabilityCalls,
    #[error("the call was cancelled")]
    Cancelled,
}

/// A call into a plugin that trapped or was stopped.
#[derive(Debug, Clone, thiserror::Error, Diagnostic)]
#[error("plugin \"{plugin}\" failed: {cause}")]
#[diagnostic(help(
    "fix the plugin, or turn it off with {{\"name\": \"{plugin}\", \"enabled\": false}} under \
     \"plugins\""
))]
pub struct CallError {
    plugin: String,
    cause: String,
    /// The limit that it reached, if that is what ended it.
    pub limit: Option<Limit>,
}

/// What a store holds. `T` is what the plugin's imports work on.
pub struct Guest<T> {
    pub data: T,
    pub cancel: CancellationToken,
    plugin: String,
    /// Moves on by the time that capabilities take.
    deadline: Instant,
    memory: usize,
    table_elements: usize,
    capability_calls: u32,
    log_messages: u32,
    /// What the guest wants said if it traps: its panic, or what it was working on.
    last_words: Option<String>,
}

/// A linker with nothing in it.
pub fn linker<T>() -> Linker<Guest<T>> {
    Linker::new(&ENGINE)
}

/// Blocks until `call` ends.
pub fn run<T: Send + 'static, R>(
    plugin: &str,
    data: T,
    cancel: CancellationToken,
    call: impl FnOnce(&mut Store<Guest<T>>) -> wasmtime::Result<R>,
) -> Result<R, CallError> {
    let guest = Guest {
        data,
        cancel,
        plugin: plugin.into(),
        deadline: Instant::now() + MOST_TIME,
        memory: 0,
        table_elements: 0,
        capability_calls: 0,
        log_messages: 0,
        last_words: None,
    };
    let mut store = Store::new(&ENGINE, guest);
    store.limiter(|guest| guest);
    store.set_epoch_deadline(1);
    store.epoch_deadline_callback(|store| {
        store.data().may_go_on()?;
        Ok(UpdateDeadline::Continue(1))
    });
    call(&mut store).map_err(|error| store.data().explain(&error))
}

impl CallError {
    /// For a call that could not even begin.
    pub fn new(plugin: &str, cause: impl ToString) -> Self {
        Self {
            plugin: plugin.into(),
            cause: cause.to_string(),
            limit: None,
        }
    }
}

impl<T> Guest<T> {
    /// Runs a capability, whose time does not count against the guest.
    pub fn outside<R>(
        &mut self,
        work: impl FnOnce(&mut T, &CancellationToken) -> R,
    ) -> wasmtime::Result<R> {
        self.capability_calls += 1;
        if self.capability_calls > MOST_CAPABILITY_CALLS {
            return Err(Limit::CapabilityCalls.into());
        }
        let started = Instant::now();
        let result = work(&mut self.data, &self.cancel);
        self.deadline += started.elapsed();
        self.may_go_on()?;
        Ok(result)
    }

    fn may_go_on(&self) -> Result<(), Limit> {
        if self.cancel.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        if Instant::now() > self.deadline {
            return Err(Limit::Time);
        }
        Ok(())
    }

    fn explain(&self, error: &wasmtime::Error) -> CallError {
        let cause = match (error.downcast_ref::<Trap>(), &self.last_words) {
            (Some(Trap::UnreachableCodeReached), Some(panic)) => panic.clone(),
            // A guest's own stack lies at the bottom of its memory, and runs out below it.
            (Some(Trap::StackOverflow | Trap::MemoryOutOfBounds), _) => {
                "it overflowed its stack, or reached outside its memory".into()
            }
            (_, Some(last_words)) => format!("{} ({last_words})", error.root_cause()),
            (_, None) => error.root_cause().to_string(),
        };
        CallError {
            plugin: self.plugin.clone(),
            cause,
            limit: error.downcast_ref().copied(),
        }
    }
}

impl<T: Send> ResourceLimiter for Guest<T> {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.memory = self.memory.saturating_add(desired - current);
        if self.memory > MOST_MEMORY {
            return Err(Limit::Memory.into());
        }
        Ok(true)
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.table_elements = self.table_elements.saturating_add(desired - current);
        if self.table_elements > MOST_TABLE_ELEMENTS {
            return Err(Limit::Table.into());
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        MOST_INSTANCES
    }
}

impl<T> log::Host for Guest<T> {
    fn write(&mut self, level: log::Level, message: String) -> wasmtime::Result<()> {
        let plugin = &self.plugin;
        let message = one_line(&shorten(&message, LONGEST_LOG_MESSAGE));
        if level != log::Level::Panic {
            self.log_messages = self.log_messages.saturating_add(1);
        }
        match level {
            log::Level::Panic => self.last_words = Some(message),
            _ if self.log_messages > MOST_LOG_MESSAGES => {}
            log::Level::Debug => tracing::debug!("{plugin}: {message}"),
            log::Level::Info => tracing::info!("{plugin}: {message}"),
            log::Level::Warn => tracing::warn!("{plugin}: {message}"),
        }
        Ok(self.may_go_on()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes a call that logs its last words, and then ends in this error.
    fn failure(last_words: &str, error: wasmtime::Error) -> CallError {
        let call = |store: &mut Store<Guest<()>>| -> wasmtime::Result<()> {
            log::Host::write(store.data_mut(), log::Level::Panic, last_words.into())?;
            Err(error.context("while running the guest"))
        };
        run("slow", (), CancellationToken::new(), call).unwrap_err()
    }

    #[test]
    fn a_limit_is_told_from_a_panic_that_speaks_of_one() {
        let stopped = failure("in rule a", Limit::Time.into());
        assert_eq!(stopped.limit, Some(Limit::Time));
        assert_eq!(
            stopped.to_string(),
            "plugin \"slow\" failed: it ran past its time limit of 10 s (in rule a)"
        );

        let panicked = failure("no time limit is set", Trap::UnreachableCodeReached.into());
        assert_eq!(panicked.limit, None);
        assert_eq!(
            panicked.to_string(),
            "plugin \"slow\" failed: no time limit is set"
        );
    }
}
