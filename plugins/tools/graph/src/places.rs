//! Finds the screens on which a finding shows.
//!
//! The `finding` record gives its places only as text, so the screens are read out of that text.

use std::collections::BTreeSet;

use scout_sdk::observation::Finding;

/// The IDs of the screens that the finding's places name.
pub fn screens_of(finding: &Finding) -> BTreeSet<&str> {
    finding.at.iter().map(|place| screen_of(place)).collect()
}

/// A place is `load SCREEN` or `SCREEN → ACTION`, perhaps after `[CONTEXT] `.
fn screen_of(place: &str) -> &str {
    let place = without_context(place);
    if let Some(screen) = place.strip_prefix("load ") {
        return screen;
    }
    match place.split_once(" → ") {
        Some((screen, _action)) => screen,
        None => place,
    }
}

fn without_context(place: &str) -> &str {
    match place.split_once("] ") {
        Some((context, rest)) if context.starts_with('[') => rest,
        _ => place,
    }
}
