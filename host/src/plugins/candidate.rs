//! Finds the components that a project means to have, and reads them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use miette::Diagnostic;
use parking_lot::Mutex;
use scout_model::error::Error;
use scout_model::text::{digest, nearest};

use super::built_in::{self, BuiltIn};
use super::code::Code;
use super::description::Description;
use super::error::LoadError;
use super::plugin::BUILT_IN;
use crate::project::Project;
use crate::project::config::PluginEntry;
use crate::project::files::Stamp;

pub const LARGEST_COMPONENT: u64 = 64 << 20;

/// What has been loaded, by path or by a built-in's name, so that a server can afford to look at
/// its plugins afresh for each call.
static ATTEMPTS: LazyLock<Mutex<HashMap<String, Attempt>>> = LazyLock::new(Mutex::default);

type Loaded = (Arc<Code>, Description);

struct Attempt {
    /// That of the file at the time. A built-in has none.
    stamp: Option<Stamp>,
    result: Result<Loaded, LoadError>,
}

/// A component that is not loaded yet.
pub struct Candidate<'a> {
    pub name: String,
    source: Source,
    /// What the config says about it.
    pub entry: Option<&'a PluginEntry>,
}

enum Source {
    BuiltIn(&'static BuiltIn),
    /// From the project's folder.
    File(String),
}

/// The built-ins, then the files in the project's plugin folder, then those that the config lists.
/// Rules are run in this order.
pub struct Candidates<'a> {
    pub found: Vec<Candidate<'a>>,
    pub unknown: Vec<UnknownPlugin>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the config names a plugin \"{name}\" that does not exist")]
pub struct UnknownPlugin {
    name: String,
    #[help]
    hint: String,
}

impl<'a> Candidates<'a> {
    pub fn of(project: &'a Project) -> Self {
        let entries = &project.config.plugins;
        let listed: Vec<_> = entries.iter().filter_map(Candidate::listed).collect();
        let mut dropped = dropped_into_folder(project);
        dropped.retain(|file| listed.iter().all(|other| other.path() != file.path()));

        let built_in = built_in::PLUGINS.iter().map(Candidate::built_in);
        let mut candidates = Self {
            found: built_in.chain(dropped).chain(listed).collect(),
            unknown: Vec::new(),
        };
        for entry in entries {
            if let (Some(name), None) = (&entry.name, &entry.path) {
                candidates.apply_entry(name, entry);
            }
        }
        let is_on = |candidate: &Candidate| !candidate.entry.is_some_and(turns_off);
        candidates.found.retain(is_on);
        candidates
    }

    /// Applies an entry of the config that has a name and no path.
    fn apply_entry(&mut self, name: &str, entry: &'a PluginEntry) {
        // Turning off a name turns off the built-in, which leaves the name to its replacement.
        let has_name = |candidate: &Candidate| candidate.name == name;
        let lacks_entry = |candidate: &Candidate| has_name(candidate) && candidate.entry.is_none();
        let first_choice = self.found.iter().position(lacks_entry);
        match first_choice.or_else(|| self.found.iter().position(has_name)) {
            Some(index) if turns_off(entry) => _ = self.found.remove(index),
            Some(index) => _ = self.found[index].entry.get_or_insert(entry),
            None => self.note_unknown(name),
        }
    }

    fn note_unknown(&mut self, name: &str) {
        let names = self.found.iter().map(|candidate| candidate.name.as_str());
        let hint = match nearest(name, names) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "`scout plugin list` shows the names".into(),
        };
        let name = name.into();
        self.unknown.push(UnknownPlugin { name, hint });
    }
}

fn turns_off(entry: &PluginEntry) -> bool {
    entry.enabled == Some(false)
}

fn dropped_into_folder<'a>(project: &Project) -> Vec<Candidate<'a>> {
    let folder = project.stored("plugins");
    let files = project.files.list(&folder).into_iter();
    files
        .filter(|file| file.ends_with(".wasm") && !file.starts_with('.'))
        .map(|file| Candidate {
            name: file_stem(&file),
            source: Source::File(format!("{folder}/{file}")),
            entry: None,
        })
        .collect()
}

fn file_stem(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

impl<'a> Candidate<'a> {
    fn built_in(plugin: &'static BuiltIn) -> Self {
        Self {
            name: plugin.name.into(),
            source: Source::BuiltIn(plugin),
            entry: None,
        }
    }

    fn listed(entry: &'a PluginEntry) -> Option<Self> {
        let path = entry.path.as_deref()?.trim_start_matches("./");
        Some(Self {
            name: entry.name.clone().unwrap_or_else(|| file_stem(path)),
            source: Source::File(path.into()),
            entry: Some(entry),
        })
    }

    /// A built-in has none.
    pub fn path(&self) -> Option<&str> {
        match &self.source {
            Source::BuiltIn(_) => None,
            Source::File(path) => Some(path),
        }
    }

    /// Its path, or `built-in`.
    pub fn origin(&self) -> &str {
        self.path().unwrap_or(BUILT_IN)
    }

    /// Whether this process has yet to try to load it.
    pub fn is_new(&self) -> bool {
        !ATTEMPTS.lock().contains_key(self.key())
    }

    /// Blocks if it must be compiled.
    pub fn load(&self, project: &Project) -> Result<Loaded, LoadError> {
        let (code, description) = self.load_once(project)?;
        // The config may have gained a pin since the component was first loaded.
        self.check_pin(&code)?;
        Ok((code, description))
    }

    /// Gives what the last attempt gave, unless the file has changed since.
    fn load_once(&self, project: &Project) -> Result<Loaded, LoadError> {
        let stamp = self.path().and_then(|path| project.files.stamp(path));
        if let Some(attempt) = ATTEMPTS.lock().get(self.key())
            && attempt.stamp == stamp
        {
            return attempt.result.clone();
        }
        let result = match &self.source {
            Source::BuiltIn(plugin) => plugin.load(),
            Source::File(path) => {
                // These two errors are not remembered, since they may pass without the file
                // changing. A file that fails its pin is not even compiled.
                let code = read_component(project, path)?;
                self.check_pin(&code)?;
                let description = code.describe(&self.name);
                description.map(|description| (code, description))
            }
        };
        let attempt = Attempt {
            stamp,
            result: result.clone(),
        };
        ATTEMPTS.lock().insert(self.key().into(), attempt);
        result
    }

    fn key(&self) -> &str {
        self.path().unwrap_or(&self.name)
    }

    fn check_pin(&self, code: &Code) -> Result<(), LoadError> {
        match self.entry.and_then(|entry| entry.sha256.as_ref()) {
            Some(pinned) if !pinned.eq_ignore_ascii_case(&code.hash) => Err(LoadError::WrongHash {
                actual: code.hash.clone(),
                pinned: pinned.clone(),
            }),
            _ => Ok(()),
        }
    }
}

fn read_component(project: &Project, path: &str) -> Result<Arc<Code>, LoadError> {
    match project.files.read(path, LARGEST_COMPONENT) {
        Ok(Some(bytes)) => Ok(Code::new(digest(&bytes), bytes.into())),
        Ok(None) => Err(LoadError::Missing),
        Err(error) => Err(LoadError::Unreadable(Error::from(error).into())),
    }
}
