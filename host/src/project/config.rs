//! The keys of `scout.config.json`. `docs/config.md` describes them.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use url::Url;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    pub url: Option<Address>,
    pub origins: Vec<Address>,
    pub web_server: Option<WebServer>,
    pub auth: Option<Auth>,
    pub contexts: Vec<Persona>,
    pub depth: u32,
    pub max_steps: u32,
    pub concurrency: Option<NonZeroUsize>,
    pub seeds: Vec<String>,
    pub routes: Vec<String>,
    pub network: Network,
    pub block: Vec<UrlGlob>,
    pub sealed: bool,
    pub writes: Writes,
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
            network: Network::Live,
            block: Vec::new(),
            sealed: false,
            writes: Writes::Safe,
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
            idle_seconds: NonZeroU32::MIN.saturating_add(30 * 60 - 1),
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
    /// The contexts, each with the sign-in that applies to it. Never empty.
    pub fn personas(&self) -> Vec<Persona> {
        let only = [Persona {
            name: "default".into(),
            auth: None,
            setup: Vec::new(),
        }];
        let listed = if self.contexts.is_empty() {
            &only
        } else {
            &self.contexts[..]
        };
        listed
            .iter()
            .map(|persona| Persona {
                auth: persona.auth.clone().or(Some(self.auth.clone())),
                ..persona.clone()
            })
            .collect()
    }

    /// Where a finding shows: `load SCREEN` or `SCREEN → ACTION`, after the context where there are several.
    pub fn place(&self, context: &str, place: String) -> String {
        if self.contexts.len() > 1 {
            format!("[{context}] {place}")
        } else {
            place
        }
    }

    /// Whether controls that look destructive are walked.
    pub fn walks_destructive(&self) -> bool {
        self.writes == Writes::All || self.network == Network::Replay
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WebServer {
    pub command: String,
    pub url: Option<Address>,
    /// Seconds.
    pub timeout: Option<u32>,
    pub reuse_existing: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Auth {
    #[serde(default)]
    pub steps: Vec<SetupStep>,
    pub wait_for: Option<String>,
    pub storage_state: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Persona {
    pub name: String,
    /// Left out: the project's. `null` or `false`: none.
    #[serde(default, deserialize_with = "own_auth")]
    auth: Option<Option<Auth>>,
    #[serde(default)]
    pub setup: Vec<SetupStep>,
}

impl Persona {
    pub fn auth(&self) -> Option<&Auth> {
        self.auth.as_ref()?.as_ref()
    }
}

fn own_auth<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Option<Auth>>, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Bool(false) => Ok(Some(None)),
        value => serde_json::from_value(value)
            .map(Some)
            .map_err(serde::de::Error::custom),
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "StepKeys")]
pub enum SetupStep {
    Goto(String),
    /// Changes the URL without loading a page.
    Route(String),
    Fill {
        field: String,
        text: String,
    },
    Click(String),
    Press(String),
    Eval(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepKeys {
    goto: Option<String>,
    route: Option<String>,
    fill: Option<String>,
    text: Option<String>,
    click: Option<String>,
    press: Option<String>,
    eval: Option<String>,
}

impl TryFrom<StepKeys> for SetupStep {
    type Error = &'static str;

    fn try_from(keys: StepKeys) -> Result<Self, Self::Error> {
        let fill = match (keys.fill, keys.text) {
            (Some(field), Some(text)) => Some(Self::Fill { field, text }),
            (None, None) => None,
            _ => return Err("`fill` and `text` go together"),
        };
        let all = [
            keys.goto.map(Self::Goto),
            keys.route.map(Self::Route),
            fill,
            keys.click.map(Self::Click),
            keys.press.map(Self::Press),
            keys.eval.map(Self::Eval),
        ];
        let mut given = all.into_iter().flatten();
        given
            .next()
            .filter(|_| given.next().is_none())
            .ok_or("a step needs exactly one of goto, route, fill, click, press and eval")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Network {
    Live,
    Record,
    Replay,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Writes {
    None,
    Safe,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Fast,
    Real,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewport {
    pub width: NonZeroU32,
    pub height: NonZeroU32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            width: NonZeroU32::MIN.saturating_add(1279),
            height: NonZeroU32::MIN.saturating_add(799),
        }
    }
}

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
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

/// A 4xx status, which may be written as a number, or a request: `404`, `GET /api/me`.
#[derive(Debug, Clone, PartialEq, Deserialize, serde::Serialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Expected(String);

impl FromStr for Expected {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_valid = text.split_whitespace().any(|word| {
            word.contains(['/', '*'])
                || word.starts_with('4')
                || word.bytes().all(|byte| byte.is_ascii_uppercase())
        });
        is_valid.then(|| Self(text.into())).ok_or(format!(
            "{text} is neither a status such as \"404\" nor a request such as \"GET /api/me\""
        ))
    }
}

impl TryFrom<serde_json::Value> for Expected {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
            .parse()
    }
}

/// Declares a value that is checked as it is read, from the config and from the command line alike.
macro_rules! checked {
    ($(#[$doc:meta])* $name:ident($inner:ty), $parse:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(pub $inner);

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let parse: fn(&str) -> Result<$inner, String> = $parse;
                parse(text.trim()).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    };
}

checked!(
    /// An HTTP or HTTPS URL.
    Address(Url),
    |text| {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.ok_or_else(|| format!("\"{text}\" is not a URL such as http://localhost:3000"))
    }
);
checked!(
    /// A glob in which `*` also matches `/`.
    UrlGlob(globset::Glob),
    |text| globset::Glob::new(text).map_err(|error| error.to_string())
);
checked!(
    /// A date or a time; UTC unless it has an offset.
    Instant(jiff::Timestamp),
    |text| {
        let in_utc = || text.parse::<jiff::civil::DateTime>()?.to_zoned(jiff::tz::TimeZone::UTC).map(|time| time.timestamp());
        text.parse().or_else(|_| in_utc()).map_err(|_| format!("\"{text}\" is not a time such as 2030-01-31T09:00:00Z"))
    }
);
checked!(
    /// An IANA name.
    TimeZone(String),
    |text| {
        let is_known = jiff::tz::db().is_definitively_empty() || jiff::tz::db().get(text).is_ok();
        is_known.then(|| text.to_owned()).ok_or_else(|| format!("\"{text}\" is not a time zone such as Europe/Berlin"))
    }
);
