//! Tells that a step could not send its form or its file, which no rule would remark on.

use scout_model::action::Action;
use scout_model::control::Flag;
use scout_model::event::Effect;
use scout_model::step::Step;
use scout_model::text::one_line;
use scout_policy::forms::{Complaint, complaints};

/// The step's control and its screen.
pub fn place_of(step: &Step) -> Option<String> {
    let control = step.control.as_ref()?.label();
    let screen = &step.before.as_ref()?.screen;
    Some(one_line(&format!("{control} on {screen}")))
}

pub fn why_unsent(step: &Step) -> Option<String> {
    reason(step).map(|why| one_line(&why))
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
    if let Some(Complaint { field, text }) = complaints(step).first() {
        let field = field.title();
        return Some(format!(
            "the app said \"{text}\" of \"{field}\"; `values` in the config can give it one"
        ));
    }
    let mut requests = step.caused_requests();
    if let Some(refused) = requests.find(|request| request.is_refused_write()) {
        let status = refused.true_status()?;
        return Some(format!("{} returned {status}", refused.label()));
    }
    if step.wrote() {
        return None;
    }
    if let Some(popup) = &step.activity.lingering_popup {
        return Some(format!("{popup} stayed open over it"));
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
