//! What came of each action of a shard, kept so that one survey can go over all shards without a browser.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Spot, Survey, Taken, Walked};
use crate::model::page::{Bounds, Control, Detail, Page};
use crate::model::step::{Effect, Look, Move, Request, Step};
use crate::model::text::{count, digest};
use crate::project::config::Config;

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    entries: Vec<Entry>,
    /// Each distinct one once.
    pages: Vec<KeptPage>,
    #[serde(skip)]
    known: HashMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    at: Key,
    way: Vec<Move>,
    taken: Taken,
    step: Option<KeptStep>,
}

/// The context, the screen unless the action is a first load, and the action.
type Key = (String, Option<String>, Move);
type Pages = Arc<[Arc<Page>]>;

/// As much of a step as a survey reads.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct KeptStep {
    action: Move,
    /// The time and the page of each.
    looks: Vec<(u64, usize)>,
    midway: Option<usize>,
    calls: Vec<KeptCall>,
    covered: bool,
    settled: bool,
    setup_failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct KeptCall {
    method: String,
    route: String,
    kind: String,
    write: bool,
    deletes: bool,
}

#[derive(Serialize, Deserialize)]
struct KeptPage {
    page: Page,
    /// For each of its controls.
    details: Vec<KeptDetail>,
}

/// What a survey reads of a control, and a stored page leaves out.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct KeptDetail {
    family: String,
    tag: String,
    value: Option<String>,
    options: Vec<(String, String)>,
    leads_to: Option<String>,
    form: Option<u32>,
    bounds: Bounds,
}

/// Surveys the app as one run would, with each action's result taken from the journals.
pub fn retrace(config: &Config, starts: &[String], journals: Vec<Journal>) -> Walked {
    let mut entries: HashMap<Key, Vec<(Entry, Pages)>> = HashMap::new();
    for journal in journals {
        let pages: Pages = journal.pages.into_iter().map(KeptPage::restore).collect();
        journal.entries.into_iter().for_each(|entry| {
            entries
                .entry(entry.at.clone())
                .or_default()
                .push((entry, pages.clone()))
        });
    }
    let (mut survey, mut missing) = (Survey::new(config, starts, None), 0);
    survey.answer_all(|spot, action| {
        // Where the app has changed, a shard may have come to the screen by another way.
        let distance = |(entry, _): &&(Entry, _)| {
            (
                entry.way != spot.way,
                entry.step.as_ref().is_none_or(|step| step.covered),
            )
        };
        let found = entries
            .get(&key(spot, action))
            .and_then(|entries| entries.iter().min_by_key(distance));
        missing += usize::from(found.is_none());
        let (Entry { taken, step, .. }, pages) = found?;
        Some(Taken {
            step: step.as_ref().and_then(|step| step.restore(spot, pages)),
            ..taken.clone()
        })
    });
    let mut walked = survey.finish(None);
    if missing > 0 {
        walked.run.out_of_steps = true;
        let actions = count(missing, "action");
        walked.run.notes.push(format!(
            "No shard took {actions}, because they saw the app in different states; these count as budget"
        ));
    }
    walked
}

fn key(spot: &Spot, action: &Move) -> Key {
    (
        spot.persona.name.clone(),
        spot.is_placed().then(|| spot.page().screen.clone()),
        action.clone(),
    )
}

impl Journal {
    pub fn note(&mut self, spot: &Spot, action: &Move, taken: &Taken) {
        let call = |request: &Request| {
            let Request {
                method,
                route,
                kind,
                write,
                ..
            } = request.clone();
            KeptCall {
                method,
                route,
                kind,
                write,
                deletes: request.deletes(),
            }
        };
        let step = taken.step.as_ref().map(|step| KeptStep {
            action: step.action.clone(),
            looks: step
                .looks
                .iter()
                .map(|look| (look.after_ms, self.index_of(&look.page)))
                .collect(),
            midway: step.midway.as_ref().map(|page| self.index_of(page)),
            calls: step
                .caused_requests()
                .filter(|request| request.is_api() || request.write)
                .map(call)
                .collect(),
            covered: step.has_effect("covered"),
            settled: step.settled,
            setup_failure: step.setup_failure.clone(),
        });
        self.entries.push(Entry {
            at: key(spot, action),
            way: spot.way.clone(),
            taken: Taken {
                step: None,
                ..taken.clone()
            },
            step,
        });
    }

    fn index_of(&mut self, page: &Page) -> usize {
        let detail = |control: &Control| {
            let Detail {
                tag,
                value,
                options,
                leads_to,
                form,
                bounds,
                ..
            } = control.detail.clone();
            // Of a field that is typed into, only whether it is empty matters.
            let value = value.map(|value| {
                if tag == "select" || value.is_empty() {
                    value
                } else {
                    "…".into()
                }
            });
            KeptDetail {
                family: control.family.clone(),
                tag,
                value,
                options,
                leads_to,
                form,
                bounds,
            }
        };
        let kept = KeptPage {
            page: Page {
                texts: Vec::new(),
                ..page.clone()
            },
            details: page.controls.iter().map(detail).collect(),
        };
        *self
            .known
            .entry(digest(serde_json::to_vec(&kept).unwrap_or_default()))
            .or_insert_with(|| {
                self.pages.push(kept);
                self.pages.len() - 1
            })
    }
}

impl KeptPage {
    fn restore(mut self) -> Arc<Page> {
        for ((control, kept), number) in self.page.controls.iter_mut().zip(self.details).zip(1..) {
            let KeptDetail {
                family,
                tag,
                value,
                options,
                leads_to,
                form,
                bounds,
            } = kept;
            (control.number, control.family) = (number, family);
            control.detail = Detail {
                tag,
                value,
                options,
                leads_to,
                form,
                bounds,
                ..Detail::default()
            };
        }
        Arc::new(self.page)
    }
}

impl KeptStep {
    /// Nothing, if the file was edited so that it names no page.
    fn restore(&self, spot: &Spot, pages: &[Arc<Page>]) -> Option<Arc<Step>> {
        let look = |&(after_ms, page): &(u64, usize)| {
            Some(Look {
                after_ms,
                page: pages.get(page)?.clone(),
            })
        };
        let request = |KeptCall {
                           method,
                           route,
                           kind,
                           write,
                           deletes,
                       }: &KeptCall| Request {
            method: method.clone(),
            route: route.clone(),
            kind: kind.clone(),
            write: *write,
            blocked: deletes.then_some("delete"),
            ..Request::default()
        };
        Some(Arc::new(Step {
            context: spot.persona.name.clone(),
            action: self.action.clone(),
            control: spot
                .path
                .last()
                .and_then(|last| last.page().control_by_id(&self.action.target))
                .cloned(),
            looks: self
                .looks
                .iter()
                .map(look)
                .collect::<Option<Vec<_>>>()
                .filter(|looks| !looks.is_empty())?,
            midway: self.midway.and_then(|page| pages.get(page)).cloned(),
            requests: self.calls.iter().map(request).collect(),
            effects: self
                .covered
                .then(|| Effect {
                    kind: "covered".into(),
                    detail: String::new(),
                })
                .into_iter()
                .collect(),
            settled: self.settled,
            setup_failure: self.setup_failure.clone(),
            ..Step::default()
        }))
    }
}
