//! Findings in the shape that `scout check --format json` gives them.

use scout_sdk::observation::Finding;
use scout_sdk::{Value, json};

/// A defect in a shared header has a place on every screen, so only the first places are given.
const MOST_PLACES: usize = 20;

/// Each of the findings as JSON.
pub fn findings_json<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Value> {
    findings.into_iter().map(finding_json).collect()
}

/// One finding as JSON, with `morePlaces` if some of its places are left out.
pub fn finding_json(finding: &Finding) -> Value {
    let (shown, left_out) = finding.at.split_at(finding.at.len().min(MOST_PLACES));
    let mut value = json!({
        "oracle": finding.oracle,
        "severity": finding.severity.as_str(),
        "message": finding.message,
        "at": shown,
        "steps": finding.steps,
    });
    if let Some(id) = finding.id() {
        value["id"] = json!(id);
    }
    if let Some(screen) = finding.screen() {
        value["screen"] = json!(screen);
    }
    if let Some(evidence) = finding.evidence() {
        value["evidence"] = evidence;
    }
    if finding.is_known() {
        value["known"] = json!(true);
    }
    if !left_out.is_empty() {
        value["morePlaces"] = json!(left_out.len());
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn places_past_the_limit_are_counted() {
        for (places, shown, more) in [(1, 1, None), (20, 20, None), (23, 20, Some(3))] {
            let value = finding_json(&Finding {
                at: vec!["load /".into(); places],
                ..samples::finding()
            });
            assert_eq!(value["at"].as_array().unwrap().len(), shown);
            assert_eq!(value["morePlaces"].as_u64(), more);
        }
    }
}
