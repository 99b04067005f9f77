//! Chooses which kind of generated file to give an upload control.

use std::slice;

use scout_accept::{Accept, Fit, Format};
use scout_sdk::host::attach::File;
use scout_sdk::host::fixtures::{self, Kind};
use scout_sdk::{Error, Result, Value, json};

/// A fixture kind, with the extension and type under which it is offered to the page.
#[derive(Debug, Clone)]
pub struct FixtureChoice {
    pub kind: String,
    pub extension: String,
    pub mime_type: String,
}

impl FixtureChoice {
    /// The kind that has this name, or else this extension.
    pub fn named(name: &str) -> Result<Self> {
        let kinds = fixtures::kinds();
        let name = name.trim_start_matches('.').to_lowercase();
        let by_name = kinds.iter().find(|kind| kind.name == name);
        let by_extension = kinds.iter().find(|kind| kind.extensions.contains(&name));
        let Some(kind) = by_name.or(by_extension) else {
            return Err(no_such_kind(&name, &kinds));
        };
        Self::fitting_among(slice::from_ref(kind), &Accept::default())
    }

    /// The first kind that `accept` asks for, or else the first of all.
    pub fn fitting(accept: Option<&str>) -> Result<Self> {
        Self::fitting_among(&fixtures::kinds(), &Accept::parse(accept))
    }

    /// Like [`Self::fitting`], among the kinds whose type starts in one of these ways if `accept`
    /// takes any of those.
    pub fn preferring(accept: Option<&str>, types: &[&str]) -> Result<Self> {
        let rank = |kind: &Kind| {
            types
                .iter()
                .position(|start| kind.mime_types[0].starts_with(start))
        };
        let mut kinds = fixtures::kinds();
        kinds.retain(|kind| rank(kind).is_some());
        kinds.sort_by_key(rank);
        let parsed = Accept::parse(accept);
        let takes_another = parsed.first_fit(&formats(&fixtures::kinds())).is_some();
        if takes_another && parsed.first_fit(&formats(&kinds)).is_none() {
            return Self::fitting(accept);
        }
        Self::fitting_among(&kinds, &parsed)
    }

    /// A kind that `accept` leaves out, if there is one.
    pub fn misfitting(accept: Option<&str>) -> Option<Self> {
        let kinds = fixtures::kinds();
        let misfit = Accept::parse(accept).first_misfit(&formats(&kinds))?;
        Some(Self::new(&kinds, misfit))
    }

    /// Generates a file of this kind, named `scout-fixture.EXTENSION`.
    pub fn generate(&self, seed: u64, size: Option<u64>) -> Result<File> {
        self.generate_with(seed, size, &json!({}))
    }

    /// Likewise, with an object of options for its plugin.
    pub fn generate_with(&self, seed: u64, size: Option<u64>, options: &Value) -> Result<File> {
        let name = format!("scout-fixture.{}", self.extension);
        let file = File::generate_with(&self.kind, seed, size, &options.to_string())?;
        Ok(file.relabel(&name, Some(&self.mime_type))?)
    }

    fn fitting_among(kinds: &[Kind], accept: &Accept) -> Result<Self> {
        let fit = accept
            .fit_or_first(&formats(kinds))
            .ok_or_else(none_loaded)?;
        Ok(Self::new(kinds, fit))
    }

    fn new(kinds: &[Kind], fit: Fit) -> Self {
        Self {
            kind: kinds[fit.index].name.clone(),
            extension: fit.extension,
            mime_type: fit.mime_type,
        }
    }
}

fn formats(kinds: &[Kind]) -> Vec<Format<'_>> {
    kinds
        .iter()
        .map(|kind| Format {
            extensions: &kind.extensions,
            mime_types: &kind.mime_types,
        })
        .collect()
}

fn no_such_kind(name: &str, kinds: &[Kind]) -> Error {
    let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
    Error::new(format!("there is no fixture kind \"{name}\""))
        .hint(format!("the kinds are {}", names.join(", ")))
}

fn none_loaded() -> Error {
    Error::new("no fixture plugin is loaded")
        .hint("turn one on under `plugins` in scout.config.json, or pass filePath")
}
