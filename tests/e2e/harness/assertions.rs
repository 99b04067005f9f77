//! Assertions on text, and ways to read the JSON that Scout gives.

use serde_json::Value;

/// The empty list, to compare findings or requests with.
pub const NONE: [&str; 0] = [];

#[track_caller]
pub fn has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("not a list: {value}"))
}

/// The strings under `key` in the objects of a list.
#[track_caller]
pub fn strings(objects: &Value, key: &str) -> Vec<String> {
    list(objects)
        .iter()
        .map(|object| text(&object[key]).to_owned())
        .collect()
}

/// `SEVERITY ORACLE: MESSAGE` for each finding of a result.
#[track_caller]
pub fn findings(result: &Value) -> Vec<String> {
    list(&result["findings"]).iter().map(describe).collect()
}

/// Like [`findings`], with the places of each, so that a failure names the page at fault.
#[track_caller]
pub fn placed_findings(result: &Value) -> Vec<String> {
    let placed = |finding| format!("{} at {}", describe(finding), finding["at"]);
    list(&result["findings"]).iter().map(placed).collect()
}

fn describe(finding: &Value) -> String {
    let severity = text(&finding["severity"]);
    let oracle = text(&finding["oracle"]);
    format!("{severity} {oracle}: {}", text(&finding["message"]))
}

fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("not a string: {value}"))
}
