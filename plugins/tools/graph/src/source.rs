//! The input that chooses between the map of the last run and that of the baseline.

use schemars::JsonSchema;
use scout_sdk::Result;
use scout_sdk::host::graph::{self, AppMap};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Run,
    Baseline,
}

impl Source {
    /// Where an open map came from.
    pub fn of(map: &AppMap) -> Self {
        match map.source() {
            graph::Source::Run => Self::Run,
            graph::Source::Baseline => Self::Baseline,
        }
    }
}

/// Opens the map. With no source, that is the last run's if there is one, else the baseline's.
pub fn open_map(source: Option<Source>) -> Result<AppMap> {
    let source = source.map(|source| match source {
        Source::Run => graph::Source::Run,
        Source::Baseline => graph::Source::Baseline,
    });
    Ok(AppMap::open(source)?)
}
