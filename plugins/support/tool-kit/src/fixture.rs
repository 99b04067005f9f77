//! Chooses the fixture for an input.

use scout_accept::{Accept, Fit, Format};
use scout_sdk::host::attach::File;
use scout_sdk::host::fixtures::{self, Kind};
use scout_sdk::{Error, Result};

/// A kind, with the extension and type under which it is offered.
#[derive(Debug, Clone)]
pub struct Choice {
    pub kind: String,
    pub extension: String,
    pub mime_type: String,
}

impl Choice {
    /// The kind of this name or extension.
    pub fn named(name: &str) -> Result<Self> {
        let kinds = fixtures::kinds();
        let name = name.trim_start_matches('.').to_lowercase();
        let by_extension = || {
            kinds
                .iter()
                .position(|kind| kind.extensions.contains(&name))
        };
        let index = kinds
            .iter()
            .position(|kind| kind.name == name)
            .or_else(by_extension)
            .ok_or_else(|| {
                let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
                Error::new(format!("there is no fixture kind \"{name}\""))
                    .hint(format!("the kinds are {}", names.join(", ")))
            })?;
        Self::among(&kinds[index..=index], |formats| {
            Accept::default().fit_or_first(formats)
        })
        .ok_or_else(none_loaded)
    }

    /// The first kind that `accept` asks for, else the first of all.
    pub fn fitting(accept: Option<&str>) -> Result<Self> {
        Self::among(&fixtures::kinds(), |formats| {
            Accept::parse(accept).fit_or_first(formats)
        })
        .ok_or_else(none_loaded)
    }

    /// A kind that `accept` leaves out, if there is one.
    pub fn misfitting(accept: Option<&str>) -> Option<Self> {
        Self::among(&fixtures::kinds(), |formats| {
            Accept::parse(accept).first_misfit(formats)
        })
    }

    /// `scout-fixture.EXTENSION`, with that kind's content.
    pub fn generate(&self, seed: u64, size: Option<u64>) -> Result<File> {
        let name = format!("scout-fixture.{}", self.extension);
        Ok(File::generate(&self.kind, seed, size)?.relabel(&name, Some(&self.mime_type))?)
    }

    fn among(kinds: &[Kind], pick: impl FnOnce(&[Format]) -> Option<Fit>) -> Option<Self> {
        let formats: Vec<Format> = kinds
            .iter()
            .map(|kind| Format {
                extensions: &kind.extensions,
                mime_types: &kind.mime_types,
            })
            .collect();
        let Fit {
            index,
            extension,
            mime_type,
        } = pick(&formats)?;
        Some(Self {
            kind: kinds[index].name.clone(),
            extension,
            mime_type,
        })
    }
}

fn none_loaded() -> Error {
    Error::new("no fixture plugin is loaded")
        .hint("turn one on under `plugins` in scout.config.json, or pass filePath")
}
