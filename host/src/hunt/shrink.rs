//! Makes a finding smaller: first its way, and then its text.
//!
//! Each smaller case that `scout_plan::hunt::shrinking` proposes is taken from a clean start. The
//! first that shows the same defect takes the place of the old one, and is shrunk in its turn.
//!
//! # Example
//!
//! Open `/`, click "Books", sort by year, search for `"scout it's 100% 😀`: a 500. Loading the sorted
//! list directly still gives it, and so does the first word alone, and then its first half. What is
//! left is: open `/books?sort=year`, search for `"`.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use scout_model::action::Action;
use scout_model::finding::{Defect, Finding};
use scout_model::probe::{Probe, Variation};
use scout_model::step::Step;
use scout_plan::hunt::shrinking::{omissions, shortcuts, simpler_texts};
use scout_plan::outcome::Outcome;
use scout_plan::position::Context;

use super::symptom::Symptom;
use crate::walk::{StepPath, Walk, Walker, summarise};

/// For the way, and as many again for the text. Each may leave a record behind in the app.
const MOST_TRIES: u32 = 24;

/// An action that showed a defect, with all that it takes to take it again.
#[derive(Clone)]
pub struct Case {
    pub context: Arc<Context>,
    pub path: StepPath,
    pub action: Action,
    pub probe: Option<Probe>,
}

struct Shrinker<'a> {
    walker: &'a mut Walker,
    symptom: &'a Symptom,
    /// Takes each message in which the symptom shows.
    messages: &'a RefCell<HashSet<String>>,
    case: Case,
    tries_left: u32,
    /// As the latest smaller case showed it.
    defect: Option<Defect>,
}

impl Case {
    /// One for each of the outcome's defects, in order.
    pub fn findings(&self, outcome: &Outcome<Arc<Step>>) -> Vec<Finding> {
        let start = self.path.position(self.context.clone());
        summarise(outcome).findings(&start, &self.action)
    }
}

/// The finding of the smallest case that was found, with its own evidence; nothing if there is none.
pub async fn shrink(
    walk: &Walk,
    walker: &mut Walker,
    case: &Case,
    symptom: &Symptom,
    messages: &RefCell<HashSet<String>>,
) -> Option<Finding> {
    let mut shrinker = Shrinker {
        walker,
        symptom,
        messages,
        case: case.clone(),
        tries_left: MOST_TRIES,
        defect: None,
    };
    shrinker.shorten_way().await;
    shrinker.tries_left = MOST_TRIES;
    shrinker.simplify_text().await;
    let Shrinker {
        walker,
        mut case,
        defect,
        ..
    } = shrinker;
    let defect = defect?;
    walk.forget_showing(&defect);
    case.path = walker.arrive(&case.path.way()).await.ok()?;
    let again = walker.take_again(&case.path, &case.action, case.probe.as_ref());
    let mut findings = case.findings(&again.await.ok()?).into_iter();
    findings.find(|finding| finding.oracle == defect.oracle && finding.message == defect.message)
}

impl Shrinker<'_> {
    async fn shorten_way(&mut self) {
        let probe = self.case.probe.clone();
        // Leaving out actions comes first, since an address would keep what they had set.
        'shorter: loop {
            for way in omissions(&self.case.path.way()) {
                if self.adopt_if_it_shows(&way, probe.clone()).await {
                    continue 'shorter;
                }
            }
            break;
        }
        self.tries_left = self.tries_left.max(MOST_TRIES / 4);
        for way in shortcuts(&self.case.path.position(self.case.context.clone())) {
            if self.adopt_if_it_shows(&way, probe.clone()).await {
                break;
            }
        }
    }

    async fn simplify_text(&mut self) {
        let way = self.case.path.way();
        // A text that is looked for after a reload has to be one that no page has by chance.
        let has_text = |probe: &Probe| probe.entry().is_some() && !probe.has(&Variation::Reload);
        let mut refused: Vec<String> = Vec::new();
        'simpler: while let Some(probe) = self.case.probe.clone().filter(has_text) {
            let texts = probe.entry().map(|entry| simpler_texts(&entry.text));
            let mut texts = texts.unwrap_or_default();
            // A part of a text that did not show the defect seldom does.
            texts.sort_by_key(|text| refused.iter().any(|whole| whole.contains(text)));
            for text in texts {
                if refused.contains(&text) {
                    continue;
                }
                if self
                    .adopt_if_it_shows(&way, Some(probe.with_text(&text)))
                    .await
                {
                    continue 'simpler;
                }
                refused.push(text);
            }
            break;
        }
    }

    async fn adopt_if_it_shows(&mut self, way: &[Action], probe: Option<Probe>) -> bool {
        let Some(tries_left) = self.tries_left.checked_sub(1) else {
            return false;
        };
        self.tries_left = tries_left;
        let Some((path, defect)) = self.showing(way, probe.as_ref()).await else {
            return false;
        };
        self.case.path = path;
        self.case.probe = probe;
        self.messages.borrow_mut().insert(defect.message.clone());
        self.defect = Some(defect);
        true
    }

    async fn showing(
        &mut self,
        way: &[Action],
        probe: Option<&Probe>,
    ) -> Option<(StepPath, Defect)> {
        let path = self.walker.replay(way).await.ok()?;
        let judged = self
            .walker
            .step_on(&path, &self.case.action, probe)
            .await
            .ok()?;
        let mut occurrences = judged.judgement.occurrences.into_iter();
        let same =
            occurrences.find(|one| Symptom::of(one, Some(&judged.step)).is_like(self.symptom))?;
        Some((path, same.defect))
    }
}
