//! The source that runs in every document before the app does.

use super::types::ScriptSettings;

/// The function through which the script sends its messages.
pub const BINDING: &str = "__scoutTell";

/// The body of a function whose one parameter is the settings.
const BUNDLE: &str = include_str!("../../../page/dist/page.js");

pub fn source(settings: &ScriptSettings) -> String {
    let settings = serde_json::json!(settings);
    format!("if (!globalThis.__scoutRunner) ((__scoutSettings) => {{ {BUNDLE}\n}})({settings})")
}
