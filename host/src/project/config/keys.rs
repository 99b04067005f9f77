//! The config's keys and their defaults.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use scout_policy::{NetworkMode, Policy, Writes};
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Auth, ContextConfig};
use super::plugin_entry::PluginEntry;
use super::values::{Address, AllowedWrite, Expected, Instant, TimeZone, UrlGlob};

const IDLE_SECONDS: NonZeroU32 = NonZeroU32::new(30 * 60).unwrap();
const VIEWPORT_WIDTH: NonZeroU32 = NonZeroU32::new(1280).unwrap();
const VIEWPORT_HEIGHT: NonZeroU32 = NonZeroU32::new(800).unwrap();

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    pub url: Option<Address>,
    pub origins: Vec<Address>,
    pub web_server: Option<WebServer>,
    pub auth: Option<Auth>,
    pub contexts: Vec<ContextConfig>,
    pub depth: u32,
    pub max_steps: u32,
    pub concurrency: Option<NonZeroUsize>,
    pub seeds: Vec<String>,
    pub routes: Vec<String>,
    pub network: NetworkMode,
    pub block: Vec<UrlGlob>,
    pub sealed: bool,
    pub writes: Writes,
    pub allow_writes: Vec<AllowedWrite>,
    pub reset: Option<Reset>,
    pub destructive: Vec<String>,
    pub safe: Vec<String>,
    pub probes: bool,
    pub allow4xx: Vec<Expected>,
    pub ignore_console: Vec<String>,
    pub allow_overlap: Option<String>,
    pub now: Option<Instant>,
    pub timezone: TimeZone,
    pub fast_forward_ms: u32,
    pub fill_text: String,
    pub viewport: Viewport,
    pub clock: Clock,
    pub browser_args: Vec<String>,
    /// How long a server keeps its browser without a call.
    pub idle_seconds: NonZeroU32,
    pub a11y: bool,
    pub screenshots: bool,
    pub root: String,
    pub baseline: String,
    pub upload_roots: Vec<PathBuf>,
    pub plugins: Vec<PluginEntry>,
    // Only the command line sets these.
    #[serde(skip)]
    pub headed: bool,
    #[serde(skip)]
    pub cdp: Option<String>,
    #[serde(skip)]
    pub no_rules: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            schema: None,
            url: None,
            origins: Vec::new(),
            web_server: None,
            auth: None,
            contexts: Vec::new(),
            depth: 3,
            max_steps: 1000,
            concurrency: None,
            seeds: Vec::new(),
            routes: Vec::new(),
            network: NetworkMode::Live,
            block: Vec::new(),
            sealed: false,
            writes: Writes::Safe,
            allow_writes: Vec::new(),
            reset: None,
            destructive: Vec::new(),
            safe: Vec::new(),
            probes: true,
            allow4xx: Vec::new(),
            ignore_console: Vec::new(),
            allow_overlap: None,
            now: None,
            timezone: TimeZone("UTC".into()),
            fast_forward_ms: 5000,
            fill_text: "scout".into(),
            viewport: Viewport::default(),
            clock: Clock::Fast,
            browser_args: Vec::new(),
            idle_seconds: IDLE_SECONDS,
            a11y: true,
            screenshots: true,
            root: ".".into(),
            baseline: "scout".into(),
            upload_roots: Vec::new(),
            plugins: Vec::new(),
            headed: false,
            cdp: None,
            no_rules: false,
        }
    }
}

impl Config {
    /// The contexts, each with the sign-in that applies to it. There is always at least one.
    pub fn contexts(&self) -> Vec<ContextConfig> {
        let mut contexts = self.contexts.clone();
        if contexts.is_empty() {
            contexts.push(ContextConfig::named("default"));
        }
        for context in &mut contexts {
            context.inherit_auth(self.auth.as_ref());
        }
        contexts
    }

    /// The keys that say what Scout may do to the app.
    pub fn policy(&self) -> Policy {
        Policy {
            writes: self.writes,
            allow_writes: self
                .allow_writes
                .iter()
                .map(|write| write.0.clone())
                .collect(),
            network: self.network,
            sealed: self.sealed,
            block: self.block.iter().map(|glob| glob.0.clone()).collect(),
            destructive: self.destructive.clone(),
            safe: self.safe.clone(),
            fill_text: self.fill_text.clone(),
            probes: self.probes,
        }
    }

    /// Whether the data is put back during a walk, which no other tab may then be in the middle of.
    pub fn resets_between_steps(&self) -> bool {
        self.reset.is_some() && self.policy().lets_data_change()
    }

    /// One of the keys that a rule plugin may ask for by name.
    pub fn setting(&self, key: &str) -> Option<Value> {
        match key {
            "a11y" => Some(json!(self.a11y)),
            "allow4xx" => Some(json!(self.allow4xx)),
            "ignoreConsole" => Some(json!(self.ignore_console)),
            _ => None,
        }
    }
}

/// A command that starts the app.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WebServer {
    pub command: String,
    pub url: Option<Address>,
    /// In seconds.
    pub timeout: Option<u32>,
    pub reuse_existing: Option<bool>,
}

/// How the app's data is put back.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "ResetKeys")]
pub enum Reset {
    Command(String),
    /// A URL, or a path of the app's, that gets a POST.
    Url(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `command` or `url`")]
struct ResetKeys {
    command: Option<String>,
    url: Option<String>,
}

impl TryFrom<ResetKeys> for Reset {
    type Error = &'static str;

    fn try_from(keys: ResetKeys) -> Result<Self, Self::Error> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        match (given(keys.command), given(keys.url)) {
            (Some(command), None) => Ok(Self::Command(command)),
            (None, Some(url)) => Ok(Self::Url(url)),
            _ => Err("give either `command` or `url`"),
        }
    }
}

/// Whether a page's timers are fired early. Shards store a digest of its `Debug` form.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Fast,
    Real,
}

/// In CSS pixels. Shards store a digest of its `Debug` form.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewport {
    pub width: NonZeroU32,
    pub height: NonZeroU32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            width: VIEWPORT_WIDTH,
            height: VIEWPORT_HEIGHT,
        }
    }
}
