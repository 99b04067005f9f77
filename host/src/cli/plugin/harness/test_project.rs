//! The project in which a plugin is tested. It holds a copy of the plugin's test files, and none of
//! the author's other files.

use std::io;
use std::path::Path;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use serde_json::Map;
use tempfile::TempDir;

use super::cases::Cases;
use super::file_server::FileServer;
use crate::plugins::{Description, Offers, built_in};
use crate::project::ProjectSource;
use crate::project::config::{Address, PluginEntry};

const COMPONENT: &str = "under-test.wasm";

pub struct TestProject {
    source: ProjectSource,
    server: FileServer,
    _folder: TempDir,
}

impl TestProject {
    /// Of `given`, only the command line's overrides are kept.
    pub async fn start(
        given: ProjectSource,
        component: &Path,
        tests: &Path,
        description: &Description,
        cases: &Cases,
    ) -> Result<Self> {
        let folder = copy_files(component, tests).into_diagnostic()?;
        let source = ProjectSource {
            dir: folder.path().into(),
            config: None,
            ..given
        };
        let plugins = plugin_entries(description, cases);
        Ok(Self {
            source: source.overridden(move |config| {
                config.plugins = plugins.clone();
                config.screenshots = false;
            }),
            server: FileServer::start(folder.path()).await.into_diagnostic()?,
            _folder: folder,
        })
    }

    /// The project, with one of its files as the app's entry.
    pub fn at(&self, page: &str) -> Result<ProjectSource> {
        let url = format!("http://{}/{page}", self.server.address);
        let url: Address = url.parse().into_diagnostic()?;
        let source = self.source.clone();
        Ok(source.overridden(move |config| config.url = Some(url.clone())))
    }
}

fn copy_files(component: &Path, tests: &Path) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::copy(component, folder.path().join(COMPONENT))?;
    for entry in ignore::Walk::new(tests).flatten() {
        if entry.file_type().is_some_and(|kind| kind.is_file())
            && let Ok(relative) = entry.path().strip_prefix(tests)
        {
            let copy = folder.path().join(relative);
            std::fs::create_dir_all(copy.with_file_name(""))?;
            std::fs::copy(entry.path(), copy)?;
        }
    }
    Ok(folder)
}

/// The plugin with all that it asks for, and any built-in that it replaces turned off.
fn plugin_entries(description: &Description, cases: &Cases) -> Vec<PluginEntry> {
    let mut entries = Vec::new();
    for plugin in built_in::PLUGINS {
        if let Ok((_, theirs)) = plugin.load()
            && clash(&theirs.offers, &description.offers)
        {
            entries.push(PluginEntry {
                enabled: Some(false),
                ..entry_named(plugin.name)
            });
        }
    }
    entries.push(PluginEntry {
        path: Some(COMPONENT.into()),
        grants: description.asks.clone(),
        options: cases.options.clone(),
        ..entry_named("under-test")
    });
    entries
}

fn clash(one: &Offers, other: &Offers) -> bool {
    let names = other.names();
    // Another probe's findings would pass for those of the one under test.
    let is_probe = matches!(one, Offers::Probe(_));
    one.kind() == other.kind() && (is_probe || one.names().iter().any(|name| names.contains(name)))
}

fn entry_named(name: &str) -> PluginEntry {
    PluginEntry {
        name: Some(name.into()),
        path: None,
        sha256: None,
        grants: Vec::new(),
        options: Map::new(),
        enabled: None,
    }
}
