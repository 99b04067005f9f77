//! The plugins that a project has: built in, dropped into its folder, or named in its config.

use std::sync::Arc;

use miette::Diagnostic;
use parking_lot::Mutex;
use scout_model::error::Explanation;
use scout_model::text::shorten;
use serde_json::{Map, Value, json};

use super::candidate::{Candidate, Candidates};
use super::description::{Description, FixtureKind, Offers, RuleInfo};
use super::error::LoadError;
use super::plugin::Plugin;
use crate::project::Project;
use crate::project::config::Config;

/// The default has no plugins.
#[derive(Default)]
pub struct Registry {
    pub plugins: Vec<Arc<Plugin>>,
    /// Why each of the others could not load.
    pub failures: Vec<Explanation>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("there is no fixture kind \"{name}\"")]
#[diagnostic(help("the kinds are {}", known.join(", ")))]
pub struct UnknownFixtureKind {
    name: String,
    known: Vec<String>,
}

impl Registry {
    /// Blocks while new plugins compile. One that fails leaves the others loaded.
    pub fn load(project: &Project) -> Self {
        let Candidates { found, unknown } = Candidates::of(project);
        load_new_in_parallel(project, &found);
        let mut registry = Self {
            plugins: Vec::new(),
            failures: unknown.iter().map(|error| Explanation::of(error)).collect(),
        };
        for candidate in &found {
            match registry.admit(project, candidate) {
                Ok(plugin) => registry.plugins.push(Arc::new(plugin)),
                Err(error) => registry.failures.push(cannot_load(candidate, &error)),
            }
        }
        registry
    }

    /// For a check, which must not pass with a rule missing. The error holds every failure.
    pub fn whole(self: Arc<Self>) -> Result<Arc<Self>, Explanation> {
        let Some((last, earlier)) = self.failures.split_last() else {
            return Ok(self);
        };
        let mut causes: Vec<String> = earlier.iter().map(Explanation::to_text).collect();
        causes.push(last.cause.clone());
        Err(Explanation {
            cause: causes.join("\n"),
            hint: last.hint.clone(),
        })
    }

    /// By rank, then by name.
    pub fn fixtures(&self) -> Vec<(&FixtureKind, &Arc<Plugin>)> {
        let mut fixtures = Vec::new();
        for plugin in &self.plugins {
            if let Offers::Fixture(kind) = &plugin.description.offers {
                fixtures.push((kind, plugin));
            }
        }
        fixtures.sort_by_key(|(kind, _)| (kind.rank, &kind.name));
        fixtures
    }

    /// The kind with this name, or else the first with this extension.
    pub fn fixture(&self, name: &str) -> Result<(&FixtureKind, &Arc<Plugin>), UnknownFixtureKind> {
        let all = self.fixtures();
        let has_extension = |kind: &FixtureKind| kind.extensions.iter().any(|one| one == name);
        let by_name = all.iter().find(|(kind, _)| kind.name == name);
        let by_extension = all.iter().find(|(kind, _)| has_extension(kind));
        let found = by_name.or(by_extension).copied();
        found.ok_or_else(|| UnknownFixtureKind {
            name: name.into(),
            known: all.iter().map(|(kind, _)| kind.name.clone()).collect(),
        })
    }

    /// In the order in which they are run.
    pub(super) fn rules(&self) -> impl Iterator<Item = (&RuleInfo, &Arc<Plugin>)> {
        self.plugins
            .iter()
            .filter_map(|plugin| match &plugin.description.offers {
                Offers::Rule(info) => Some((info, plugin)),
                Offers::Tools(_) | Offers::Fixture(_) | Offers::Probe(_) => None,
            })
    }

    fn admit(&self, project: &Project, candidate: &Candidate) -> Result<Plugin, LoadError> {
        let (code, description) = candidate.load(project)?;
        check_grants(candidate, &description)?;
        let plugin = Plugin {
            name: candidate.name.clone(),
            path: candidate.path().map(Into::into),
            options: options(&project.config, candidate, &description)?,
            code,
            description,
        };
        self.check_names(&plugin)?;
        Ok(plugin)
    }

    /// No two plugins may share a name, and no two tools, fixture kinds or oracles.
    fn check_names(&self, plugin: &Plugin) -> Result<(), LoadError> {
        let taken = |what: &str, name: &str, owner: &Plugin| LoadError::NameTaken {
            what: what.into(),
            name: name.into(),
            owner: owner.name.clone(),
            origin: owner.origin().into(),
        };
        let kind = plugin.description.offers.kind();
        let names = plugin.description.offers.names();
        for (index, name) in names.iter().enumerate() {
            let offers_it =
                |offers: &Offers| offers.kind() == kind && offers.names().contains(name);
            let mut others = self.plugins.iter();
            if let Some(owner) = others.find(|other| offers_it(&other.description.offers)) {
                return Err(taken(&kind.to_string(), name, owner));
            }
            if names[..index].contains(name) {
                return Err(taken(&kind.to_string(), name, plugin));
            }
        }
        match self.plugins.iter().find(|other| other.name == plugin.name) {
            Some(owner) => Err(taken("plugin", &plugin.name, owner)),
            None => Ok(()),
        }
    }
}

/// Compiling takes seconds, so each core takes its share. The candidates remember what came of it.
fn load_new_in_parallel(project: &Project, candidates: &[Candidate]) {
    let new: Vec<_> = candidates.iter().filter(|one| one.is_new()).collect();
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    let threads = new.len().min(cores);
    let queue = Mutex::new(new);
    let take_next = || queue.lock().pop();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(candidate) = take_next() {
                    _ = candidate.load(project);
                }
            });
        }
    });
}

fn cannot_load(candidate: &Candidate, error: &LoadError) -> Explanation {
    let name = &candidate.name;
    let origin = candidate.origin();
    Explanation {
        cause: format!("plugin \"{name}\" ({origin}) cannot load: {error}"),
        ..Explanation::of(error)
    }
}

/// A built-in is granted what it imports, unless the config lists its grants.
fn check_grants(candidate: &Candidate, description: &Description) -> Result<(), LoadError> {
    let granted = candidate.entry.map_or(&[][..], |entry| &entry.grants);
    if candidate.path().is_none() && granted.is_empty() {
        return Ok(());
    }
    let asks = &description.asks;
    let Some(missing) = asks.iter().find(|grant| !granted.contains(grant)) else {
        return Ok(());
    };
    let entry = match candidate.path() {
        Some(path) => json!({ "path": path, "grants": asks }),
        None => json!({ "name": candidate.name, "grants": asks }),
    };
    Err(LoadError::NotGranted {
        grant: json!(missing),
        entry: Box::new(entry),
    })
}

/// The options in the plugin's entry, and then the settings that a rule asks for and those lack.
fn options(
    config: &Config,
    candidate: &Candidate,
    description: &Description,
) -> Result<Map<String, Value>, LoadError> {
    let own_options = candidate.entry.map(|entry| entry.options.clone());
    let mut options = own_options.unwrap_or_default();
    let Offers::Rule(RuleInfo { traits, .. }) = &description.offers else {
        return Ok(options);
    };
    let setting = |key: &String| {
        let value = config.setting(key);
        value.ok_or_else(|| LoadError::UnknownSetting(shorten(key, 80)))
    };
    if let Some(key) = &traits.switch {
        setting(key)?;
    }
    for key in &traits.settings {
        options.entry(key).or_insert(setting(key)?);
    }
    Ok(options)
}
