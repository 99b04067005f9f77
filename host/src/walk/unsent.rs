//! Tells that a step could not send its form or its file, which no rule would remark on.

use scout_model::action::Action;
use scout_model::control::Flag;
use scout_model::event::Effect;
use scout_model::step::Step;
use scout_model::text::one_line;

/// The control and its screen, and the reason.
pub fn unsent_form(step: &Step) -> Option<(String, String)> {
    if step.probe.is_some() {
        return None;
    }
    let why = one_line(&reason(step)?);
    let place = format!(
        "{} on {}",
        step.control.as_ref()?.label(),
        step.before.as_ref()?.screen
    );
    Some((one_line(&place), why))
}

fn reason(step: &Step) -> Option<String> {
    if let Some(input) = step.activity.unfit_input.as_ref().filter(|_| !step.wrote()) {
        return Some(match &input.accept {
            _ if input.directory => "its input takes a folder".into(),
            Some(accept) => {
                format!("no kind of fixture fits {accept}; a fixture plugin can add one")
            }
            None => "no fixture plugin is loaded".into(),
        });
    }
    let Action::Submit { target, .. } = &step.action else {
        return None;
    };
    if step.wrote() {
        return None;
    }
    let button = step.midway.as_ref().and_then(|page| page.control(target));
    if button.is_some_and(|button| button.is(Flag::Disabled)) {
        return Some("it stayed disabled when its form was filled".into());
    }
    step.activity
        .effects
        .iter()
        .find_map(|effect| match effect {
            Effect::Invalid(message) => Some(format!("the browser said \"{message}\"")),
            _ => None,
        })
}
