//! The plugins that a project has: built in, dropped into its folder, or named in its config.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use anyhow::{Error, Result, anyhow};
use parking_lot::Mutex;
use serde_json::json;

use super::built_in;
use super::plugin::{BUILT_IN, Code, Description, Kind, LARGEST_COMPONENT, Offers, Plugin};
use crate::model::text::{digest, nearest};
use crate::project::Project;
use crate::project::config::PluginEntry;
use crate::{refusal, refuse};

type Loaded = (Arc<Code>, Description);
/// The file's stamp, and what came of loading it.
type Attempt = (Option<(SystemTime, u64)>, Result<Loaded, String>);

/// What has been loaded, by origin, so that a server can look at its plugins afresh for each call.
static LOADED: LazyLock<Mutex<HashMap<String, Attempt>>> = LazyLock::new(Mutex::default);

#[derive(Default)]
pub struct Registry {
    pub plugins: Vec<Arc<Plugin>>,
    /// Why each of the others could not load.
    pub failures: Vec<Error>,
}

struct Candidate<'a> {
    name: String,
    /// Nothing for a built-in.
    path: Option<String>,
    entry: Option<&'a PluginEntry>,
}

impl Registry {
    /// Blocks while new plugins compile. One that fails leaves the others loaded.
    pub fn load(project: &Project) -> Self {
        let mut registry = Self::default();
        let candidates = candidates(project, &mut registry.failures);
        let is_new = |candidate: &&Candidate| !LOADED.lock().contains_key(candidate.origin());
        let queue = Mutex::new(candidates.iter().filter(is_new).collect::<Vec<_>>());
        let threads = queue
            .lock()
            .len()
            .min(std::thread::available_parallelism().map_or(2, usize::from));
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    std::iter::from_fn(|| queue.lock().pop())
                        .for_each(|candidate| _ = candidate.load(project))
                });
            }
        });
        let mut claims = BTreeMap::new();
        for candidate in &candidates {
            match candidate.admit(project, &mut claims) {
                Ok(plugin) => registry.plugins.push(Arc::new(plugin)),
                Err(error) => registry.failures.push(anyhow!(
                    "plugin \"{}\" ({}) cannot load: {error}",
                    candidate.name,
                    candidate.shown()
                )),
            }
        }
        registry
    }

    /// For a check, which must not pass with a rule missing.
    pub fn whole(self: Arc<Self>) -> Result<Arc<Self>> {
        if self.failures.is_empty() {
            Ok(self)
        } else {
            Err(anyhow!(
                self.failures
                    .iter()
                    .map(Error::to_string)
                    .collect::<Vec<_>>()
                    .join("\n")
            ))
        }
    }

    /// By rank, then by name.
    pub fn fixtures(&self) -> Vec<(&Kind, &Arc<Plugin>)> {
        let mut all: Vec<_> = (self.plugins.iter())
            .filter_map(|plugin| {
                if let Offers::Fixture(kind) = &plugin.description.offers {
                    Some((kind, plugin))
                } else {
                    None
                }
            })
            .collect();
        all.sort_by_key(|(kind, _)| (kind.rank, &kind.name));
        all
    }

    pub fn fixture(&self, name: &str) -> Result<(&Kind, &Arc<Plugin>)> {
        let all = self.fixtures();
        let by_extension = || {
            all.iter()
                .find(|(kind, _)| kind.extensions.iter().any(|extension| extension == name))
        };
        all.iter().find(|(kind, _)| kind.name == name).or_else(by_extension).copied().ok_or_else(|| {
            let names: Vec<&str> = all.iter().map(|(kind, _)| kind.name.as_str()).collect();
            refusal!("there is no fixture kind \"{name}\""; "the kinds are {}", names.join(", "))
        })
    }
}

fn candidates<'a>(project: &'a Project, failures: &mut Vec<Error>) -> Vec<Candidate<'a>> {
    let entries = &project.config.plugins;
    let stem = |path: &str| {
        Path::new(path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut all: Vec<Candidate> = built_in::PLUGINS
        .iter()
        .map(|plugin| Candidate {
            name: plugin.name.into(),
            path: None,
            entry: None,
        })
        .collect();
    let listed: Vec<Candidate> = (entries.iter())
        .filter_map(|entry| {
            entry
                .path
                .as_deref()
                .map(|path| (entry, path.trim_start_matches("./")))
        })
        .map(|(entry, path)| Candidate {
            name: entry.name.clone().unwrap_or_else(|| stem(path)),
            path: Some(path.into()),
            entry: Some(entry),
        })
        .collect();
    let folder = project.stored("plugins");
    let dropped = project
        .fence
        .list(&folder)
        .into_iter()
        .filter(|file| file.ends_with(".wasm") && !file.starts_with('.'));
    let dropped = dropped.map(|file| Candidate {
        name: stem(&file),
        path: Some(format!("{folder}/{file}")),
        entry: None,
    });
    all.extend(
        dropped.filter(|candidate| !listed.iter().any(|other| other.path == candidate.path)),
    );
    all.extend(listed);
    for (entry, name) in entries
        .iter()
        .filter(|entry| entry.path.is_none())
        .filter_map(|entry| Some((entry, entry.name.as_ref()?)))
    {
        // Turning off a name turns off the built-in, which leaves the name to its replacement.
        match all
            .iter()
            .position(|candidate| candidate.name == *name && candidate.entry.is_none())
            .or(all.iter().position(|candidate| candidate.name == *name))
        {
            Some(index) if entry.enabled == Some(false) => _ = all.remove(index),
            Some(index) => all[index].entry = all[index].entry.or(Some(entry)),
            None => {
                let near = nearest(name, all.iter().map(|candidate| candidate.name.as_str()));
                let hint = near.map_or("`scout plugin list` shows the names".into(), |near| {
                    format!("did you mean \"{near}\"?")
                });
                failures.push(
                    refusal!("the config names a plugin \"{name}\" that does not exist"; "{hint}"),
                );
            }
        }
    }
    all.retain(|candidate| {
        candidate
            .entry
            .is_none_or(|entry| entry.enabled != Some(false))
    });
    all
}

impl Candidate<'_> {
    fn origin(&self) -> &str {
        self.path.as_deref().unwrap_or(&self.name)
    }

    fn shown(&self) -> &str {
        self.path.as_deref().unwrap_or(BUILT_IN)
    }

    /// The outer error is not remembered, since it may pass without the file changing.
    fn read(&self, project: &Project) -> Result<Result<Loaded>> {
        if let Some(plugin) = built_in::PLUGINS
            .iter()
            .find(|plugin| self.path.is_none() && plugin.name == self.name)
        {
            return Ok(plugin.load());
        }
        let bytes = project.fence.read(self.origin(), LARGEST_COMPONENT)?;
        let bytes = bytes.ok_or_else(
            || refusal!("the file does not exist"; "its path starts at the project's folder"),
        )?;
        let code = Code::new(digest(&bytes), bytes.into());
        // A file that fails its pin is not even compiled.
        self.check_pin(&code)?;
        Ok(code
            .describe(&self.name)
            .map(|description| (code, description)))
    }

    fn check_pin(&self, code: &Code) -> Result<()> {
        match self.entry.and_then(|entry| entry.sha256.as_ref()) {
            Some(pin) if !pin.eq_ignore_ascii_case(&code.hash) => {
                refuse!("its sha256 is {}, and the config pins {pin}", code.hash; "if you meant to change the file, update the pin")
            }
            _ => Ok(()),
        }
    }

    fn load(&self, project: &Project) -> Result<Loaded> {
        let stamp = self
            .path
            .as_ref()
            .and_then(|path| project.fence.stamp(path));
        let known = LOADED
            .lock()
            .get(self.origin())
            .filter(|(known, _)| *known == stamp)
            .map(|(_, loaded)| loaded.clone());
        let loaded = match known {
            Some(loaded) => loaded,
            None => {
                let loaded = self.read(project)?.map_err(|error| error.to_string());
                LOADED
                    .lock()
                    .insert(self.origin().into(), (stamp, loaded.clone()));
                loaded
            }
        };
        let loaded = loaded.map_err(|cause| anyhow!(cause))?;
        self.check_pin(&loaded.0).map(|()| loaded)
    }

    /// `claims` holds who has each name so far.
    fn admit(
        &self,
        project: &Project,
        claims: &mut BTreeMap<(&'static str, String), (String, String)>,
    ) -> Result<Plugin> {
        let (code, description) = self.load(project)?;
        let granted = self.entry.map_or(&[][..], |entry| &entry.grants);
        // A built-in is granted what it imports, unless the config lists its grants.
        let is_trusted = self.path.is_none() && granted.is_empty();
        if let Some(missing) = description
            .asks
            .iter()
            .find(|grant| !is_trusted && !granted.contains(grant))
        {
            let line = match &self.path {
                Some(path) => json!({ "path": path, "grants": description.asks }),
                None => json!({ "name": self.name, "grants": description.asks }),
            };
            refuse!("it imports {}, which is not granted", json!(missing); "if you trust it, put {line} under \"plugins\" in scout.config.json");
        }
        let kind = description.offers.kind();
        let mut wanted = BTreeMap::new();
        for claim in description
            .offers
            .names()
            .into_iter()
            .map(|name| (kind, name.to_owned()))
            .chain([("plugin", self.name.clone())])
        {
            if let Some((other, origin)) = claims.get(&claim).or(wanted.get(&claim)) {
                refuse!("the {} name \"{}\" is taken by plugin \"{other}\" ({origin})", claim.0, claim.1;
                    "to replace that one, put {{\"name\": \"{other}\", \"enabled\": false}} under \"plugins\"; or rename this one");
            }
            wanted.insert(claim, (self.name.clone(), self.shown().to_owned()));
        }
        claims.append(&mut wanted);

        let mut options = self
            .entry
            .map(|entry| entry.options.clone())
            .unwrap_or_default();
        // These two keys of the config are options of whichever plugin is that oracle.
        match (kind, &description.offers.names()[..]) {
            ("rule", ["network"]) => {
                _ = options
                    .entry("allow4xx")
                    .or_insert(json!(project.config.allow4xx))
            }
            ("rule", ["script"]) => {
                _ = options
                    .entry("ignoreConsole")
                    .or_insert(json!(project.config.ignore_console))
            }
            _ => {}
        }
        Ok(Plugin {
            name: self.name.clone(),
            origin: self.shown().into(),
            options,
            code,
            description,
        })
    }
}
