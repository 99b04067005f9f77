//! What the built-in tools share: common inputs, and the wording of pages, steps and findings.

pub mod edge;
pub mod finding;
pub mod fixture;
pub mod input;
mod outline;
pub mod paging;
pub mod proposal;
pub mod report;
pub mod script_failures;
pub mod snapshot;
pub mod text;

#[cfg(test)]
mod samples;
