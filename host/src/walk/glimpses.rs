//! Keeps the failures that show in passing, so that none that Scout saw goes unsaid.
//!
//! Most of a walker's steps are not the one that is judged: they get it to its position, repeat an
//! action, or probe it. And a poll's requests belong to no step at all.

use scout_model::event::ConsoleKind;
use scout_model::finding::{Defect, Nature, Severity};
use scout_model::network::Request;
use scout_model::probe::Probe;
use scout_model::step::{Annotations, Step};

use crate::plugins::Judge;

/// The steps since the last call of `errors` in which a server or a script failed.
#[derive(Default)]
pub struct Glimpses(Vec<Step>);

impl Glimpses {
    pub fn note(&mut self, step: &Step) {
        let activity = &step.activity;
        let mut kinds = activity.console.iter().map(|entry| entry.kind);
        let has_thrown =
            kinds.any(|kind| matches!(kind, ConsoleKind::Exception | ConsoleKind::Rejection));
        // What follows from a fault of Scout's making is judged with that fault.
        let is_staged = step.probe.as_ref().and_then(Probe::fault).is_some();
        if is_staged || (!has_thrown && !activity.requests.iter().any(has_broken)) {
            return;
        }
        let mut plain = step.before_the_cut().unwrap_or_else(|| step.clone());
        plain.probe = None;
        plain.annotations = Annotations::default();
        let requests = &mut plain.activity.requests;
        // What a probe's odd input brings about short of that is the app's right.
        requests
            .retain(|request| has_broken(request) || !matches!(request.true_status(), Some(400..)));
        for request in requests.iter_mut().filter(|request| has_broken(request)) {
            request.background = false;
        }
        self.0.push(plain);
    }

    /// What the rules make of them, each once. Blocks.
    pub fn errors(self, judge: &Judge) -> Vec<Defect> {
        let mut errors = Vec::new();
        for occurrence in self
            .0
            .iter()
            .flat_map(|step| judge.judge_part(step).occurrences)
        {
            let defect = occurrence.defect;
            if defect.nature == Nature::Fault
                && defect.severity > Severity::Info
                && !errors.contains(&defect)
            {
                errors.push(defect);
            }
        }
        errors
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn has_broken(request: &Request) -> bool {
    match &request.detail.inner_error {
        Some(inner) => inner.status.is_none_or(|status| status >= 500),
        None => matches!(request.status, Some(500..)),
    }
}
