//! Finds out what a component is, from its imports and exports and by asking it.

use scout_model::finding::Nature;
use scout_model::probe::Phase;
use tokio_util::sync::CancellationToken;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, HasSelf};

use super::bindings::probe_exports;
use super::bindings::tool::ToolPluginPre;
use super::bindings::tool_exports::{self, Hints};
use super::bindings::wit::observation::Extra;
use super::bindings::wit::{fixture_types, log};
use super::code::Code;
use super::description::{
    Description, FixtureKind, Offers, PluginKind, ProbeInfo, RuleInfo, RuleTraits, ToolInfo,
};
use super::engine::ENGINE;
use super::error::LoadError;
use super::guest::{self, Guest};
use super::layout::JudgedPages;
use super::version::{PACKAGE, Version};
use super::{cache, schema, v1_0};
use crate::project::config::Grant;

/// An interface of Scout's package, as a component names it: `scout:plugin/page@1.0.0`.
#[derive(Debug, PartialEq)]
struct Interface<'a> {
    name: &'a str,
    version: Version,
}

/// The interface that makes a component a plugin.
#[derive(Clone, Copy)]
struct Export {
    kind: PluginKind,
    version: Version,
}

impl Code {
    /// Takes the answer from the cache where possible. `name` is the plugin's, for messages.
    pub fn describe(&self, name: &str) -> Result<Description, LoadError> {
        let scout_version = env!("CARGO_PKG_VERSION");
        let file = format!("{}-{scout_version}-{}.json", self.hash, Version::NEWEST);
        if let Some(bytes) = cache::read(&file)
            && let Ok(description) = serde_json::from_slice(&bytes)
        {
            return Ok(description);
        }
        let description = self.describe_afresh(name)?;
        if let Ok(bytes) = serde_json::to_vec(&description) {
            cache::write(&file, &bytes);
        }
        Ok(description)
    }

    pub(super) fn describe_afresh(&self, name: &str) -> Result<Description, LoadError> {
        let component = self.component()?;
        let export = find_export(component)?;
        let asks = grants_needed(component, export.map(|export| export.kind))?;
        let Export { kind, version } = export.ok_or(LoadError::NoExport)?;
        if kind != PluginKind::Tool && !asks.is_empty() {
            return Err(LoadError::CapabilityOutsideTool(kind));
        }
        let offers = match kind {
            PluginKind::Tool => Offers::Tools(describe_tools(component, name, version)?),
            PluginKind::Fixture => Offers::Fixture(self.describe_fixture(name)?),
            PluginKind::Rule => Offers::Rule(self.describe_rule(name, version)?),
            PluginKind::Probe => Offers::Probe(self.describe_probe(name)?),
        };
        Ok(Description { asks, offers })
    }

    fn describe_fixture(&self, name: &str) -> Result<FixtureKind, LoadError> {
        self.as_fixture()?;
        let kind = self.call_fixture(name, |fixture, store| fixture.call_describe(store))?;
        check_fixture_kind(kind)
    }

    fn describe_probe(&self, name: &str) -> Result<ProbeInfo, LoadError> {
        self.as_probe()?;
        let info = self.call_probe(name, |probe, store| probe.call_describe(store))?;
        schema::check_name("probe", &info.name)?;
        Ok(ProbeInfo {
            name: info.name,
            phase: match info.phase {
                probe_exports::Phase::Check => Phase::Check,
                probe_exports::Phase::Values => Phase::Values,
                probe_exports::Phase::Faults => Phase::Faults,
            },
        })
    }

    fn describe_rule(&self, name: &str, version: Version) -> Result<RuleInfo, LoadError> {
        self.as_rule()?;
        let no_pages = JudgedPages::default();
        let info = self.call_rule(name, no_pages, |rule, store| rule.call_describe(store))?;
        schema::check_name("oracle", &info.oracle)?;
        let traits = match version {
            Version::V1_0 => v1_0::rule_traits(&info.oracle),
            Version::V1_1 => declared_traits(info.extras),
        };
        Ok(RuleInfo {
            oracle: info.oracle,
            sources: info.sources,
            history: info.history,
            probes: info.probes,
            traits,
        })
    }
}

impl<'a> Interface<'a> {
    /// Gives nothing for an interface of another package.
    fn parse(full_name: &'a str) -> Result<Option<Self>, LoadError> {
        let Some((PACKAGE, versioned)) = full_name.split_once('/') else {
            return Ok(None);
        };
        let Some((name, version)) = versioned.split_once('@') else {
            return Ok(None);
        };
        match version.parse() {
            Ok(version) => Ok(Some(Self { name, version })),
            Err(_) => Err(LoadError::UnknownVersion(version.into())),
        }
    }
}

fn find_export(component: &Component) -> Result<Option<Export>, LoadError> {
    let mut first = None;
    for (full_name, _) in component.component_type().exports(&ENGINE) {
        if let Some(Interface { name, version }) = Interface::parse(full_name)?
            && let Ok(kind) = name.parse()
        {
            first.get_or_insert(Export { kind, version });
        }
    }
    Ok(first)
}

fn grants_needed(component: &Component, kind: Option<PluginKind>) -> Result<Vec<Grant>, LoadError> {
    let mut grants = Vec::new();
    for (full_name, import) in component.component_type().imports(&ENGINE) {
        let name = Interface::parse(full_name)?.map(|interface| interface.name);
        let is_free = match name {
            Some("log") => true,
            Some("layout") if kind == Some(PluginKind::Rule) => true,
            _ => has_only_types(&import.ty),
        };
        if is_free {
            continue;
        }
        // A grant is named as its interface is.
        match serde_json::from_value(name.into()) {
            Ok(grant) => grants.push(grant),
            Err(_) => return Err(LoadError::UnknownImport(full_name.into())),
        }
    }
    grants.sort();
    Ok(grants)
}

fn has_only_types(import: &ComponentItem) -> bool {
    let ComponentItem::ComponentInstance(instance) = import else {
        return false;
    };
    let mut items = instance.exports(&ENGINE);
    !items.any(|(_, item)| matches!(item.ty, ComponentItem::ComponentFunc(_)))
}

fn describe_tools(
    component: &Component,
    name: &str,
    version: Version,
) -> Result<Vec<ToolInfo>, LoadError> {
    let linked = link_without_grants(component, version).map_err(LoadError::mismatch)?;
    let tools = guest::run(name, (), CancellationToken::new(), |store| {
        let instance = linked.instantiate(&mut *store)?;
        instance.scout_plugin_tool().call_describe(store)
    })?;
    tools.into_iter().map(check_tool).collect()
}

/// A tool is asked what it is before anything is granted to it, so every capability traps.
fn link_without_grants(
    component: &Component,
    version: Version,
) -> wasmtime::Result<ToolPluginPre<Guest<()>>> {
    let mut linker = guest::linker();
    // The traps are defined under the component's own names, and would hide the `log` of any other
    // version.
    let mut own_log = linker.instance(&format!("{PACKAGE}/log@{version}"))?;
    log::add_to_linker_instance::<_, HasSelf<_>>(&mut own_log, |guest| guest)?;
    linker.define_unknown_imports_as_traps(component)?;
    ToolPluginPre::new(linker.instantiate_pre(component)?)
}

fn check_tool(tool: tool_exports::ToolInfo) -> Result<ToolInfo, LoadError> {
    let schema = schema::check_tool(&tool.name, &tool.description, &tool.input_schema)?;
    Ok(ToolInfo {
        name: tool.name,
        description: tool.description,
        schema,
        read_only: tool.hints.contains(Hints::READ_ONLY),
        destructive: tool.hints.contains(Hints::DESTRUCTIVE),
        idempotent: tool.hints.contains(Hints::IDEMPOTENT),
        open_world: tool.hints.contains(Hints::OPEN_WORLD),
        takes_long: tool.extras.iter().any(|extra| extra.name == "takes-long"),
    })
}

fn check_fixture_kind(kind: fixture_types::Kind) -> Result<FixtureKind, LoadError> {
    schema::check_name("kind", &kind.name)?;
    let is_extension = |text: &String| !text.is_empty() && !text.starts_with('.');
    let is_mime_type = |text: &String| text.contains('/') && text.is_ascii();
    let has_extensions = !kind.extensions.is_empty() && kind.extensions.iter().all(is_extension);
    let has_mime_types = !kind.mime_types.is_empty() && kind.mime_types.iter().all(is_mime_type);
    if !has_extensions || !has_mime_types {
        return Err(LoadError::BadFixtureKind(kind.name));
    }
    let lower_case = |list: &[String]| list.iter().map(|text| text.to_lowercase()).collect();
    Ok(FixtureKind {
        extensions: lower_case(&kind.extensions),
        mime_types: lower_case(&kind.mime_types),
        name: kind.name,
        rank: kind.rank,
    })
}

/// `wit/rule.wit` documents these extras.
fn declared_traits(extras: Vec<Extra>) -> RuleTraits {
    let mut traits = RuleTraits::default();
    for Extra { name, value } in extras {
        match name.as_str() {
            "switch" => traits.switch = Some(value),
            "setting" => traits.settings.push(value),
            "subject" if value == "page" => traits.judges_page = true,
            "nature" if value == "change" => traits.nature = Nature::Change,
            _ => {}
        }
    }
    traits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interface_of_a_known_version_is_recognised() {
        for (full_name, expected) in [
            ("scout:plugin/page@1.0.0", Some(Version::V1_0)),
            ("scout:plugin/page@1.1.0", Some(Version::V1_1)),
            ("scout:plugin/page", None),
            ("wasi:cli/page@9.0.0", None),
        ] {
            let name = "page";
            let expected = expected.map(|version| Interface { name, version });
            assert_eq!(Interface::parse(full_name).unwrap(), expected);
        }
    }

    #[test]
    fn any_other_version_is_refused() {
        for version in ["1.2.0", "1.1.1", "2.0.0", "0.9.0", "1.1.0-draft"] {
            let error = Interface::parse(&format!("scout:plugin/rule@{version}")).unwrap_err();
            assert_eq!(
                error.to_string(),
                format!("it was built for scout:plugin@{version}, and this Scout has 1.1.0")
            );
        }
    }
}
