//! Values for a form that takes each value only once.
//!
//! Scout's usual values are fixed, so the second time that it sends such a form, in this run or a
//! later one, the app refuses them. From then on they get a tag, which no name or ID keeps.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use scout_changes::{TAG_LETTERS, TAG_START};
use scout_model::action::{Action, Text};
use scout_model::form::Field;
use scout_model::network::Request;
use scout_model::step::Step;

use super::values::{Candidates, EMAIL, WEBSITE, given_value};
use crate::settings::Policy;
use crate::words::Phrases;

pub(super) static SAYS_TAKEN: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(&[
        "already, taken, duplicate*, unique, in use, exists",
        "bereits, vergeben, déjà, ya existe, já existe, già, уже, 已存在, 既に",
    ])
});

/// Letters that no earlier value has had.
#[derive(Debug, Clone, PartialEq)]
pub struct Tag(String);

impl Tag {
    pub fn random() -> Self {
        let bytes = RandomState::new().hash_one(()).to_le_bytes();
        // Leaving out `z` keeps a second tag from starting inside this one.
        let letters = bytes[..TAG_LETTERS]
            .iter()
            .map(|byte| char::from(b'a' + byte % 25));
        Self(TAG_START.chars().chain(letters).collect())
    }
}

impl Candidates {
    /// Puts a unique form of the usual value first, if that is a text that the field has room for.
    #[must_use]
    pub fn with_tag(mut self, policy: &Policy, field: &Field, Tag(tag): &Tag) -> Self {
        let unique = match self.fallback.as_str() {
            _ if !field.value.is_empty() || given_value(policy, field).is_some() => return self,
            EMAIL => EMAIL.replacen('@', &format!("{tag}@"), 1),
            usual if usual == WEBSITE || usual.starts_with(&policy.fill_text) => {
                format!("{usual}{tag}")
            }
            _ => return self,
        };
        if field.max_length.is_none_or(|most| unique.len() <= most) {
            self.values.insert(0, unique);
        }
        self
    }
}

/// Whether the app may have refused a step's values only because it has had them before.
pub fn may_be_taken(step: &Step) -> bool {
    let has_own_values = match &step.action {
        Action::Submit { entries, .. } => !entries.is_empty(),
        Action::Fill { text, .. } => matches!(text, Text::Chosen(_)),
        _ => false,
    };
    if !has_own_values || step.is_cut_short() {
        return false;
    }
    let is_objection = |request: &Request| {
        let has_no_code = request
            .detail
            .inner_error
            .as_ref()
            .is_some_and(|inner| inner.status.is_none());
        request.write && (has_no_code || matches!(request.true_status(), Some(400 | 409 | 422)))
    };
    let baseline = &step.annotations;
    let has_stayed = step
        .before
        .as_ref()
        .is_some_and(|before| before.screen == step.page().screen);
    // In a language that Scout cannot read, only the baseline shows that the form got through once.
    let differs_from_baseline = baseline
        .baseline_to
        .as_ref()
        .is_some_and(|to| *to != step.page().screen)
        || (!baseline.baseline_saved.is_empty()
            && !step.saved().iter().eq(&baseline.baseline_saved));
    step.caused_requests().any(is_objection)
        || (has_stayed && differs_from_baseline)
        || (step.caused_requests().next().is_some()
            && step.new_text.iter().any(|text| SAYS_TAKEN.are_in(text)))
}
