//! The source that runs in every document before the app does.

use super::types::{ScriptSettings, Sockets};

/// The function through which the script sends its messages.
pub const BINDING: &str = "__scoutTell";

/// The body of a function whose one parameter is the settings.
const BUNDLE: &str = include_str!("../../../page/dist/page.js");
const WORKER_BUNDLE: &str = include_str!("../../../page/dist/worker.js");

pub fn source(settings: &ScriptSettings) -> String {
    let settings = serde_json::json!(settings);
    format!("if (!globalThis.__scoutRunner) ((__scoutSettings) => {{ {BUNDLE}\n}})({settings})")
}

/// What keeps a worker's WebSockets from connecting where they may not, if any may not.
pub fn worker_source(settings: &ScriptSettings) -> Option<String> {
    if settings.sockets == Sockets::All {
        return None;
    }
    let settings = serde_json::json!(settings);
    Some(format!(
        "((__scoutSettings) => {{ {WORKER_BUNDLE}\n}})({settings})"
    ))
}
