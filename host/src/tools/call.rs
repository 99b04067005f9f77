//! One call of one tool: what its capabilities work on, and the resources that it holds.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow};
use tokio::runtime::Handle;
use tokio::sync::OwnedMutexGuard;
use tokio_util::sync::CancellationToken;
use wasmtime::component::{HasSelf, Linker, Resource};

use super::{Current, OnProgress, Toolbox};
use crate::sandbox::bindings::tool::ToolPlugin;
use crate::sandbox::bindings::{tool_exports, wit};
use crate::sandbox::guest::{self, Guest};
use crate::sandbox::plugin::Plugin;
use crate::sessions::Session;
use crate::walk::Course;
use crate::{refusal, refuse};

const MOST_RESOURCES: usize = 256;

/// What a capability gives a guest: the outer error is a trap, the inner one a refusal.
pub type Answer<T> = wasmtime::Result<Result<T, String>>;
pub type Host = Guest<Call>;

pub struct Call {
    pub toolbox: Arc<Toolbox>,
    pub(super) current: Arc<Current>,
    pub tool: String,
    pub session: Option<OwnedMutexGuard<Session>>,
    pub on_progress: OnProgress,
    pub resources: Resources,
    course: Option<Arc<Course>>,
}

#[derive(Default)]
pub struct Resources {
    held: HashMap<u32, Box<dyn Any + Send>>,
    last: u32,
}

impl Call {
    pub(super) fn new(
        toolbox: Arc<Toolbox>,
        current: Arc<Current>,
        tool: &str,
        session: Option<OwnedMutexGuard<Session>>,
        on_progress: OnProgress,
    ) -> Self {
        Self {
            toolbox,
            current,
            tool: tool.into(),
            session,
            on_progress,
            resources: Resources::default(),
            course: None,
        }
    }

    /// Blocks. The registry has checked that the plugin imports only what it is granted.
    pub fn run(
        self,
        plugin: &Plugin,
        input: &str,
        cancel: CancellationToken,
    ) -> Result<tool_exports::Reply> {
        static LINKER: LazyLock<Linker<Host>> = LazyLock::new(|| {
            let mut linker = guest::empty_linker();
            ToolPlugin::add_to_linker::<_, HasSelf<_>>(&mut linker, |host| host)
                .expect("a new linker has no names to clash with");
            linker
        });
        let (component, name) = (plugin.code.component()?, self.tool.clone());
        let reply = guest::run(&plugin.name, self, cancel, |store| {
            store.set_hostcall_fuel(16 << 20);
            ToolPlugin::instantiate(&mut *store, component, &LINKER)?
                .scout_plugin_tool()
                .call_call(store, &name, input, &plugin.options_json())
        });
        reply?.map_err(|refusal| anyhow!(refusal))
    }

    /// The app with its rules, which are read once for each call.
    pub fn course(&mut self) -> Result<Arc<Course>> {
        if let Some(course) = &self.course {
            return Ok(course.clone());
        }
        Ok(self
            .course
            .insert(Course::new(
                self.current.app()?,
                self.current.registry.clone(),
                true,
            )?)
            .clone())
    }

    pub fn session(&mut self) -> Result<&mut Session> {
        self.session
            .as_deref_mut()
            .ok_or_else(|| refusal!("this tool has no session"; "grant it `page`"))
    }
}

impl Resources {
    pub fn keep<R: 'static>(&mut self, value: impl Any + Send) -> Result<Resource<R>> {
        if self.held.len() >= MOST_RESOURCES {
            refuse!("the plugin holds {MOST_RESOURCES} resources"; "drop tabs and files that are no longer needed");
        }
        self.last += 1;
        self.held.insert(self.last, Box::new(value));
        Ok(Resource::new_own(self.last))
    }

    /// wasmtime has checked the handle and its type, so this fails only through a mistake of Scout's.
    pub fn get<T: 'static>(&mut self, handle: &Resource<impl Any>) -> wasmtime::Result<&mut T> {
        self.held
            .get_mut(&handle.rep())
            .and_then(|held| held.downcast_mut())
            .ok_or_else(|| wasmtime::format_err!("no such resource"))
    }

    pub fn all<T: 'static>(&self) -> impl Iterator<Item = &T> {
        self.held.values().filter_map(|held| held.downcast_ref())
    }

    pub fn release(&mut self, handle: &Resource<impl Any>) -> wasmtime::Result<()> {
        self.held.remove(&handle.rep());
        Ok(())
    }
}

impl Host {
    /// Runs a capability that only computes or reads files.
    pub fn serve<T>(&mut self, work: impl FnOnce(&mut Call) -> Result<T>) -> Answer<T> {
        self.outside(|call, _| work(call).map_err(|error| error.to_string()))
    }

    /// Runs a capability that waits for the browser, until it ends or the call is cancelled.
    pub fn drive<T>(&mut self, work: impl AsyncFnOnce(&mut Call) -> Result<T>) -> Answer<T> {
        self.outside(|call, cancel| {
            let done = Handle::current().block_on(cancel.run_until_cancelled(work(call)));
            done.unwrap_or_else(|| Err(anyhow!("cancelled")))
                .map_err(|error| error.to_string())
        })
    }
}

impl wit::observation::Host for Host {}
impl wit::atlas::Host for Host {}
impl wit::fixture_types::Host for Host {}
impl wit::rule_types::Host for Host {}
