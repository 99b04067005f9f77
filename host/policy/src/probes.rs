//! How Scout misuses a control on purpose, once it has seen what the control does.
//!
//! A probe is data: a name for the rules, and a variation of the action. The walker takes the
//! varied action under the same fence as any other, and rule plugins judge what comes of it.

use scout_model::action::Action;
use scout_model::control::Role;
use scout_model::step::Step;
use scout_model::upload::Attachment;

use crate::settings::Policy;

/// The time between the two halves of a person's double click.
const DOUBLE_CLICK_GAP_MS: u64 = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct Probe {
    /// What rules and findings call it.
    pub name: String,
    pub variation: Variation,
}

/// How an action is taken differently.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Variation {
    /// Click a second time, while the first click's write is still unanswered.
    RepeatClick { gap_ms: u64 },
    /// Give a file that the control's `accept` rules out, and send it.
    MisfitFile,
}

impl Probe {
    /// The probe that a stored finding names.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = [Self::wrong_type(), Self::double_click()].into_iter();
        all.find(|probe| probe.name == name)
    }

    pub fn varies_input(&self) -> bool {
        false
    }

    fn wrong_type() -> Self {
        Self {
            name: "wrong-type".into(),
            variation: Variation::MisfitFile,
        }
    }

    fn double_click() -> Self {
        let gap_ms = DOUBLE_CLICK_GAP_MS;
        Self {
            name: "double-click".into(),
            variation: Variation::RepeatClick { gap_ms },
        }
    }
}

/// The probes that are worth taking after a step.
pub fn probes_for(policy: &Policy, step: &Step) -> Vec<Probe> {
    if !policy.probes || step.is_cut_short() || step.activity.unsettled.is_some() {
        return Vec::new();
    }
    match chosen_file(step) {
        Some(attachment) if attachment.input.accept.is_some() => vec![Probe::wrong_type()],
        None if could_post_twice(step) => vec![Probe::double_click()],
        _ => Vec::new(),
    }
}

/// The file that the step was about, and not one that merely filled a form.
fn chosen_file(step: &Step) -> Option<&Attachment> {
    if matches!(step.action, Action::Submit { .. }) {
        return None;
    }
    let mut attachments = step.activity.attachments.iter();
    attachments.find(|attachment| !attachment.earlier)
}

fn could_post_twice(step: &Step) -> bool {
    let is_click = matches!(step.action, Action::Click { .. } | Action::Submit { .. });
    let role = step.control.as_ref().map(|control| control.role);
    let has_posted = step.caused_requests().any(|request| {
        request.method == "POST"
            && request.write
            && request.kind.is_api()
            && request.own_origin
            && request.held.is_none()
    });
    is_click && role == Some(Role::Button) && has_posted && !step.activity.button_was_guarded
}
