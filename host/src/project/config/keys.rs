//! The config's keys and their defaults.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use scout_model::edition::Edition;
use scout_model::network::Credentials;
use scout_policy::{NetworkMode, Policy, Writes};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::context::{Auth, ContextConfig};
use super::device::Viewport;
use super::hunt::HuntOptions;
use super::plugin_entry::PluginEntry;
use super::values::{
    Address, AllowedWrite, Expected, HeaderName, HeaderValue, Instant, Locale, TimeZone, UrlGlob,
};

const HUNT_TIME: Duration = Duration::from_secs(60);
const IDLE_SECONDS: NonZeroU32 = NonZeroU32::new(30 * 60).unwrap();
const SETTLE_TIMEOUT_MS: NonZeroU32 = NonZeroU32::new(30_000).unwrap();

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    pub url: Option<Address>,
    pub origins: Vec<Address>,
    pub web_server: Option<WebServer>,
    pub auth: Option<Auth>,
    pub http_credentials: Option<Credentials>,
    pub headers: BTreeMap<HeaderName, HeaderValue>,
    /// By default, whether the app is on this machine.
    pub ignore_https_errors: Option<bool>,
    pub locale: Option<Locale>,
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
    pub ignore: Ignore,
    /// By the oracle's name.
    pub severity: BTreeMap<String, Level>,
    pub ignore_console: Vec<String>,
    pub allow_overlap: Option<String>,
    pub now: Option<Instant>,
    pub timezone: TimeZone,
    pub fast_forward_ms: u32,
    pub settle_timeout_ms: NonZeroU32,
    pub fill_text: String,
    /// By a field's label or name.
    pub values: BTreeMap<String, String>,
    pub viewport: Viewport,
    pub clock: Clock,
    pub browser_args: Vec<String>,
    /// How long a server keeps its browser without a call.
    pub idle_seconds: NonZeroU32,
    pub a11y: bool,
    pub screenshots: bool,
    pub script_coverage: bool,
    pub root: String,
    pub baseline: String,
    pub upload_roots: Vec<PathBuf>,
    pub plugins: Vec<PluginEntry>,
    #[serde(skip)]
    pub is_url_from_flag: bool,
    /// Where the file does not mean what its author may expect. Each run's notes say so.
    #[serde(skip)]
    pub differences: Vec<&'static str>,

    // Only the command line sets these.
    #[serde(skip)]
    pub headed: bool,
    #[serde(skip)]
    pub cdp: Vec<String>,
    #[serde(skip)]
    pub no_rules: bool,
    /// When the run has to be over.
    #[serde(skip)]
    pub deadline: Option<std::time::Instant>,
    #[serde(skip)]
    pub hunt: Option<HuntOptions>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            schema: None,
            url: None,
            origins: Vec::new(),
            web_server: None,
            auth: None,
            http_credentials: None,
            headers: BTreeMap::new(),
            ignore_https_errors: None,
            locale: None,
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
            ignore: Ignore::default(),
            severity: BTreeMap::new(),
            ignore_console: Vec::new(),
            allow_overlap: None,
            now: None,
            timezone: TimeZone("UTC".into()),
            fast_forward_ms: 5000,
            settle_timeout_ms: SETTLE_TIMEOUT_MS,
            fill_text: "scout".into(),
            values: BTreeMap::new(),
            viewport: Viewport::default(),
            clock: Clock::Fast,
            browser_args: Vec::new(),
            idle_seconds: IDLE_SECONDS,
            a11y: true,
            screenshots: true,
            script_coverage: true,
            root: ".".into(),
            baseline: "scout".into(),
            upload_roots: Vec::new(),
            plugins: Vec::new(),
            is_url_from_flag: false,
            differences: Vec::new(),
            headed: false,
            cdp: Vec::new(),
            no_rules: false,
            deadline: None,
            hunt: None,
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
            values: self.values.clone(),
            probes: self.probes,
            // A hunt's later trials, and the steps of its findings, go through those records.
            keeps_own_records: self.hunt.is_some(),
            edition: Edition::LATEST,
            ignored_screens: self.ignore.screens.clone(),
        }
    }

    /// Makes the run a hunt. That never replaces the recording, and ends after a minute by default.
    pub fn begin_hunt(&mut self, options: HuntOptions) {
        self.hunt = Some(options);
        self.deadline = self
            .deadline
            .or(Some(std::time::Instant::now() + HUNT_TIME));
        if self.network == NetworkMode::Record {
            self.network = NetworkMode::Live;
        }
    }

    /// Each whole URL at which the config says that the app is.
    pub fn urls(&self) -> Vec<Url> {
        let served = self.web_server.iter().flat_map(|server| &server.url);
        let addresses = self.url.iter().chain(&self.origins).chain(served);
        let seeds = self.seeds.iter().filter_map(|seed| Url::parse(seed).ok());
        addresses
            .map(|address| address.0.clone())
            .chain(seeds)
            .collect()
    }

    pub fn settle_timeout(&self) -> Duration {
        Duration::from_millis(self.settle_timeout_ms.get().into())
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

/// What is neither walked nor compared.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ignore {
    pub selectors: Vec<String>,
    pub screens: Vec<String>,
}

/// What an oracle's errors and warnings count as.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Off,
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
