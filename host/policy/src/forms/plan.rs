//! Which fields of a form Scout fills, and with what. It never changes one that holds something.

use scout_model::form::{Field, FieldKind};
use scout_model::probe::Entry;
use url::Url;

use super::corrections::{Correction, Corrections};
use super::record::{holds_record, is_mostly_filled};
use super::values::{Candidates, candidates_for, given_value};
use crate::danger;
use crate::settings::{NetworkMode, Policy};
use crate::vocabulary::AGREES;

/// What to do to one field.
#[derive(Debug, Clone, PartialEq)]
pub enum Filling {
    Type(Candidates),
    /// The label of an option.
    Choose(String),
    /// Open its list or calendar, and take the entry with this name, or else the first.
    Pick(Option<String>),
    Tick,
    /// Give it a file that fits.
    Attach,
}

/// The fields to fill, in order. `fields` are all of one form's, and `page` is where that is.
pub fn plan_form<'a>(
    policy: &Policy,
    fields: &'a [Field],
    page: Option<&Url>,
    corrections: &Corrections,
) -> Vec<(&'a Field, Filling)> {
    // A record's optional blanks are part of its data. A recording knows a form by what was sent,
    // though, and where changes may leave, filling them is how an edit gets tested.
    let would_be_held = policy.network == NetworkMode::Live && !policy.lets_data_change();
    let keeps_blanks = is_mostly_filled(fields) || (would_be_held && holds_record(fields, page));
    let mut plan = Vec::new();
    for field in fields.iter().filter(|field| is_usable(field)) {
        let correction = corrections.of(field);
        let is_needed = field.required || field.aria_required || correction.is_some();
        let filling = match correction {
            Some(Correction::LeaveBlank) => None,
            Some(Correction::Type(text)) => Some(Filling::Type(Candidates::only(text))),
            _ if keeps_blanks && !is_needed => None,
            Some(Correction::Fill) if field.kind == FieldKind::Checkbox => tick(policy, field),
            _ => filling_for(policy, field, fields),
        };
        plan.extend(filling.map(|filling| (field, filling)));
    }
    plan
}

/// Has a plan give one field a probe's text, in place of what that holds or would get.
pub fn vary_plan<'a>(
    policy: &Policy,
    plan: &mut Vec<(&'a Field, Filling)>,
    fields: &'a [Field],
    Entry { name, text }: &Entry,
) {
    let mut usable = fields.iter().filter(|field| can_be_varied(field));
    let Some(field) = usable.find(|field| field.title() == name) else {
        return;
    };
    let is_rival = |other: &Field| field.kind == FieldKind::Radio && other.name == field.name;
    plan.retain(|(other, _)| other.element != field.element && !is_rival(other));
    let is_harmless = danger::may_choose(policy, &field.label, &field.value);
    let filling = match field.kind {
        FieldKind::Checkbox | FieldKind::Radio => {
            (is_harmless && field.checked != (text == "true")).then_some(Filling::Tick)
        }
        FieldKind::Select => {
            let mut options = field.options.iter();
            let option = options.find(|(label, _)| label == text);
            option
                .filter(|(label, value)| danger::may_choose(policy, label, value))
                .map(|_| Filling::Choose(text.clone()))
        }
        _ => Some(Filling::Type(Candidates::only(text))),
    };
    // It comes last, so that no other field's script writes over it.
    plan.extend(filling.map(|filling| (field, filling)));
}

/// Whether a probe may give a field a text.
pub fn can_be_varied(field: &Field) -> bool {
    use FieldKind::{Button, File, Hidden, Password, Widget};
    is_usable(field) && !matches!(field.kind, Button | File | Hidden | Password | Widget)
}

fn filling_for(policy: &Policy, field: &Field, form: &[Field]) -> Option<Filling> {
    let given = given_value(policy, field);
    match field.kind {
        FieldKind::Checkbox => {
            let is_agreement = policy.goes_deep() && AGREES.are_in(&field.label);
            let is_wanted = given.map_or(field.required || is_agreement, |text| text == "true");
            tick(policy, field).filter(|_| is_wanted)
        }
        FieldKind::Radio => {
            let choice = radio_to_tick(policy, field, form)?;
            (choice.element == field.element).then_some(Filling::Tick)
        }
        FieldKind::Button | FieldKind::Hidden => None,
        _ if !field.value.is_empty() => None,
        FieldKind::File => Some(Filling::Attach),
        FieldKind::Select => {
            let mut options = field.options.iter();
            let (label, _) = options.find(|(label, value)| {
                !value.is_empty()
                    && given.is_none_or(|text| text == label || text == value)
                    && danger::may_choose(policy, label, value)
            })?;
            Some(Filling::Choose(label.clone()))
        }
        _ if field.picks => Some(Filling::Pick(given.map(Into::into))),
        _ => Some(Filling::Type(candidates_for(policy, field))),
    }
}

fn tick(policy: &Policy, checkbox: &Field) -> Option<Filling> {
    let is_harmless = danger::may_choose(policy, &checkbox.label, &checkbox.value);
    (is_harmless && !checkbox.checked).then_some(Filling::Tick)
}

/// The first harmless button of a radio button's group, unless one is ticked already.
fn radio_to_tick<'a>(policy: &Policy, radio: &Field, form: &'a [Field]) -> Option<&'a Field> {
    let mut group = form
        .iter()
        .filter(|other| other.kind == FieldKind::Radio && other.name == radio.name);
    if group.clone().any(|other| other.checked) {
        return None;
    }
    let given = given_value(policy, radio);
    group.find(|other| {
        (other.editable || !policy.goes_deep())
            && given.is_none_or(|text| text == other.label || text == other.value)
            && danger::may_choose(policy, &other.label, &other.value)
    })
}

/// Styled checkboxes, radio buttons and file inputs are often hidden behind their labels.
fn is_usable(field: &Field) -> bool {
    let may_be_hidden = matches!(
        field.kind,
        FieldKind::Checkbox | FieldKind::Radio | FieldKind::File
    );
    field.editable && (field.visible || may_be_hidden)
}
