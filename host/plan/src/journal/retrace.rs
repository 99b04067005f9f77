//! Maps an app as one run would, with each outcome taken from the journals of its shards.

use std::collections::HashMap;

use scout_model::text::count;

use super::entries::{Entry, EntryKey, Journal};
use crate::map::{MapPlanner, MapResult, MapSettings};
use crate::planner::answer_all;

pub fn retrace(settings: &MapSettings, journals: &[Journal]) -> MapResult {
    let mut entries: HashMap<&EntryKey, Vec<(&Journal, &Entry)>> = HashMap::new();
    for journal in journals {
        for entry in &journal.entries {
            entries.entry(&entry.at).or_default().push((journal, entry));
        }
    }

    let mut planner = MapPlanner::new(settings, None);
    let mut missing = 0;
    answer_all(&mut planner, |start, action| {
        // Where the app has changed, a shard may have come to the screen by another way.
        let way = start.way_keys();
        let candidates = entries
            .get(&EntryKey::new(start, action))
            .into_iter()
            .flatten();
        let best = candidates.min_by_key(|(_, entry)| (entry.way != way, !has_landed(entry)));
        let outcome = best.and_then(|(journal, entry)| journal.outcome_of(entry));
        missing += usize::from(outcome.is_none());
        outcome
    });

    let mut result = planner.finish();
    if missing > 0 {
        result.run.out_of_steps = true;
        result.run.notes.push(format!(
            "No shard took {}, because they saw the app in different states; these count as budget",
            count(missing, "action")
        ));
    }
    result
}

fn has_landed(entry: &Entry) -> bool {
    entry
        .outcome
        .step()
        .is_some_and(|step| !step.mishaps.covered)
}
