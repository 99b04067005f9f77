//! Finds and reads the config.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::consistency::{self, Inconsistency};
use super::error::{ConfigError, Line};
use super::jsonc;
use super::keys::Config;
use super::uiscout;
use super::unknown_key::UnknownKey;
use super::variables::{self, Environment, Expanded, Variable};
use crate::project::text::decode;

pub const CONFIG_FILE: &str = "scout.config.json";
/// Another tool's config, which Scout reads too.
const FOREIGN_CONFIG_FILE: &str = "uiscout.config.json";
const LARGEST_CONFIG: u64 = 1 << 20;
/// A shorter value from the environment would match the ordinary words of an error.
const SHORTEST_HIDDEN_VALUE: usize = 4;

/// What a config file says. The default is for a project that has none.
#[derive(Debug, Default)]
pub struct ConfigFile {
    pub config: Config,
    pub from_environment: Vec<Variable>,
}

impl ConfigFile {
    /// The nearest config at or above `dir`, no higher than the repository's root.
    pub fn find(dir: &Path) -> Option<PathBuf> {
        for folder in dir.ancestors() {
            let candidates = [CONFIG_FILE, FOREIGN_CONFIG_FILE].map(|name| folder.join(name));
            let found = candidates.into_iter().find(|path| path.is_file());
            if found.is_some() || folder.join(".git").exists() {
                return found;
            }
        }
        None
    }

    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        Self::parse(&read_text(path)?, path, &|name| std::env::var(name).ok())
    }

    pub(super) fn parse(
        text: &str,
        path: &Path,
        environment: Environment,
    ) -> Result<Self, ConfigError> {
        // Comments go first, so that a variable in one is not looked up.
        let json = variables::expand(&jsonc::to_json(text), path, environment)?;
        let mut config = deserialize(&json, path)?;
        if path.ends_with(FOREIGN_CONFIG_FILE) {
            uiscout::adapt(&mut config);
        }
        let folder = path.parent().unwrap_or(path);
        if let Err(Inconsistency { key, cause }) = consistency::check(&config, folder) {
            let offset = json.text.find(&format!("\"{key}\"")).unwrap_or(0);
            return Err(ConfigError::BadValue {
                at: Line::at_offset(path, &json.text, offset),
                key: key.into(),
                cause: cause.into(),
            });
        }
        Ok(Self {
            config,
            from_environment: json.variables,
        })
    }
}

fn read_text(path: &Path) -> Result<String, ConfigError> {
    let bytes = read_start(path, LARGEST_CONFIG + 1);
    let path = path.to_owned();
    match bytes {
        Err(error) => Err(ConfigError::Unreadable { path, error }),
        Ok(bytes) if bytes.len() as u64 > LARGEST_CONFIG => Err(ConfigError::TooLarge { path }),
        Ok(bytes) => decode(&bytes).ok_or(ConfigError::NotText { path }),
    }
}

fn read_start(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn deserialize(json: &Expanded, path: &Path) -> Result<Config, ConfigError> {
    if !json.text.trim_start().starts_with('{') {
        return Err(ConfigError::NotAnObject {
            at: Line::new(path, 1),
        });
    }
    let mut reader = serde_json::Deserializer::from_str(&json.text);
    let config = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(&error, json, path))?;
    reader.end().map_err(|error| ConfigError::Syntax {
        at: Line::new(path, error.line()),
        cause: cause_of(&error, json),
    })?;
    Ok(config)
}

fn explain(
    error: &serde_path_to_error::Error<serde_json::Error>,
    json: &Expanded,
    path: &Path,
) -> ConfigError {
    let at = Line::new(path, error.inner().line());
    let cause = cause_of(error.inner(), json);
    if !error.inner().is_data() {
        return ConfigError::Syntax { at, cause };
    }
    let key = error.path().to_string();
    match UnknownKey::at(error.path()) {
        Some(unknown) => ConfigError::UnknownKey {
            at,
            key,
            hint: unknown.hint(),
        },
        None => ConfigError::BadValue { at, key, cause },
    }
}

/// The error's words, without its position and without any value from the environment.
fn cause_of(error: &serde_json::Error, json: &Expanded) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let words = error.to_string();
    let mut cause = words.strip_suffix(&position).unwrap_or(&words).to_owned();
    for Variable { value, .. } in &json.variables {
        if value.len() >= SHORTEST_HIDDEN_VALUE {
            cause = cause.replace(value, "${…}");
        }
    }
    cause
}
