//! Scout's host: it owns the browser and the project's files, and runs the plugins.
//! `docs/architecture.md` maps it.

mod app;
mod check;
pub mod cli;
mod evidence;
mod export;
mod flow;
mod hunt;
mod plugins;
mod process;
mod project;
mod report;
mod server;
mod step;
mod store;
mod usage;
mod walk;
