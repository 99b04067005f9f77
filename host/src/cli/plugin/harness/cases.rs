//! A plugin's `tests/cases.json`, and what comes of a case. `docs/plugins.md` gives the format.

use std::path::{Path, PathBuf};

use scout_model::error::Result;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::project::decode;

/// The default is for a plugin that has no such file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cases {
    pub options: Map<String, Value>,
    /// Sizes that a fixture must hit, besides the usual ones.
    pub sizes: Vec<u64>,
    pub pages: Vec<PageCase>,
    pub calls: Vec<CallCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageCase {
    pub page: String,
    /// A part of the message of each finding that is expected. No other may be raised.
    pub findings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallCase {
    pub tool: String,
    #[serde(default)]
    pub input: Map<String, Value>,
    /// Keys that a JSON result must have with these values, or a part of a text result.
    pub result: Option<Value>,
    /// A part of the refusal that is expected.
    pub error: Option<String>,
}

/// A test that has been run.
pub struct Tested {
    pub name: String,
    pub result: Result<()>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CasesError {
    #[error("{}: {error}", path.display())]
    #[diagnostic(help("docs/plugins.md gives the format"))]
    Malformed {
        path: PathBuf,
        error: serde_json::Error,
    },
    /// The plugin is a rule or a probe, and there is nothing to try it on.
    #[error("{} lists no pages", path.display())]
    #[diagnostic(help("add a page that breaks the rule and one that does not"))]
    NoPages { path: PathBuf },
}

impl Cases {
    pub fn read(path: &Path) -> Result<Self, CasesError> {
        let Some(text) = std::fs::read(path).ok().and_then(|bytes| decode(&bytes)) else {
            return Ok(Self::default());
        };
        serde_json::from_str(&text).map_err(|error| CasesError::Malformed {
            path: path.into(),
            error,
        })
    }
}

impl Tested {
    pub fn new(name: impl Into<String>, result: Result<()>) -> Self {
        let name = name.into();
        Self { name, result }
    }
}
