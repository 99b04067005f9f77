//! A component's bytes, compiled and linked when first needed, and calls into fixtures, rules and
//! probes.
//!
//! Tools are linked by the server, which has their capabilities.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;
use wasmtime::Store;
use wasmtime::component::{Component, HasSelf};

use super::bindings::fixture::FixturePluginPre;
use super::bindings::fixture::exports::scout::plugin::fixture as fixture_exports;
use super::bindings::probe::ProbePluginPre;
use super::bindings::rule::RulePluginPre;
use super::bindings::wit::log;
use super::bindings::{layout, probe_exports, rule_exports};
use super::engine;
use super::error::LoadError;
use super::guest::{self, CallError, Guest};
use super::layout::JudgedPages;

const WASM_MAGIC: &[u8] = b"\0asm";
/// A component has another number after the magic.
const CORE_MODULE_HEADER: &[u8] = b"\0asm\x01\0\0\0";
const LARGEST_PROBE_ANSWER: usize = 64 << 20;
/// How many bytes a rule may hand to the host at once.
const LARGEST_RULE_ANSWER: usize = 8 << 20;

type ProbeGuest = Guest<()>;
type FixtureGuest = Guest<()>;
type RuleGuest = Guest<JudgedPages>;

pub struct Code {
    /// The SHA-256 of its bytes.
    pub hash: String,
    bytes: Cow<'static, [u8]>,
    component: OnceLock<Result<Component, LoadError>>,
    fixture: OnceLock<Result<FixturePluginPre<FixtureGuest>, LoadError>>,
    rule: OnceLock<Result<RulePluginPre<RuleGuest>, LoadError>>,
    probe: OnceLock<Result<ProbePluginPre<ProbeGuest>, LoadError>>,
}

impl Code {
    pub fn new(hash: String, bytes: Cow<'static, [u8]>) -> Arc<Self> {
        Arc::new(Self {
            hash,
            bytes,
            component: OnceLock::new(),
            fixture: OnceLock::new(),
            rule: OnceLock::new(),
            probe: OnceLock::new(),
        })
    }

    pub fn component(&self) -> Result<&Component, LoadError> {
        once(&self.component, || self.compile())
    }

    pub(super) fn as_fixture(&self) -> Result<&FixturePluginPre<FixtureGuest>, LoadError> {
        once(&self.fixture, || {
            link_fixture(self.component()?).map_err(LoadError::mismatch)
        })
    }

    pub(super) fn as_rule(&self) -> Result<&RulePluginPre<RuleGuest>, LoadError> {
        once(&self.rule, || {
            link_rule(self.component()?).map_err(LoadError::mismatch)
        })
    }

    pub(super) fn as_probe(&self) -> Result<&ProbePluginPre<ProbeGuest>, LoadError> {
        once(&self.probe, || {
            link_probe(self.component()?).map_err(LoadError::mismatch)
        })
    }

    /// Calls a fresh instance of a probe. `name` is the plugin's, for messages.
    pub(super) fn call_probe<R>(
        &self,
        name: &str,
        call: impl FnOnce(&probe_exports::Guest, &mut Store<ProbeGuest>) -> wasmtime::Result<R>,
    ) -> Result<R, CallError> {
        let linked = self.as_probe();
        let linked = linked.map_err(|error| CallError::new(name, error))?;
        guest::run(name, (), CancellationToken::new(), |store| {
            store.set_hostcall_fuel(LARGEST_PROBE_ANSWER);
            let instance = linked.instantiate(&mut *store)?;
            call(instance.scout_plugin_probe(), store)
        })
    }

    /// Calls a fresh instance of a fixture. `name` is the plugin's, for messages.
    pub(super) fn call_fixture<R>(
        &self,
        name: &str,
        call: impl FnOnce(&fixture_exports::Guest, &mut Store<FixtureGuest>) -> wasmtime::Result<R>,
    ) -> Result<R, CallError> {
        let linked = self.as_fixture();
        let linked = linked.map_err(|error| CallError::new(name, error))?;
        guest::run(name, (), CancellationToken::new(), |store| {
            let instance = linked.instantiate(&mut *store)?;
            call(instance.scout_plugin_fixture(), store)
        })
    }

    /// Calls a fresh instance of a rule. `name` is the plugin's, for messages.
    pub(super) fn call_rule<R>(
        &self,
        name: &str,
        pages: JudgedPages,
        call: impl FnOnce(&rule_exports::Guest, &mut Store<RuleGuest>) -> wasmtime::Result<R>,
    ) -> Result<R, CallError> {
        let linked = self.as_rule();
        let linked = linked.map_err(|error| CallError::new(name, error))?;
        guest::run(name, pages, CancellationToken::new(), |store| {
            store.set_hostcall_fuel(LARGEST_RULE_ANSWER);
            let instance = linked.instantiate(&mut *store)?;
            call(instance.scout_plugin_rule(), store)
        })
    }

    fn compile(&self) -> Result<Component, LoadError> {
        match self.bytes.get(..CORE_MODULE_HEADER.len()) {
            Some(CORE_MODULE_HEADER) => Err(LoadError::CoreModule),
            Some(header) if header.starts_with(WASM_MAGIC) => {
                let compiled = engine::compile(&self.hash, &self.bytes);
                compiled.map_err(|error| LoadError::Invalid(error.root_cause().to_string()))
            }
            _ => Err(LoadError::NotWebAssembly),
        }
    }
}

/// What `make` gave the first time, be that a value or an error.
fn once<T>(
    cell: &OnceLock<Result<T, LoadError>>,
    make: impl FnOnce() -> Result<T, LoadError>,
) -> Result<&T, LoadError> {
    cell.get_or_init(make).as_ref().map_err(Clone::clone)
}

fn link_fixture(component: &Component) -> wasmtime::Result<FixturePluginPre<FixtureGuest>> {
    let mut linker = guest::linker();
    log::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
    FixturePluginPre::new(linker.instantiate_pre(component)?)
}

fn link_rule(component: &Component) -> wasmtime::Result<RulePluginPre<RuleGuest>> {
    let mut linker = guest::linker();
    log::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
    layout::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
    RulePluginPre::new(linker.instantiate_pre(component)?)
}

fn link_probe(component: &Component) -> wasmtime::Result<ProbePluginPre<ProbeGuest>> {
    let mut linker = guest::linker();
    log::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
    ProbePluginPre::new(linker.instantiate_pre(component)?)
}
