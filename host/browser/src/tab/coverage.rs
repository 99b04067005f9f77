//! Which functions have run in a tab's own process. Workers and other sites' frames have others.

use super::base::Tab;
use crate::cdp::commands::profiler::{
    EnableProfiler, FunctionCoverage, ScriptCoverage, StartPreciseCoverage, TakePreciseCoverage,
};
use crate::error::Result;

/// How often a function that runs is reported.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Counting {
    /// That costs next to nothing.
    Once,
    EachTime,
}

#[derive(Clone)]
pub struct ScriptRun {
    /// For a script inside a page, that page's.
    pub url: String,
    /// Whether its top level ran.
    pub was_loaded: bool,
    /// Those that ran, and those directly inside them.
    pub functions: Vec<FunctionRun>,
}

#[derive(Clone)]
pub struct FunctionRun {
    /// In UTF-16 code units from the start of its script.
    pub start: u32,
    pub end: u32,
    pub has_run: bool,
}

impl Tab {
    pub fn count_functions(&self, counting: Counting) {
        let call_count = counting == Counting::EachTime;
        self.send(&EnableProfiler {});
        self.send(&StartPreciseCoverage { call_count });
    }

    /// What has run since the last call. Later commands queue behind this, awaited or not.
    pub fn take_functions(&self) -> impl Future<Output = Result<Vec<ScriptRun>>> + use<> {
        let sent = self.send(&TakePreciseCoverage {});
        async move {
            let scripts = sent.reply().await?.result.into_iter();
            let named = scripts.filter(|script| !script.url.is_empty());
            Ok(named.map(ScriptRun::from).collect())
        }
    }
}

impl From<ScriptCoverage> for ScriptRun {
    fn from(script: ScriptCoverage) -> Self {
        let is_top_level = |function: &FunctionCoverage| {
            let range = function.ranges.first();
            function.function_name.is_empty() && range.is_some_and(|range| range.start_offset == 0)
        };
        let (top_level, inner): (Vec<_>, Vec<_>) =
            script.functions.into_iter().partition(is_top_level);
        let ranges = inner.iter().filter_map(|one| one.ranges.first());
        let functions = ranges.map(|range| FunctionRun {
            start: range.start_offset,
            end: range.end_offset,
            has_run: range.count > 0,
        });
        Self {
            functions: functions.collect(),
            was_loaded: top_level
                .iter()
                .flat_map(|one| &one.ranges)
                .any(|range| range.count > 0),
            url: script.url,
        }
    }
}
