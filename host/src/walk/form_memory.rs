//! What a walk has learnt about the app's forms: which values they want, and which never got through.

use std::collections::{BTreeMap, HashMap, HashSet};

use parking_lot::Mutex;
use scout_model::action::{Action, ActionKey};
use scout_model::id::ControlId;
use scout_model::step::Step;
use scout_policy::Policy;
use scout_policy::forms::Corrections;

use super::unsent::{place_of, why_unsent};

/// A form that is still refused after this many corrections is listed as not sent.
const MOST_CORRECTIONS: u32 = 5;

#[derive(Default)]
pub struct FormMemory {
    /// The actions whose usual values the app has refused.
    taken_values: Mutex<HashSet<ActionKey>>,
    /// By the control that sends the form, with how often it was corrected.
    corrections: Mutex<HashMap<ControlId, (Corrections, u32)>>,
    /// By its place, why each form was not sent; nothing once it has been.
    unsent: Mutex<BTreeMap<String, Option<String>>>,
}

impl FormMemory {
    pub(super) fn needs_unique_values(&self, action: &Action) -> bool {
        self.taken_values.lock().contains(&action.key())
    }

    pub(super) fn note_taken_values(&self, action: &Action) {
        self.taken_values.lock().insert(action.key());
    }

    pub(super) fn corrections(&self, action: &Action) -> Corrections {
        let all = self.corrections.lock();
        let known = action.target().and_then(|target| all.get(&target.id));
        known.map(|(own, _)| own.clone()).unwrap_or_default()
    }

    /// Says whether the step's form was refused, and is worth sending with other values.
    pub(super) fn learn(&self, policy: &Policy, step: &Step) -> bool {
        let Action::Submit { target, .. } = &step.action else {
            return false;
        };
        let mut all = self.corrections.lock();
        let (corrections, times) = all.entry(target.id.clone()).or_default();
        let has_learnt = *times < MOST_CORRECTIONS && corrections.learn(policy, step);
        *times += u32::from(has_learnt);
        has_learnt
    }

    pub(super) fn note_if_unsent(&self, step: &Step) {
        let Some(place) = place_of(step).filter(|_| step.probe.is_none()) else {
            return;
        };
        let why = why_unsent(step);
        let is_form = matches!(step.action, Action::Submit { .. });
        let mut unsent = self.unsent.lock();
        let has_got_through = unsent.get(&place) == Some(&None);
        if !has_got_through && (is_form || why.is_some()) {
            unsent.insert(place, why);
        }
    }

    /// A sentence for each form or upload that never got through.
    pub fn unsent(&self) -> Vec<String> {
        let unsent = self.unsent.lock();
        let sentence = |(place, why): (&String, &Option<String>)| {
            Some(format!("Not sent: {place}, because {}", why.as_ref()?))
        };
        unsent.iter().filter_map(sentence).collect()
    }
}
