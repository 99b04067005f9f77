//! Calls tool plugins. Each capability that they can be granted has a file of its own here.

mod action_log;
mod attach;
mod call;
mod files;
mod fixtures;
mod graph;
mod page;
mod proposals;
mod rules;
mod walker;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use self::call::Call;
use crate::model::text::{nearest, shorten};
use crate::project::config::{Config, Grant};
use crate::project::{Locator, Project};
use crate::sandbox::Registry;
use crate::sandbox::bindings::tool_exports;
use crate::sandbox::plugin::{Offers, Plugin, ToolInfo};
use crate::sessions::Sessions;
use crate::step::App;
use crate::{refusal, refuse};

const LARGEST_INPUT: usize = 1 << 20;
const LARGEST_TEXT: usize = 1 << 20;

pub enum Reply {
    Json(Value),
    Text(String),
    Png(Vec<u8>),
}

/// Hears how many steps are done, of how many.
pub type OnProgress = Box<dyn Fn(u32, u32) + Send>;

/// What a server keeps between calls.
pub struct Toolbox {
    locator: Locator,
    current: tokio::sync::Mutex<Option<Arc<Current>>>,
    sessions: Sessions,
    check: parking_lot::Mutex<Option<walker::RunningCheck>>,
    last_call: parking_lot::Mutex<Instant>,
    /// Held for reading by each call.
    running: tokio::sync::RwLock<()>,
}

/// The project as it was at the latest call.
struct Current {
    project: Arc<Project>,
    registry: Arc<Registry>,
    /// Kept, with its browser and sign-ins, for as long as the config stays the same.
    app: Arc<parking_lot::Mutex<Option<Arc<App>>>>,
}

impl Toolbox {
    pub fn new(locator: Locator) -> Arc<Self> {
        let (current, sessions, check, running) = Default::default();
        Arc::new(Self {
            locator,
            current,
            sessions,
            check,
            running,
            last_call: Instant::now().into(),
        })
    }

    /// Reads the config and the plugins afresh.
    async fn refresh(&self) -> Result<Arc<Current>> {
        let mut current = self.current.lock().await;
        let (locator, previous) = (self.locator.clone(), current.clone());
        let load = move || {
            let mut project = locator.open()?;
            let for_browser = |config: &Config| Config {
                plugins: Vec::new(),
                idle_seconds: NonZeroU32::MIN,
                ..config.clone()
            };
            let same = previous.as_ref().filter(|previous| {
                for_browser(&previous.project.config) == for_browser(&project.config)
            });
            same.iter()
                .for_each(|previous| project.secrets = previous.project.secrets.clone());
            let registry = Registry::load(&project);
            let was_reported = |failure: &&anyhow::Error| {
                previous
                    .iter()
                    .flat_map(|previous| &previous.registry.failures)
                    .any(|known| known.to_string() == failure.to_string())
            };
            registry
                .failures
                .iter()
                .filter(|failure| !was_reported(failure))
                .for_each(|failure| tracing::error!("{failure}"));
            anyhow::Ok(Current {
                app: same
                    .map(|previous| previous.app.clone())
                    .unwrap_or_default(),
                project: Arc::new(project),
                registry: Arc::new(registry),
            })
        };
        Ok(current
            .insert(Arc::new(tokio::task::spawn_blocking(load).await??))
            .clone())
    }

    /// While the config is broken, the tools from before stay listed, and each call says what is wrong.
    pub async fn list(&self) -> Result<Vec<ToolInfo>> {
        let current = match self.refresh().await {
            Ok(current) => current,
            Err(error) => self.current.lock().await.clone().ok_or(error)?,
        };
        let kinds: Vec<&str> = current
            .registry
            .fixtures()
            .into_iter()
            .map(|(kind, _)| kind.name.as_str())
            .collect();
        let mut tools: Vec<ToolInfo> = current.tools().map(|(tool, _)| tool.clone()).collect();
        let properties = tools
            .iter_mut()
            .filter_map(|tool| tool.schema["properties"].as_object_mut())
            .flat_map(|all| all.values_mut());
        for property in properties
            .filter(|property| property["format"] == "scout-fixture-kind")
            .filter_map(Value::as_object_mut)
        {
            property.shift_remove("format");
            property.extend((!kinds.is_empty()).then(|| ("enum".to_owned(), json!(kinds))));
        }
        Ok(tools)
    }

    /// An error is a refusal for the agent, free of secrets.
    pub async fn call(
        self: &Arc<Self>,
        name: &str,
        input: Value,
        cancel: CancellationToken,
        on_progress: OnProgress,
    ) -> Result<Reply> {
        let _running = self.running.read().await;
        *self.last_call.lock() = Instant::now();
        let current = self.refresh().await?;
        let (tool, plugin) = current.find(name)?;
        let input_text = check_input(tool, &input)?;
        let session = match [Grant::Page, Grant::Attach]
            .iter()
            .any(|grant| plugin.description.asks.contains(grant))
        {
            true => Some(self.sessions.enter(&session_name(&input)?).await?),
            false => None,
        };
        let (plugin, call) = (
            plugin.clone(),
            Call::new(self.clone(), current.clone(), name, session, on_progress),
        );
        // On a thread of its own, a guest that spins holds up no other call.
        let ran = tokio::task::spawn_blocking(move || call.run(&plugin, &input_text, cancel)).await;
        let ran = ran.map_err(
            |panic| refusal!("Scout failed inside {name}: {panic}"; "this is a bug in Scout; other calls still work"),
        )?;
        *self.last_call.lock() = Instant::now();
        let secrets = &current.project.secrets;
        ran.and_then(|reply| checked_reply(name, reply))
            .map_err(|error| anyhow!(secrets.redacted(&shorten(&error.to_string(), 4000))))
    }

    /// Whether a check was started whose result nobody has fetched yet.
    pub fn is_checking(&self) -> bool {
        self.check.lock().is_some()
    }

    pub async fn close_if_idle(&self) {
        let Some(seconds) = self
            .current
            .lock()
            .await
            .as_ref()
            .map(|current| current.project.config.idle_seconds)
        else {
            return;
        };
        let is_idle = self.last_call.lock().elapsed() > Duration::from_secs(seconds.get().into())
            && self.running.try_write().is_ok();
        if is_idle
            && self
                .check
                .lock()
                .as_ref()
                .is_none_or(walker::RunningCheck::is_over)
        {
            self.close_browser().await;
        }
    }

    async fn close_browser(&self) {
        self.sessions.clear();
        let app = self
            .current
            .lock()
            .await
            .as_ref()
            .and_then(|current| current.app.lock().take());
        if let Some(app) = app {
            app.stop_browser().await;
        }
    }

    /// Stops whatever is running, and the browser.
    pub async fn close(&self) {
        let check = self.check.lock().take();
        if let Some(check) = check {
            check.stop().await;
        }
        self.close_browser().await;
    }
}

impl Current {
    fn tools(&self) -> impl Iterator<Item = (&ToolInfo, &Arc<Plugin>)> {
        self.registry.plugins.iter().flat_map(|plugin| {
            let tools = if let Offers::Tools(tools) = &plugin.description.offers {
                &tools[..]
            } else {
                &[]
            };
            tools.iter().map(move |tool| (tool, plugin))
        })
    }

    fn find(&self, name: &str) -> Result<(&ToolInfo, &Arc<Plugin>)> {
        self.tools()
            .find(|(tool, _)| tool.name == name)
            .ok_or_else(|| {
                let failures: String = self
                    .registry
                    .failures
                    .iter()
                    .map(|failure| format!("\n{failure}"))
                    .collect();
                let names: Vec<&str> = self.tools().map(|(tool, _)| tool.name.as_str()).collect();
                let hint = nearest(name, names.clone())
                    .map_or(format!("the tools are {}", names.join(", ")), |near| {
                        format!("did you mean {near}?")
                    });
                refusal!("there is no tool \"{}\"", shorten(name, 80); "{hint}{failures}")
            })
    }

    fn app(&self) -> Result<Arc<App>> {
        let mut app = self.app.lock();
        match &*app {
            Some(app) => Ok(app.clone()),
            None => Ok(app.insert(App::new(self.project.clone(), true)?).clone()),
        }
    }
}

/// A misspelt parameter would otherwise be ignored, and the tool do something else than was meant.
fn check_input(tool: &ToolInfo, input: &Value) -> Result<String> {
    const ALIASES: [&str; 6] = [
        "session",
        "session_id",
        "ref",
        "index",
        "objective",
        "tab_id",
    ];
    let Some(fields) = input.as_object() else {
        refuse!("the input is not a JSON object"; "pass one, such as {{}}")
    };
    let known: Vec<&str> = tool.schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name.as_str())
        .collect();
    let is_unknown =
        |name: &&String| !known.contains(&name.as_str()) && !ALIASES.contains(&name.as_str());
    if let Some((unknown, near)) = fields
        .keys()
        .filter(is_unknown)
        .find_map(|name| Some((name, nearest(name, known.clone())?)))
    {
        refuse!("{} has no parameter \"{}\"", tool.name, shorten(unknown, 80); "did you mean \"{near}\"?");
    }
    // Some clients send null for whatever they leave out.
    let text = Value::from_iter(
        fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.clone(), value.clone())),
    )
    .to_string();
    if text.len() > LARGEST_INPUT {
        refuse!("the input has {} bytes, past the limit of 1 MiB", text.len(); "send less");
    }
    Ok(text)
}

fn session_name(input: &Value) -> Result<String> {
    match [&input["session_id"], &input["session"]]
        .into_iter()
        .find(|name| !name.is_null())
    {
        None => Ok("default".into()),
        Some(Value::String(name)) => Ok(name.clone()),
        Some(_) => {
            refuse!("`session_id` is not a string"; "give the session a name, such as \"admin\"")
        }
    }
}

fn checked_reply(name: &str, reply: tool_exports::Reply) -> Result<Reply> {
    match reply {
        tool_exports::Reply::Json(text) | tool_exports::Reply::Text(text)
            if text.len() > LARGEST_TEXT =>
        {
            refuse!("{name} answered with {} bytes, past the limit of 1 MiB", text.len(); "the plugin should give its result a page at a time")
        }
        tool_exports::Reply::Json(text) => match serde_json::from_str(&text) {
            Ok(object @ Value::Object(_)) => Ok(Reply::Json(object)),
            _ => {
                refuse!("{name} answered with something other than a JSON object"; "the plugin should return an object, or text")
            }
        },
        tool_exports::Reply::Text(text) => Ok(Reply::Text(text)),
        tool_exports::Reply::Png(bytes) => Ok(Reply::Png(bytes)),
    }
}
