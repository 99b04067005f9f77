//! Scout's host: it owns the browser and the project's files, and runs the plugins. `docs/architecture.md` maps it.

mod browser;
mod check;
pub mod cli;
mod graph;
mod mcp;
mod model;
mod project;
mod report;
mod sandbox;
mod sessions;
mod shards;
mod step;
mod tools;
mod walk;
