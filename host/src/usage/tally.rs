//! Whether each function of the app's own scripts has run.

use std::collections::BTreeMap;

use scout_plan::affected::ScriptCoverage;
use serde::{Deserialize, Serialize};

use crate::evidence::Span;

/// By the script's path, which is empty for all that lie in pages.
#[derive(Default, Serialize, Deserialize)]
pub struct FunctionTally(BTreeMap<String, Vec<(Span, bool)>>);

impl FunctionTally {
    pub fn add(&mut self, script: &str, functions: impl IntoIterator<Item = (Span, bool)>) {
        let known = self.0.entry(script.into()).or_default();
        known.extend(functions);
        // Of two entries for one function, that which has run stays.
        known.sort_by_key(|&(span, has_run)| (span, !has_run));
        known.dedup_by_key(|&mut (span, _)| span);
    }

    pub fn join(&mut self, other: &Self) {
        for (script, functions) in &other.0 {
            self.add(script, functions.iter().copied());
        }
    }

    pub fn coverage(&self) -> ScriptCoverage {
        let all = self.0.values().flatten();
        ScriptCoverage {
            functions: all.clone().count(),
            ran: all.filter(|&&(_, has_run)| has_run).count(),
        }
    }
}
