//! What a hunt has found that its map had not.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use scout_model::action::Action;
use scout_model::finding::{Defect, Finding, Occurrence, Subject};
use scout_model::step::Step;
use scout_plan::outcome::{ConfirmedDefect, Ending, Outcome};
use scout_plan::run::{Inconclusive, Run};

use super::shrink::{Case, shrink};
use super::symptom::Symptom;
use crate::walk::{MappedStep, Walk, Walker, summarise};

pub struct Catches<'a> {
    walk: &'a Walk,
    of_map: Vec<Symptom>,
    /// Each is put here as soon as it is confirmed, and replaced once it has been shrunk.
    findings: RefCell<Vec<(Symptom, Finding)>>,
    /// The message of each error that did not show again, with the action at which it first did.
    glimpsed: RefCell<BTreeMap<String, String>>,
    /// The messages of defects that have the cause of a finding, in other words.
    explained: RefCell<HashSet<String>>,
    inconclusive: RefCell<BTreeMap<String, String>>,
}

impl<'a> Catches<'a> {
    pub fn new(walk: &'a Walk, map: &Run) -> Self {
        Self {
            walk,
            of_map: map
                .findings
                .iter()
                .map(|one| Symptom::named(&one.oracle, &one.message))
                .collect(),
            findings: RefCell::default(),
            glimpsed: RefCell::default(),
            explained: RefCell::default(),
            inconclusive: RefCell::default(),
        }
    }

    /// Whether the map did not have it. A walk's course must not depend on what another has found.
    pub fn is_new(&self, defect: &Defect) -> bool {
        let symptom = Symptom::named(&defect.oracle, &defect.message);
        !self.of_map.iter().any(|known| known.is_like(&symptom))
    }

    /// Takes in the outcome of a case, and shrinks each defect that is new in it.
    pub async fn take_in(&self, walker: &mut Walker, case: &Case, outcome: &Outcome<Arc<Step>>) {
        self.note_glimpses(&case.action, &outcome.glimpsed);
        let summary = summarise(outcome);
        if let Some(why) = summary.why_inconclusive() {
            let start = case.path.position(case.context.clone());
            let place = summary
                .attempt(&start, &case.action)
                .place(&Subject::Action);
            let at = format!("{place}, in the hunt");
            self.inconclusive.borrow_mut().insert(at, why.to_string());
        }
        for (confirmed, finding) in outcome.defects.iter().zip(case.findings(outcome)) {
            let symptom = Symptom::of(&confirmed.occurrence, outcome.step().map(Arc::as_ref));
            if let Some(index) = self.add_if_new(symptom.clone(), finding)
                && let Some(smaller) =
                    shrink(self.walk, walker, case, &symptom, &self.explained).await
            {
                self.findings.borrow_mut()[index].1 = smaller;
            }
        }
    }

    /// The failures of probe plugins that were asked about a step.
    pub fn note_failures(&self, subject: &MappedStep, failures: Vec<Defect>) {
        let confirmed = |defect| ConfirmedDefect {
            occurrence: Occurrence::bare(defect, Subject::Action),
            probe: None,
        };
        if failures.is_empty() {
            return;
        }
        let outcome = Outcome {
            defects: failures.into_iter().map(confirmed).collect(),
            ..Outcome::new(Ending::Taken(subject.step.clone()))
        };
        let start = subject.path.position(subject.context.clone());
        for finding in summarise(&outcome).findings(&start, &subject.step.action) {
            self.add_if_new(Symptom::named(&finding.oracle, &finding.message), finding);
        }
    }

    pub fn note_glimpses(&self, action: &Action, errors: &[Defect]) {
        let mut glimpsed = self.glimpsed.borrow_mut();
        for error in errors {
            let entry = glimpsed.entry(error.message.clone());
            entry.or_insert_with(|| format!("in the hunt, {action}"));
        }
    }

    pub fn add_to(self, run: &mut Run) {
        let findings = self.findings.into_inner().into_iter();
        run.findings.extend(findings.map(|(_, finding)| finding));
        let mut glimpsed = self.glimpsed.into_inner();
        let explained = self.explained.into_inner();
        glimpsed.retain(|message, _| !explained.contains(message));
        run.list_glimpses(glimpsed);
        let steps = self.inconclusive.into_inner().into_iter();
        run.inconclusive
            .extend(steps.map(|(at, why)| Inconclusive { at, why }));
    }

    /// Gives its place among the findings.
    fn add_if_new(&self, symptom: Symptom, finding: Finding) -> Option<usize> {
        self.explained.borrow_mut().insert(finding.message.clone());
        let mut findings = self.findings.borrow_mut();
        let mut known = findings.iter().map(|(known, _)| known).chain(&self.of_map);
        if known.any(|known| known.is_like(&symptom)) {
            return None;
        }
        findings.push((symptom, finding));
        Some(findings.len() - 1)
    }
}
