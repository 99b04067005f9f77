//! Generates the file that Scout gives to a control when it chose the action itself.

use std::sync::Arc;

use miette::IntoDiagnostic;
use scout_accept::Format;
use scout_model::error::Result;
use scout_model::upload::FileInput;
use scout_policy::fixtures::{FileChoice, choose_format};
use serde_json::Map;

use super::file::UploadFile;
use crate::plugins::Registry;

pub const FIXTURE_SEED: u64 = 1;

#[derive(Clone)]
pub struct FixtureSource {
    pub registry: Arc<Registry>,
    pub choice: FileChoice,
}

impl FixtureSource {
    /// Nothing if no kind of fixture will do.
    pub async fn file_for(&self, input: &FileInput) -> Result<Option<UploadFile>> {
        let source = self.clone();
        let input = input.clone();
        tokio::task::spawn_blocking(move || source.generate(&input))
            .await
            .into_diagnostic()?
    }

    fn generate(&self, input: &FileInput) -> Result<Option<UploadFile>> {
        let fixtures = self.registry.fixtures();
        let formats: Vec<Format> = fixtures
            .iter()
            .map(|(kind, _)| Format {
                extensions: &kind.extensions,
                mime_types: &kind.mime_types,
            })
            .collect();
        let Some(fit) = choose_format(input, &formats, self.choice) else {
            return Ok(None);
        };
        let (kind, plugin) = fixtures[fit.index];
        let file = UploadFile::generate(kind, plugin, FIXTURE_SEED, None, Map::new())?;
        let name = UploadFile::fixture_name(&fit.extension);
        Ok(Some(file.relabel(&name, Some(&fit.mime_type))?))
    }
}
