//! `scout init`.

mod clients;
mod command;
mod dev_server;
mod node_scripts;

pub use command::{InitFlags, run};
