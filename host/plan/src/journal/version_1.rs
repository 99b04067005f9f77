//! Reads the journal of a shard file of format 1.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use scout_model::action::ActionKey;
use scout_model::control::{Bounds, Detail};
use scout_model::error::Explanation;
use scout_model::finding::{Defect, Occurrence, Subject};
use scout_model::id::{Family, ScreenId};
use scout_model::page::Page;
use scout_model::probe::{Probe, Variation};
use scout_model::step::Unsettled;
use serde::Deserialize;
use vec1::Vec1;

use super::entries::{Entry, EntryKey, Journal};
use crate::outcome::{ConfirmedDefect, Ending, Outcome};
use crate::summary::{Mishaps, StepSummary, Traffic};
use crate::worded_finding::judged_the_page;

#[derive(Deserialize)]
pub struct JournalV1 {
    entries: Vec<EntryV1>,
    pages: Vec<PageV1>,
}

#[derive(Deserialize)]
struct EntryV1 {
    /// The context, the screen and the action.
    at: (String, Option<ScreenId>, ActionKey),
    way: Vec<ActionKey>,
    taken: VerdictV1,
    step: Option<StepV1>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct VerdictV1 {
    failure: Option<String>,
    /// Each with the name of its probe.
    defects: Vec<(Defect, Option<String>)>,
    triggered: Vec<String>,
    flaky: Option<String>,
    ends_sign_in: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StepV1 {
    action: ActionKey,
    looks: Vec1<(u64, usize)>,
    midway: Option<usize>,
    calls: Vec<CallV1>,
    covered: bool,
    settled: bool,
    setup_failure: Option<String>,
}

#[derive(Deserialize)]
struct CallV1 {
    method: String,
    route: String,
    write: bool,
    deletes: bool,
}

#[derive(Deserialize)]
struct PageV1 {
    page: Page,
    /// One for each of the page's controls.
    details: Vec<DetailV1>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DetailV1 {
    family: Family,
    tag: String,
    value: Option<String>,
    options: Vec<(String, String)>,
    leads_to: Option<ScreenId>,
    form: Option<u32>,
    bounds: Bounds,
}

impl From<JournalV1> for Journal {
    fn from(old: JournalV1) -> Self {
        Self {
            entries: old
                .entries
                .into_iter()
                .filter_map(EntryV1::migrate)
                .collect(),
            pages: old.pages.into_iter().map(PageV1::migrate).collect(),
            indices: HashMap::new(),
        }
    }
}

impl EntryV1 {
    fn migrate(self) -> Option<Entry> {
        let (context, screen, action) = self.at;
        let verdict = self.taken;
        let ending = match self.step {
            Some(step) => Ending::Taken(step.migrate()?),
            None if verdict.ends_sign_in => Ending::SignsOut,
            None => Ending::Failed(Explanation {
                // The hint, if there is one, is on the second line.
                cause: verdict.failure?.lines().take(1).collect(),
                hint: None,
            }),
        };
        let confirmed = |(defect, probe): (_, Option<String>)| ConfirmedDefect {
            occurrence: occurrence_of(defect),
            probe: probe.map(probe_named),
        };
        Some(Entry {
            at: EntryKey {
                context,
                screen,
                action,
            },
            way: self.way,
            outcome: Outcome {
                ending,
                defects: verdict.defects.into_iter().map(confirmed).collect(),
                triggered: verdict.triggered,
                flaky: verdict.flaky,
                glimpsed: Vec::new(),
            },
        })
    }
}

/// This format did not say what a defect is about.
fn occurrence_of(defect: Defect) -> Occurrence {
    let subject = if judged_the_page(&defect.oracle) {
        Subject::Page(Vec::new())
    } else {
        Subject::Action
    };
    Occurrence::bare(defect, subject)
}

impl StepV1 {
    fn migrate(self) -> Option<StepSummary<usize>> {
        let calls = self.calls.iter();
        Some(StepSummary {
            action: self.action.to_action()?,
            looks: self.looks,
            midway: self.midway,
            traffic: Traffic {
                ends_on_posted_page: false,
                held: BTreeSet::new(),
                saved: BTreeSet::new(),
                writes: calls.clone().any(|call| call.write),
                deletes: calls.clone().any(|call| call.deletes),
                calls: calls
                    .map(|call| format!("{} {}", call.method, call.route))
                    .collect(),
            },
            mishaps: Mishaps {
                covered: self.covered,
                cut_short: false,
                unsettled: (!self.settled).then_some(Unsettled::Restless),
                long_polls: BTreeSet::new(),
                setup_failed: self.setup_failure.is_some(),
                script_failures: Vec::new(),
            },
        })
    }
}

impl PageV1 {
    fn migrate(self) -> Arc<Page> {
        let mut page = self.page;
        // This format kept the route and the overlay only as parts of the screen's ID.
        let id = page.screen.as_str();
        let parts = id.strip_suffix(']').and_then(|rest| rest.split_once(" ["));
        page.route = parts.map_or(id, |(route, _)| route).into();
        page.overlay = parts.map(|(_, overlay)| overlay.into());
        for ((control, old), number) in page.controls.iter_mut().zip(self.details).zip(1..) {
            control.number = number;
            control.family = old.family;
            control.leads_to = old.leads_to;
            control.detail = Detail {
                tag: old.tag,
                bounds: old.bounds,
                value: old.value,
                options: old.options,
                form: old.form,
                ..Detail::default()
            };
        }
        Arc::new(page)
    }
}

/// That version had two probes, and stored only their names.
fn probe_named(name: String) -> Probe {
    let variation = match name.as_str() {
        "wrong-type" => Variation::MisfitFile,
        _ => Variation::RepeatClick { gap_ms: 100 },
    };
    let variations = vec![variation];
    Probe { name, variations }
}
