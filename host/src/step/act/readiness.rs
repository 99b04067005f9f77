//! What must be true of a control before anything is done to it, whoever chose the action.

use scout_model::action::Action;
use scout_model::control::{Control, Flag, Role};
use scout_model::page::Page;
use scout_policy::Policy;
use scout_policy::actions::{awaits_its_form, is_off_limits};

use crate::step::error::{Result, StepError};
use crate::step::manner::Actor;

/// The control that an action is about: its target, or for a key the one that has the focus.
pub fn control_for(
    policy: &Policy,
    page: Option<&Page>,
    action: &Action,
    actor: &Actor,
) -> Result<Option<Control>> {
    if let Action::Press { .. } = action {
        let mut controls = page.into_iter().flat_map(|page| &page.controls);
        return Ok(controls.rfind(|control| control.is(Flag::Focused)).cloned());
    }
    let Some(target) = action.target() else {
        return Ok(None);
    };
    let found = page.and_then(|page| Some((page, page.control(target)?)));
    let (page, control) = found.ok_or_else(|| StepError::NotOnPage(target.id.clone()))?;

    let is_scouts_choice = matches!(actor, Actor::Scout { .. });
    // A stored way or a plugin may name a control that has become destructive.
    if is_scouts_choice && is_off_limits(policy, control) {
        return Err(StepError::OffLimits(target.id.clone()));
    }
    let fills_form = matches!(action, Action::Submit { .. } | Action::Complete { .. });
    let may_become_enabled = is_scouts_choice && fills_form && awaits_its_form(page, control);
    // A disabled button may explain itself on hover.
    let only_points = matches!(action, Action::Hover { .. } | Action::Scroll { .. });
    if !may_become_enabled && !only_points {
        check_enabled(control)?;
    }
    if matches!(
        action,
        Action::Fill { .. } | Action::Type { .. } | Action::Select { .. }
    ) {
        check_takes_text(control)?;
    }
    Ok(Some(control.clone()))
}

pub fn check_enabled(control: &Control) -> Result<()> {
    if control.is(Flag::Disabled) {
        return Err(StepError::Disabled {
            number: control.number,
            control: control.label(),
        });
    }
    Ok(())
}

fn check_takes_text(control: &Control) -> Result<()> {
    let is_native_slider = control.role == Role::Slider && control.detail.tag == "input";
    let takes_text = control.is(Flag::Text) || control.is_native_select() || is_native_slider;
    if !takes_text || control.is(Flag::Readonly) {
        return Err(StepError::TakesNoText {
            control: control.label(),
        });
    }
    Ok(())
}
