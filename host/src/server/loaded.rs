//! The project and its plugins as they were at the latest call. Each call reads them afresh, so
//! that edits take effect.

use std::num::NonZeroU32;
use std::sync::Arc;

use miette::Diagnostic;
use parking_lot::Mutex;
use scout_model::error::Result;
use scout_model::text::{nearest, shorten};
use serde_json::json;

use crate::app::{App, Drawing};
use crate::plugins::{Offers, Plugin, Registry, ToolInfo};
use crate::project::Project;
use crate::project::config::{Config, Grant};

/// The `format` of a schema's property that names a kind of fixture.
const FIXTURE_KIND_FORMAT: &str = "scout-fixture-kind";
const LONGEST_SHOWN_NAME: usize = 80;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("there is no tool \"{name}\"")]
pub struct UnknownTool {
    name: String,
    #[help]
    hint: String,
}

pub struct LoadedProject {
    pub project: Arc<Project>,
    pub registry: Arc<Registry>,
    /// Kept, with its browser and sign-ins, for as long as the config stays the same.
    app: Arc<Mutex<Option<Arc<App>>>>,
}

impl LoadedProject {
    /// Blocks while new plugins compile.
    pub fn load(mut project: Project, previous: Option<&Self>) -> Result<Self> {
        let mut app = Arc::default();
        if let Some(previous) = previous
            && for_browser(&previous.project.config) == for_browser(&project.config)
        {
            project.secrets = previous.project.secrets.clone();
            app = Arc::clone(&previous.app);
        }
        let registry = Registry::load(&project);
        for failure in &registry.failures {
            if previous.is_none_or(|previous| !previous.registry.failures.contains(failure)) {
                tracing::error!("{}", failure.to_text());
            }
        }
        Ok(Self {
            project: Arc::new(project),
            registry: Arc::new(registry),
            app,
        })
    }

    /// The tools as a client is told of them.
    pub fn listed_tools(&self) -> Vec<ToolInfo> {
        let fixtures = self.registry.fixtures();
        let kinds: Vec<&str> = fixtures
            .iter()
            .map(|(kind, _)| kind.name.as_str())
            .collect();
        let mut tools = Vec::new();
        for (tool, plugin) in self.tools() {
            let mut tool = tool.clone();
            list_fixture_kinds(&mut tool, &kinds);
            fill_in_hints(&mut tool, &plugin.description.asks);
            tools.push(tool);
        }
        tools
    }

    pub fn find_tool(&self, name: &str) -> Result<(&ToolInfo, &Arc<Plugin>), UnknownTool> {
        if let Some(found) = self.tools().find(|(tool, _)| tool.name == name) {
            return Ok(found);
        }
        let names: Vec<&str> = self.tools().map(|(tool, _)| tool.name.as_str()).collect();
        let mut hint = match nearest(name, names.iter().copied()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("the tools are {}", names.join(", ")),
        };
        // The tool may be one of a plugin that did not load.
        for failure in &self.registry.failures {
            hint += &format!("\n{}", failure.to_text());
        }
        let name = shorten(name, LONGEST_SHOWN_NAME);
        Err(UnknownTool { name, hint })
    }

    pub fn app(&self) -> Result<Arc<App>> {
        let mut app = self.app.lock();
        match &*app {
            Some(app) => Ok(app.clone()),
            None => Ok(app
                .insert(App::new(self.project.clone(), Drawing::Needed)?)
                .clone()),
        }
    }

    pub fn take_app(&self) -> Option<Arc<App>> {
        self.app.lock().take()
    }

    fn tools(&self) -> impl Iterator<Item = (&ToolInfo, &Arc<Plugin>)> {
        self.registry.plugins.iter().flat_map(|plugin| {
            let tools = match &plugin.description.offers {
                Offers::Tools(tools) => tools.as_slice(),
                _ => &[],
            };
            tools.iter().map(move |tool| (tool, plugin))
        })
    }
}

/// The config without the keys that can change under a running browser.
fn for_browser(config: &Config) -> Config {
    Config {
        plugins: Vec::new(),
        idle_seconds: NonZeroU32::MIN,
        ..config.clone()
    }
}

/// To a client, a hint that is off is a promise. A tool that declares none has made no promise, so
/// if its plugin can act on the app, it gets the protocol's own defaults.
fn fill_in_hints(tool: &mut ToolInfo, grants: &[Grant]) {
    let has_hints = tool.read_only || tool.destructive || tool.idempotent || tool.open_world;
    let acts = |grant: &Grant| matches!(grant, Grant::Page | Grant::Attach | Grant::Walker);
    if !has_hints && grants.iter().any(acts) {
        tool.destructive = true;
        tool.open_world = true;
    }
}

fn list_fixture_kinds(tool: &mut ToolInfo, kinds: &[&str]) {
    let Some(properties) = tool.schema["properties"].as_object_mut() else {
        return;
    };
    for property in properties.values_mut() {
        if property["format"] == FIXTURE_KIND_FORMAT
            && let Some(property) = property.as_object_mut()
        {
            property.shift_remove("format");
            // An empty `enum` is no valid schema.
            if !kinds.is_empty() {
                property.insert("enum".into(), json!(kinds));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_without_hints_is_not_harmless_if_it_can_act() {
        for (read_only, grant, expected) in [
            (false, Grant::Page, true),
            (false, Grant::Attach, true),
            (false, Grant::Walker, true),
            (false, Grant::Graph, false),
            (true, Grant::Page, false),
        ] {
            let mut tool = ToolInfo {
                name: "tool".into(),
                description: String::new(),
                schema: json!({}),
                read_only,
                destructive: false,
                idempotent: false,
                open_world: false,
                takes_long: false,
            };
            let grants = [grant];
            fill_in_hints(&mut tool, &grants);
            assert_eq!(
                (tool.destructive, tool.open_world),
                (expected, expected),
                "{grants:?}"
            );
        }
    }
}
