//! `scout plugin`: write, build, test, examine and add plugins.

mod add;
mod build;
mod command;
mod examine;
mod harness;
mod rust;
mod scaffold;
mod typescript;

pub use command::{PluginCommand, run};
