//! Messages for the person running Scout. They go to its standard error, never to the agent.

use crate::bindings::imports::log::{Level, write};

/// Shown with `-vv`.
pub fn debug(message: &str) {
    send(Level::Debug, message);
}

/// Shown with `-v`.
pub fn info(message: &str) {
    send(Level::Info, message);
}

/// Always shown.
pub fn warn(message: &str) {
    send(Level::Warn, message);
}

/// Says what the plugin is about to do. If it then runs out of time or memory, the error includes
/// this.
pub fn working_on(what: &str) {
    if cfg!(target_family = "wasm") {
        write(Level::Panic, what);
    }
}

pub(crate) fn panic(message: &str) {
    send(Level::Panic, message);
}

fn send(level: Level, message: &str) {
    // Unit tests run outside the sandbox, where there is no host to call.
    if cfg!(target_family = "wasm") {
        write(level, message)
    } else {
        eprintln!("{message}")
    }
}
