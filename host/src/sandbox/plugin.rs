//! One component: what it is, what it asks for, and calls into it.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;
use wasmtime::Store;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, InstancePre, Linker};

use super::bindings::fixture::FixturePluginPre;
use super::bindings::rule::RulePluginPre;
use super::bindings::tool::ToolPlugin;
use super::bindings::{rule_exports, tool_exports, wit};
use super::engine::{self, ENGINE};
use super::guest::{self, Guest};
use crate::project::config::Grant;
use crate::{refusal, refuse};

pub const LARGEST_FIXTURE: u64 = 100 << 20;
pub const LARGEST_COMPONENT: u64 = 64 << 20;
pub const BUILT_IN: &str = "built-in";
const ABI: &str = "1.0.0";

/// A component with its place in a project.
pub struct Plugin {
    pub name: String,
    /// [`BUILT_IN`], or its path.
    pub origin: String,
    pub options: Map<String, Value>,
    pub code: Arc<Code>,
    pub description: Description,
}

/// A component's bytes, compiled when first needed.
pub struct Code {
    pub hash: String,
    bytes: Cow<'static, [u8]>,
    component: OnceLock<Result<Component, String>>,
    linked: OnceLock<Result<InstancePre<Guest<()>>, String>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub asks: Vec<Grant>,
    #[serde(flatten)]
    pub offers: Offers,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Offers {
    Tools(Vec<ToolInfo>),
    Fixture(Kind),
    Rule(RuleInfo),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolInfo {
    pub name: String,
    pub description: String,
    pub schema: Value,
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: bool,
    pub open_world: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub name: String,
    pub extensions: Vec<String>,
    pub mime_types: Vec<String>,
    pub rank: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleInfo {
    pub oracle: String,
    pub sources: Vec<String>,
    pub history: bool,
    pub probes: bool,
}

impl Offers {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tools(_) => "tool",
            Self::Fixture(_) => "fixture",
            Self::Rule(_) => "rule",
        }
    }

    /// The tools, the kind or the oracle.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Tools(tools) => tools.iter().map(|tool| tool.name.as_str()).collect(),
            Self::Fixture(kind) => vec![&kind.name],
            Self::Rule(rule) => vec![&rule.oracle],
        }
    }
}

impl Code {
    pub fn new(hash: String, bytes: Cow<'static, [u8]>) -> Arc<Self> {
        Arc::new(Self {
            hash,
            bytes,
            component: OnceLock::new(),
            linked: OnceLock::new(),
        })
    }

    pub fn component(&self) -> Result<&Component> {
        let compile = || {
            match self.bytes.get(..8) {
            Some(b"\0asm\x01\0\0\0") => Err("it is a core WebAssembly module, not a component\nhint: build it with `scout plugin build`".into()),
            Some([0, b'a', b's', b'm', ..]) => engine::compile(&self.hash, &self.bytes)
                .map_err(|error| format!("it is not a valid component: {}\nhint: build it again", error.root_cause())),
            _ => Err("it is not a WebAssembly component\nhint: use the file that `scout plugin build` prints; if it came through Git LFS, fetch it".into()),
        }
        };
        self.component
            .get_or_init(compile)
            .as_ref()
            .map_err(|cause| anyhow!("{cause}"))
    }

    /// For fixtures and rules, which can import only `log`.
    fn linked(&self) -> Result<InstancePre<Guest<()>>> {
        static LINKER: LazyLock<Linker<Guest<()>>> = LazyLock::new(guest::linker);
        let component = self.component()?;
        self.linked
            .get_or_init(|| {
                LINKER
                    .instantiate_pre(component)
                    .map_err(|error| format!("{error:#}"))
            })
            .clone()
            .map_err(|cause| anyhow!(cause))
    }

    /// From the cache where possible, so that a warm start compiles nothing.
    pub fn describe(&self, name: &str) -> Result<Description> {
        let cached = format!("{}-{}.json", self.hash, env!("CARGO_PKG_VERSION"));
        if let Some(description) =
            engine::recall(&cached).and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(description);
        }
        let description = self.ask(name)?;
        engine::remember(&cached, &serde_json::to_vec(&description)?);
        Ok(description)
    }

    fn ask(&self, name: &str) -> Result<Description> {
        let (component, cancel) = (self.component()?, CancellationToken::new());
        let shape = component.component_type();
        let mut asks = Vec::new();
        for (import, item) in shape.imports(&ENGINE) {
            let interface = interface_name(import)?;
            let is_function =
                |item: &ComponentItem| matches!(item, ComponentItem::ComponentFunc(_));
            let only_types = matches!(&item.ty, ComponentItem::ComponentInstance(instance) if !instance.exports(&ENGINE).any(|(_, export)| is_function(&export.ty)));
            match interface.and_then(|interface| serde_json::from_value(interface.into()).ok()) {
                _ if only_types || interface == Some("log") => {}
                Some(grant) => asks.push(grant),
                None => {
                    refuse!("it imports {import}, which Scout does not offer"; "plugins have no WASI; build for wasm32-unknown-unknown, or stub the import out")
                }
            }
        }
        asks.sort();
        let exports = shape
            .exports(&ENGINE)
            .map(|(export, _)| interface_name(export))
            .collect::<Result<Vec<_>>>()?;
        let offers = match exports
            .into_iter()
            .flatten()
            .find(|export| ["tool", "fixture", "rule"].contains(export))
        {
            Some("tool") => {
                // Nothing is granted yet, so every capability traps.
                let mut linker = guest::linker::<()>();
                linker.define_unknown_imports_as_traps(component)?;
                let tools = guest::run(name, (), cancel, |store| {
                    ToolPlugin::instantiate(&mut *store, component, &linker)?
                        .scout_plugin_tool()
                        .call_describe(store)
                })?;
                Offers::Tools(tools.into_iter().map(tool_info).collect::<Result<_>>()?)
            }
            Some(kind) if !asks.is_empty() => {
                refuse!("it is a {kind}, and imports a capability"; "only tools can have grants")
            }
            Some("fixture") => {
                let plugin = FixturePluginPre::new(self.linked()?)?;
                let kind = guest::run(name, (), cancel, |store| {
                    plugin
                        .instantiate(&mut *store)?
                        .scout_plugin_fixture()
                        .call_describe(store)
                })?;
                Offers::Fixture(fixture_kind(kind)?)
            }
            Some(_) => {
                let rule_exports::RuleInfo {
                    oracle,
                    sources,
                    history,
                    probes,
                    ..
                } = self.with_rule(name, |rule, store| rule.call_describe(store))?;
                super::schema::check_name("oracle", &oracle)?;
                Offers::Rule(RuleInfo {
                    oracle,
                    sources,
                    history,
                    probes,
                })
            }
            None => {
                refuse!("it exports no tool, fixture or rule"; "build it against a world of scout:plugin@{ABI}")
            }
        };
        Ok(Description { asks, offers })
    }

    pub fn with_rule<R>(
        &self,
        name: &str,
        call: impl FnOnce(&rule_exports::Guest, &mut Store<Guest<()>>) -> wasmtime::Result<R>,
    ) -> Result<R> {
        let plugin = RulePluginPre::new(self.linked()?)?;
        guest::run(name, (), CancellationToken::new(), |store| {
            store.set_hostcall_fuel(8 << 20);
            call(plugin.instantiate(&mut *store)?.scout_plugin_rule(), store)
        })
    }
}

impl Plugin {
    pub fn options_json(&self) -> String {
        Value::from(self.options.clone()).to_string()
    }

    pub fn generate(&self, seed: u64, size: Option<u64>) -> Result<Vec<u8>> {
        if let Some(size) = size.filter(|&size| size > LARGEST_FIXTURE) {
            refuse!("a size of {size} bytes is past the limit of 100 MiB"; "ask for at most {LARGEST_FIXTURE}, or upload a real file");
        }
        let (plugin, options) = (
            FixturePluginPre::new(self.code.linked()?)?,
            self.options_json(),
        );
        let generate = |store: &mut Store<_>| {
            plugin
                .instantiate(&mut *store)?
                .scout_plugin_fixture()
                .call_generate(store, seed, size, &options)
        };
        let bytes =
            guest::run(&self.name, (), CancellationToken::new(), generate)?.map_err(|cause| {
                anyhow!(
                    "{}: {}",
                    self.name,
                    crate::model::text::shorten(&cause, 2000)
                )
            })?;
        match size {
            Some(size) if bytes.len() as u64 != size => {
                refuse!("plugin \"{}\" made {} bytes when asked for {size}", self.name, bytes.len(); "a fixture must have exactly the size that is asked for")
            }
            _ => Ok(bytes),
        }
    }
}

/// `page` for `scout:plugin/page@1.0.0`; nothing for another package's interface.
fn interface_name(full: &str) -> Result<Option<&str>> {
    match full
        .strip_prefix("scout:plugin/")
        .and_then(|rest| rest.split_once('@'))
    {
        Some((_, version)) if version != ABI => {
            refuse!("it was built for scout:plugin@{version}, and this Scout has {ABI}"; "upgrade Scout, or rebuild the plugin with this one")
        }
        found => Ok(found.map(|(interface, _)| interface)),
    }
}

fn tool_info(tool: tool_exports::ToolInfo) -> Result<ToolInfo> {
    use tool_exports::Hints;
    let schema = super::schema::check_tool(&tool.name, &tool.description, &tool.input_schema)?;
    let [read_only, destructive, idempotent, open_world] = [
        Hints::READ_ONLY,
        Hints::DESTRUCTIVE,
        Hints::IDEMPOTENT,
        Hints::OPEN_WORLD,
    ]
    .map(|hint| tool.hints.contains(hint));
    Ok(ToolInfo {
        name: tool.name,
        description: tool.description,
        schema,
        read_only,
        destructive,
        idempotent,
        open_world,
    })
}

fn fixture_kind(
    wit::fixture_types::Kind {
        name,
        extensions,
        mime_types,
        rank,
    }: wit::fixture_types::Kind,
) -> Result<Kind> {
    super::schema::check_name("kind", &name)?;
    let is_type = |mime_type: &String| mime_type.contains('/') && mime_type.is_ascii();
    if extensions.is_empty()
        || mime_types.is_empty()
        || !mime_types.iter().all(is_type)
        || extensions
            .iter()
            .any(|extension| extension.is_empty() || extension.starts_with('.'))
    {
        return Err(
            refusal!("the kind \"{name}\" lacks a valid extension or MIME type"; "give at least one of each, such as \"md\" and \"text/markdown\""),
        );
    }
    let lower = |list: Vec<String>| list.into_iter().map(|item| item.to_lowercase()).collect();
    Ok(Kind {
        name,
        extensions: lower(extensions),
        mime_types: lower(mime_types),
        rank,
    })
}
