//! What the config says about one plugin.

use serde::{Deserialize, Serialize};

/// Adds a plugin by its `path`, or sets up one by its `name`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PluginEntry {
    pub name: Option<String>,
    pub path: Option<String>,
    pub sha256: Option<String>,
    #[serde(default)]
    pub grants: Vec<Grant>,
    #[serde(default)]
    pub options: serde_json::Map<String, serde_json::Value>,
    pub enabled: Option<bool>,
}

/// A capability, named as its WIT interface is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Grant {
    Attach,
    Files,
    Fixtures,
    Graph,
    Page,
    Proposals,
    Rules,
    Walker,
}
