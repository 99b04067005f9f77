//! What `scout check --shard` leaves for `scout merge`: a journal, and what it was run with.

use miette::Diagnostic;
use scout_model::error::Result;
use scout_model::text::digest;
use scout_model::write::Write;
use scout_plan::journal::{Journal, JournalV1};
use scout_plan::run::Run;
use scout_plan::shard::Shard;
use scout_plan::times::Times;
use scout_policy::NetworkMode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::flows::FlowResults;
use crate::plugins::Judge;
use crate::project::Project;
use crate::project::config::{Config, Expected};
use crate::store::json::{Stored, render_as};
use crate::store::measurements;
use crate::usage::FunctionTally;

pub const SHARD_FILE: &str = "shard.json";
const VERSION: u64 = 2;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("shards divide the baseline's screens, and the project has no baseline")]
#[diagnostic(help("run `scout check --update` once, and commit what it writes"))]
pub struct NoBaseline;

#[derive(Serialize)]
pub struct ShardFile {
    #[serde(flatten)]
    pub header: Header,
    #[serde(flatten)]
    pub journal: Journal,
}

/// Every version of the file can be read as this.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub shard: Shard,
    pub partial: Option<String>,
    pub settings: Settings,
    pub origin: Origin,
    #[serde(default)]
    pub writes: Vec<Write>,
    /// The first shard runs them all.
    #[serde(default)]
    pub flows: FlowResults,
    #[serde(default)]
    pub unsent_forms: Vec<String>,
    pub functions: Option<FunctionTally>,
}

/// What flags may have changed. The shards must agree on it, and the merge follows them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The entry comes first.
    pub seeds: Vec<String>,
    depth: u32,
    max_steps: u32,
    mode: NetworkMode,
    allow4xx: Vec<Expected>,
    a11y: bool,
    no_rules: bool,
    /// A digest, since a glob may hold a secret.
    block: String,
    now: Option<String>,
    fast_forward_ms: u32,
    allow_overlap: Option<String>,
}

/// What a shard was run from, which the merge must be run from too.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    version: String,
    baseline: String,
    config: String,
    rules: Vec<String>,
    #[serde(default)]
    times: Times,
}

impl ShardFile {
    pub fn parse(bytes: &[u8], path: &str) -> Result<Self> {
        let stored = Stored::open(bytes, path, VERSION)?;
        Ok(Self {
            header: stored.read()?,
            journal: match stored.version() {
                VERSION => stored.read()?,
                _ => stored.read::<JournalV1>()?.into(),
            },
        })
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        project.write_run_file(SHARD_FILE, render_as(VERSION, self)?.as_bytes())
    }
}

impl Settings {
    pub fn of(config: &Config, seeds: Vec<String>) -> Self {
        let globs: Vec<&str> = config.block.iter().map(|glob| glob.0.glob()).collect();
        Self {
            seeds,
            depth: config.depth,
            max_steps: config.max_steps,
            mode: config.network,
            allow4xx: config.allow4xx.clone(),
            a11y: config.a11y,
            no_rules: config.no_rules,
            block: digest(json!(globs).to_string()),
            now: config.now.as_ref().map(|now| now.0.to_string()),
            fast_forward_ms: config.fast_forward_ms,
            allow_overlap: config.allow_overlap.clone(),
        }
    }

    /// Sets what matters to planning and to the rules. The rest mattered only to the browser.
    pub fn apply_to(&self, config: &mut Config) {
        config.depth = self.depth;
        config.max_steps = self.max_steps;
        config.network = self.mode;
        config.allow4xx = self.allow4xx.clone();
        config.a11y = self.a11y;
        config.no_rules = self.no_rules;
    }
}

impl Origin {
    pub fn of(project: &Project, judge: &Judge, baseline: &Run) -> Result<Self> {
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").into(),
            baseline: digest(json!(baseline.graph).to_string()),
            config: config_digest(&project.config),
            rules: judge.fingerprints(),
            times: measurements::times(project)?,
        })
    }
}

/// It leaves out what each shard may have of its own: an address, credentials and a browser.
fn config_digest(config: &Config) -> String {
    let contexts = config.contexts().into_iter();
    let contexts: Vec<(bool, String)> = contexts
        .map(|context| (context.auth().is_some(), context.name))
        .collect();
    let shared = (
        contexts,
        &config.routes,
        config.writes,
        config.sealed,
        &config.destructive,
        &config.safe,
        config.probes,
        &config.timezone,
        &config.fill_text,
        config.viewport,
        config.clock,
    );
    // Keys that came later count only where they are set, so that older shards still fit.
    let mut later: String = config.allow_writes.iter().map(|write| &*write.0).collect();
    later.extend(
        config
            .ignore
            .selectors
            .iter()
            .chain(&config.ignore.screens)
            .map(String::as_str),
    );
    later.extend(config.severity.iter().map(|level| format!("{level:?}")));
    later.extend(config.values.keys().map(String::as_str));
    digest(format!("{shared:?}{later}"))
}
