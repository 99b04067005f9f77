//! What a person would do to take a step back without loading the page again.

use scout_model::action::{Action, Direction};
use scout_model::control::{Flag, Role};
use scout_model::page::Page;
use scout_model::step::Step;

use super::path::StepPath;

/// Whether the step gave no sign of having left something behind that the page does not show.
pub fn is_harmless(step: &Step) -> bool {
    let activity = &step.activity;
    !step.is_cut_short()
        && activity.attachments.is_empty()
        && activity.console.is_empty()
        && activity.unsettled.is_none()
}

/// An action that may lead back to the end of `path`, from where `step` was taken.
pub fn way_back(path: &StepPath, step: &Step) -> Option<Action> {
    reversal(step).or_else(|| reopening(path, step.page()))
}

/// Back, Escape, or the same switch again.
fn reversal(step: &Step) -> Option<Action> {
    let before = step.before.as_ref()?;
    let after = step.page();
    if step.wrote() || before.live.document != after.live.document {
        return None;
    }
    if before.url != after.url {
        let direction = Direction::Back;
        Some(Action::History { direction })
    } else if before.screen != after.screen {
        let key = "Escape".into();
        after.overlay.is_some().then_some(Action::Press { key })
    } else {
        has_flipped_a_switch(step).then(|| step.action.clone())
    }
}

fn has_flipped_a_switch(step: &Step) -> bool {
    let (Action::Click { target, .. }, Some(before)) = (&step.action, &step.control) else {
        return false;
    };
    let Some(after) = step.page().control(target) else {
        return false;
    };
    let changed = before.flags ^ after.flags;
    // A second click does not untick a radio button.
    before.role != Role::Radio
        && !changed.is_disjoint(Flag::Checked | Flag::Expanded | Flag::Pressed)
}

/// The click that led to the end of the path, if the tab is back where that was made, as it is
/// after a dialog's Cancel.
fn reopening(path: &StepPath, now: &Page) -> Option<Action> {
    let opener = path.steps.last()?;
    let before = opener.before.as_ref()?;
    let can_be_repeated = matches!(opener.action, Action::Click { .. })
        && !opener.wrote()
        && before.live.document == opener.page().live.document;
    (can_be_repeated && before.looks_like(now)).then(|| opener.action.clone())
}
