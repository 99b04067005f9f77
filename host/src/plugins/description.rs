//! What a component is: what it offers, and what it asks for. This is stored in the cache, and for
//! the built-ins in `built_in.json`.

use scout_model::finding::Nature;
use scout_model::is_default;
use scout_model::probe::Phase;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::project::config::Grant;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The capabilities that it imports.
    pub asks: Vec<Grant>,
    #[serde(flatten)]
    pub offers: Offers,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Offers {
    Tools(Vec<ToolInfo>),
    Fixture(FixtureKind),
    Rule(RuleInfo),
    Probe(ProbeInfo),
}

/// Each kind is named as the interface is that it exports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PluginKind {
    Tool,
    Fixture,
    Rule,
    Probe,
}

/// `wit/tool.wit` documents the fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolInfo {
    pub name: String,
    pub description: String,
    pub schema: Value,
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: bool,
    pub open_world: bool,
    /// Whether a call may outlast a client's patience, and is then rejoined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_long: bool,
}

/// A kind of file that a plugin generates. `wit/fixture.wit` documents the fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FixtureKind {
    pub name: String,
    pub extensions: Vec<String>,
    pub mime_types: Vec<String>,
    pub rank: u32,
}

/// `wit/rule.wit` documents the fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleInfo {
    pub oracle: String,
    pub sources: Vec<String>,
    pub history: bool,
    pub probes: bool,
    #[serde(flatten)]
    pub traits: RuleTraits,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProbeInfo {
    pub name: String,
    pub phase: Phase,
}

/// How a rule wants to be treated. The default is a rule that asks for nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleTraits {
    /// The key of the config that turns the rule off where it is `false`.
    pub switch: Option<String>,
    /// The keys of the config whose values it gets as options.
    pub settings: Vec<String>,
    /// Whether its defects are about the page that an action led to, and not about the action.
    pub judges_page: bool,
    pub nature: Nature,
}

impl Offers {
    pub fn kind(&self) -> PluginKind {
        match self {
            Self::Tools(_) => PluginKind::Tool,
            Self::Fixture(_) => PluginKind::Fixture,
            Self::Rule(_) => PluginKind::Rule,
            Self::Probe(_) => PluginKind::Probe,
        }
    }

    /// The tools, the kind, the oracle or the probe.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Tools(tools) => tools.iter().map(|tool| tool.name.as_str()).collect(),
            Self::Fixture(kind) => vec![&kind.name],
            Self::Rule(rule) => vec![&rule.oracle],
            Self::Probe(probe) => vec![&probe.name],
        }
    }
}
