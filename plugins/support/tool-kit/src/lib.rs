//! What the built-in tools share: common inputs, and the wording of pages, steps and findings.

pub mod edge;
pub mod fixture;
pub mod input;
pub mod paging;
pub mod proposal;
pub mod snapshot;

use scout_sdk::observation::Finding;
use scout_sdk::{Value, json};

/// Findings in the shape that `scout check --format json` gives them.
pub fn findings_json<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Value> {
    findings.into_iter().map(finding_json).collect()
}

/// One finding. A defect of a shared header has a place on every screen, so only the first few are given.
pub fn finding_json(finding: &Finding) -> Value {
    const MOST_PLACES: usize = 20;
    let Finding {
        oracle,
        severity,
        message,
        at,
        steps,
        ..
    } = finding;
    let shown = &at[..at.len().min(MOST_PLACES)];
    let mut value = json!({ "oracle": oracle, "severity": severity.as_str(), "message": message, "at": shown, "steps": steps });
    if at.len() > shown.len() {
        value["morePlaces"] = json!(at.len() - shown.len());
    }
    value
}

/// The first few items, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = String>, most: usize, separator: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("and {more} more"));
    }
    items.join(separator)
}

/// The text, cut to `most` characters with an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
