//! A component with its place in a project.

use std::sync::Arc;

use miette::Diagnostic;
use scout_model::text::shorten;
use serde_json::{Map, Value};

use super::code::Code;
use super::description::Description;
use super::guest::CallError;

/// The origin of a plugin that is part of Scout.
pub const BUILT_IN: &str = "built-in";

const LARGEST_FIXTURE: u64 = 100 << 20;
const LONGEST_REFUSAL: usize = 2000;

pub struct Plugin {
    pub name: String,
    /// From the project's folder. A built-in has none.
    pub path: Option<String>,
    pub options: Map<String, Value>,
    pub code: Arc<Code>,
    pub description: Description,
}

/// Why a fixture plugin gave no file.
#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum GenerateError {
    #[error("a size of {0} bytes is past the limit of 100 MiB")]
    #[diagnostic(help("ask for at most {LARGEST_FIXTURE}, or upload a real file"))]
    TooLarge(u64),

    /// `reason` is in the plugin's words, with any hint of its own.
    #[error("{plugin}: {reason}")]
    Refused { plugin: String, reason: String },

    #[error("plugin \"{plugin}\" made {made} bytes when asked for {asked}")]
    #[diagnostic(help("a fixture must have exactly the size that is asked for"))]
    WrongSize {
        plugin: String,
        made: usize,
        asked: u64,
    },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Call(#[from] CallError),
}

impl Plugin {
    /// Its path, or `built-in`.
    pub fn origin(&self) -> &str {
        self.path.as_deref().unwrap_or(BUILT_IN)
    }

    pub fn options_json(&self) -> String {
        Value::from(self.options.clone()).to_string()
    }

    /// Has a fixture plugin make a file. Blocks.
    pub fn generate(&self, seed: u64, size: Option<u64>) -> Result<Vec<u8>, GenerateError> {
        self.generate_with(seed, size, &Map::new())
    }

    /// Likewise, with options in place of the config's of the same names.
    pub fn generate_with(
        &self,
        seed: u64,
        size: Option<u64>,
        given: &Map<String, Value>,
    ) -> Result<Vec<u8>, GenerateError> {
        if let Some(size) = size
            && size > LARGEST_FIXTURE
        {
            return Err(GenerateError::TooLarge(size));
        }
        let mut options = self.options.clone();
        options.extend(given.clone());
        let options = Value::from(options).to_string();
        let answer = self.code.call_fixture(&self.name, |fixture, store| {
            fixture.call_generate(store, seed, size, &options)
        })?;
        let bytes = answer.map_err(|reason| GenerateError::Refused {
            plugin: self.name.clone(),
            reason: shorten(&reason, LONGEST_REFUSAL),
        })?;
        if let Some(asked) = size
            && bytes.len() as u64 != asked
        {
            return Err(GenerateError::WrongSize {
                plugin: self.name.clone(),
                made: bytes.len(),
                asked,
            });
        }
        Ok(bytes)
    }
}
