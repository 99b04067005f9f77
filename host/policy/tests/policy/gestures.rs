//! Short ways to make gestures, and to ask the fence what a request does under one.

use scout_model::action::{Action, Target};
use scout_model::control::{Control, Flag, Role};
use scout_model::form::{Field, FieldKind, Form};
use scout_model::network::OutgoingRequest;
use scout_model::write::WriteEffect;
use scout_policy::Policy;
use scout_policy::fence::{Fence, Ruling, Scope};
use scout_policy::writes::{Additions, Gesture};

use crate::build::{ControlBuilder, button, control, page, site, url};

pub fn load() -> Gesture {
    Gesture::default()
}

/// A click on a control of the page at `/here`.
pub fn click(control: &Control) -> Gesture {
    let mut page = page([]);
    page.url = url("/here").into();
    let action = Action::click(Target::first("it"));
    Gesture::of(&Policy::default(), &action, Some((&page, control)), None)
}

pub fn press(name: &str) -> Gesture {
    click(&button(name))
}

pub fn follow(name: &str) -> Gesture {
    click(&control(Role::Link, name).with(|detail| detail.href = Some(url("/there").into())))
}

pub fn flip(name: &str) -> Gesture {
    click(&control(Role::Switch, name).flagged(Flag::Field))
}

/// Typing `scout` into an empty field, and pressing Enter.
pub fn enter(name: &str) -> Gesture {
    let mut gesture = flip(name);
    gesture.enter("scout");
    gesture
}

pub fn upload(name: &str) -> Gesture {
    let mut gesture = flip(name);
    gesture.upload("fixture.png");
    gesture
}

pub fn text(loaded_value: &str, value: &str) -> Field {
    Field {
        loaded_value: loaded_value.into(),
        value: value.into(),
        ..Field::new(0, FieldKind::Text)
    }
}

pub fn submit(name: &str, fields: Vec<Field>, prose: &str) -> Gesture {
    let form = Form {
        is_as_loaded: fields.iter().all(|field| field.value == field.loaded_value),
        fields,
        prose: prose.into(),
    };
    let mut gesture = press(name);
    gesture.submit(&Policy::default(), &form);
    gesture
}

/// A form that loaded empty, and now holds `scout`.
pub fn blank_form(name: &str) -> Gesture {
    submit(name, vec![text("", "scout")], "")
}

pub fn form_as_loaded(name: &str) -> Gesture {
    submit(name, vec![text("Ann", "Ann")], "")
}

pub fn altered_form(name: &str) -> Gesture {
    submit(
        name,
        vec![text("Ann", "Ann"), text("Lee", "Lee"), text("", "scout")],
        "",
    )
}

pub fn ruling(
    policy: &Policy,
    gesture: &Gesture,
    own: &Additions,
    request: &OutgoingRequest,
) -> Ruling {
    let fence = Fence::new(policy, site()).unwrap();
    fence.decide(request, Scope::Exploring(gesture, own))
}

/// The gravest effect among a request's operations.
pub fn effect_given(own: &Additions, gesture: &Gesture, request: &OutgoingRequest) -> WriteEffect {
    let writes = ruling(&Policy::default(), gesture, own, request).writes;
    let effects = writes.iter().map(|write| write.effect);
    effects.max().unwrap_or(WriteEffect::Reads)
}

/// Fails with every row that has another effect.
#[track_caller]
pub fn assert_effects(
    expected: WriteEffect,
    rows: impl IntoIterator<Item = (Gesture, OutgoingRequest)>,
) {
    let mut wrong = Vec::new();
    for (gesture, request) in rows {
        let effect = effect_given(&Additions::default(), &gesture, &request);
        if effect != expected {
            let OutgoingRequest {
                method, url, body, ..
            } = request;
            wrong.push(format!(
                "{effect:?}: \"{}\" {method} {url} {body}",
                gesture.caption
            ));
        }
    }
    assert!(wrong.is_empty(), "not {expected:?}:\n{}", wrong.join("\n"));
}
