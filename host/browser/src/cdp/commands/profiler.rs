//! Commands that ask which functions have run.

use serde::{Deserialize, Serialize};

use super::command::command;

#[derive(Serialize)]
pub struct EnableProfiler {}
command!(EnableProfiler, "Profiler.enable");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StartPreciseCoverage {
    pub call_count: bool,
}
command!(StartPreciseCoverage, "Profiler.startPreciseCoverage");

#[derive(Serialize)]
pub struct TakePreciseCoverage {}
command!(
    TakePreciseCoverage,
    "Profiler.takePreciseCoverage",
    Coverage
);

#[derive(Deserialize)]
pub struct Coverage {
    pub result: Vec<ScriptCoverage>,
}

#[derive(Deserialize)]
pub struct ScriptCoverage {
    pub url: String,
    pub functions: Vec<FunctionCoverage>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FunctionCoverage {
    pub function_name: String,
    /// Blocks are not asked for, so the only one is the whole function's.
    pub ranges: Vec<CoverageRange>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CoverageRange {
    pub start_offset: u32,
    pub end_offset: u32,
    pub count: u64,
}
