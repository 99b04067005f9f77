//! `scout plugin`: write, build, test and examine plugins.

mod build;
mod command;
mod examine;
mod harness;
mod scaffold;

pub use command::{PluginCommand, run};
