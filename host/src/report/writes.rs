//! What a report says about the writes that a run sent and held.

use std::collections::{BTreeMap, BTreeSet};

use scout_model::text::count;
use scout_model::write::{Write, WriteEffect, WriteName};
use serde_json::{Value, json};

const MOST_LISTED: usize = 8;

/// `sent` and `held` have each request once. `reasons` says of each held write why, and how to let
/// it out.
pub fn as_json(writes: &[Write]) -> Value {
    let reason = |(name, effect): (&WriteName, WriteEffect)| {
        json!({
            "write": name.to_string(),
            "why": format!("it {}", effect.in_words()),
            "allow": how_to_allow(name, effect),
        })
    };
    let reasons: Vec<Value> = gravest(held_among(writes))
        .into_iter()
        .map(reason)
        .collect();
    json!({ "sent": requests(sent_among(writes)), "held": requests(held_among(writes)), "reasons": reasons })
}

/// A sentence for those that were sent, one for those that were held, and how to let one out.
pub fn remarks(writes: &[Write]) -> Vec<String> {
    let sent = gravest(sent_among(writes));
    let held = gravest(held_among(writes));
    let mut remarks = Vec::new();
    for (verb, writes) in [("Sent", &sent), ("Held", &held)] {
        if !writes.is_empty() {
            remarks.push(format!(
                "{verb} {}: {}",
                count(writes.len(), "write"),
                listing(writes)
            ));
        }
    }
    if let Some((name, effect)) = held.first_key_value() {
        remarks.push(format!(
            "{name} {}. To let it out, {}",
            effect.in_words(),
            how_to_allow(name, *effect)
        ));
    }
    remarks
}

/// Each held write, with why.
pub fn held_in_words(writes: &[Write]) -> Vec<String> {
    let held = gravest(held_among(writes)).into_iter();
    held.map(|(name, effect)| format!("{name} {}", effect.in_words()))
        .collect()
}

fn held_among(writes: &[Write]) -> impl Iterator<Item = &Write> {
    writes.iter().filter(|write| write.held)
}

fn sent_among(writes: &[Write]) -> impl Iterator<Item = &Write> {
    writes.iter().filter(|write| !write.held)
}

fn requests<'a>(writes: impl Iterator<Item = &'a Write>) -> BTreeSet<&'a String> {
    writes.map(|write| &write.name.request).collect()
}

/// Each write, with the gravest effect that it was seen to have.
fn gravest<'a>(writes: impl Iterator<Item = &'a Write>) -> BTreeMap<&'a WriteName, WriteEffect> {
    // They are sorted, so a later one is graver.
    writes.map(|write| (&write.name, write.effect)).collect()
}

fn listing(writes: &BTreeMap<&WriteName, WriteEffect>) -> String {
    let mut names: Vec<String> = writes
        .keys()
        .take(MOST_LISTED)
        .map(ToString::to_string)
        .collect();
    if writes.len() > MOST_LISTED {
        names.push(format!(
            "and {} more in the JSON result",
            writes.len() - MOST_LISTED
        ));
    }
    names.join(", ")
}

fn how_to_allow(name: &WriteName, effect: WriteEffect) -> String {
    let level = match effect {
        WriteEffect::Harms | WriteEffect::Unknown => "all",
        WriteEffect::Changes => "change",
        _ => "safe",
    };
    let entry = json!(name.to_string());
    format!(
        "set \"allowWrites\": [{entry}] in the config, or \"writes\": \"{level}\" for all like it"
    )
}
