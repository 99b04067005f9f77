//! One call into a plugin: a fresh store, under limits.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio_util::sync::CancellationToken;
use wasmtime::component::{HasSelf, Linker};
use wasmtime::{ResourceLimiter, Store, Trap, UpdateDeadline, bail};

use super::bindings::wit::log;
use super::engine::ENGINE;
use crate::model::text::{one_line, shorten};
use crate::refusal;

const MEMORY: usize = 256 << 20;
const TABLE_ELEMENTS: usize = 200_000;
const TIME: Duration = Duration::from_secs(10);
/// A trial of a draft over the largest run needs a few thousand.
const CAPABILITY_CALLS: u32 = 50_000;
const LOG_MESSAGES: u32 = 200;

/// What a store holds. `T` is what the plugin's capabilities work on.
pub struct Guest<T> {
    pub data: T,
    pub cancel: CancellationToken,
    plugin: String,
    /// Moves on by the time that capabilities take.
    deadline: Instant,
    memory: usize,
    table_elements: usize,
    calls: u32,
    messages: u32,
    last_words: Option<String>,
}

pub fn linker<T: 'static>() -> Linker<Guest<T>> {
    let mut linker = Linker::new(&ENGINE);
    log::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)
        .expect("a new linker has no names to clash with");
    linker
}

/// A linker with nothing in it, for a world that adds all of its own imports.
pub fn empty_linker<T>() -> Linker<Guest<T>> {
    Linker::new(&ENGINE)
}

/// Blocks until `call` ends. A trap becomes an error that names the plugin.
pub fn run<T: Send + 'static, R>(
    plugin: &str,
    data: T,
    cancel: CancellationToken,
    call: impl FnOnce(&mut Store<Guest<T>>) -> wasmtime::Result<R>,
) -> Result<R> {
    let deadline = Instant::now() + TIME;
    let guest = Guest {
        data,
        cancel,
        plugin: plugin.into(),
        deadline,
        memory: 0,
        table_elements: 0,
        calls: 0,
        messages: 0,
        last_words: None,
    };
    let mut store = Store::new(&ENGINE, guest);
    store.limiter(|guest| guest);
    store.set_epoch_deadline(1);
    store.epoch_deadline_callback(|store| {
        store.data().check().map(|()| UpdateDeadline::Continue(1))
    });
    call(&mut store).map_err(|error| {
        let words = store.data().last_words.as_deref();
        let cause = match (error.downcast_ref::<Trap>(), words) {
            (Some(Trap::UnreachableCodeReached), Some(words)) => words.to_owned(),
            // A guest's own stack lies at the bottom of its memory, and runs out below it.
            (Some(Trap::StackOverflow | Trap::MemoryOutOfBounds), _) => "it overflowed its stack, or reached outside its memory".into(),
            (_, Some(words)) => format!("{} ({words})", error.root_cause()),
            (_, None) => error.root_cause().to_string(),
        };
        refusal!("plugin \"{plugin}\" failed: {cause}"; "fix the plugin, or turn it off with {{\"name\": \"{plugin}\", \"enabled\": false}} under \"plugins\"")
    })
}

impl<T> Guest<T> {
    /// Runs a capability, whose time does not count against the guest.
    pub fn outside<R>(
        &mut self,
        work: impl FnOnce(&mut T, &CancellationToken) -> R,
    ) -> wasmtime::Result<R> {
        self.calls += 1;
        if self.calls > CAPABILITY_CALLS {
            bail!("it made more than {CAPABILITY_CALLS} capability calls");
        }
        let started = Instant::now();
        let result = work(&mut self.data, &self.cancel);
        self.deadline += started.elapsed();
        self.check().map(|()| result)
    }

    fn check(&self) -> wasmtime::Result<()> {
        if self.cancel.is_cancelled() {
            bail!("the call was cancelled");
        }
        if Instant::now() > self.deadline {
            bail!("it ran past its time limit of {} s", TIME.as_secs());
        }
        Ok(())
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
        if self.memory > MEMORY {
            bail!(
                "it asked for more than its memory limit of {} MiB",
                MEMORY >> 20
            );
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
        if self.table_elements > TABLE_ELEMENTS {
            bail!("it asked for more than its table limit of {TABLE_ELEMENTS} elements");
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        100
    }
}

impl<T> log::Host for Guest<T> {
    fn write(&mut self, level: log::Level, message: String) -> wasmtime::Result<()> {
        let (plugin, message) = (&self.plugin, one_line(&shorten(&message, 2000)));
        self.messages = self
            .messages
            .saturating_add(u32::from(level != log::Level::Panic));
        match level {
            log::Level::Panic => self.last_words = Some(message),
            _ if self.messages > LOG_MESSAGES => {}
            log::Level::Debug => tracing::debug!("{plugin}: {message}"),
            log::Level::Info => tracing::info!("{plugin}: {message}"),
            log::Level::Warn => tracing::warn!("{plugin}: {message}"),
        }
        self.check()
    }
}
