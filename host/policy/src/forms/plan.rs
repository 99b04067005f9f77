//! Which fields of a form Scout fills, and with what. It never changes one that holds something.

use scout_model::form::{Field, FieldKind};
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
