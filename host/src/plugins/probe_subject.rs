//! Turns a step into what a probe plugin is asked about.

use scout_model::action::{Action, Text};
use scout_model::form::{Entered, Field, FieldKind};
use scout_model::step::Step;
use scout_policy::Policy;
use scout_policy::forms::can_be_varied;
use scout_policy::queries::parameters;
use scout_policy::secrets::{REDACTED, is_secret_name};
use url::Url;

use super::bindings::probe_exports::{Input, Subject};
use super::convert;

/// Of one step. A grid of fields has many that are alike.
const MOST_INPUTS: usize = 60;

pub fn subject(policy: &Policy, step: &Step) -> Subject {
    let mut inputs: Vec<Input> = Vec::new();
    let fields = step
        .activity
        .fields
        .iter()
        .filter(|field| can_be_varied(field));
    let fields = fields.map(|field| field_input(step, field));
    for input in parameter_inputs(step).into_iter().chain(fields) {
        let is_namesake = |other: &Input| {
            other.name == input.name && (other.kind == PARAMETER) == (input.kind == PARAMETER)
        };
        if inputs.len() < MOST_INPUTS && !inputs.iter().any(is_namesake) {
            inputs.push(input);
        }
    }
    Subject {
        step: convert::step(step),
        inputs,
        usual_text: policy.fill_text.clone(),
        extras: Vec::new(),
    }
}

const PARAMETER: &str = "parameter";

/// Only of a page that the step has come to by its address.
fn parameter_inputs(step: &Step) -> Vec<Input> {
    let address = &step.page().url;
    let has_moved = step
        .before
        .as_ref()
        .is_none_or(|before| before.url != *address);
    let can_be_loaded = has_moved && !step.ends_on_posted_page() && !address.contains(REDACTED);
    let url = Url::parse(address).ok().filter(|_| can_be_loaded);
    let pairs = url.iter().flat_map(parameters);
    let input = |(name, value)| Input {
        name,
        kind: PARAMETER.into(),
        value,
        required: false,
        min: String::new(),
        max: String::new(),
        max_length: None,
        options: Vec::new(),
        extras: Vec::new(),
    };
    let inputs = pairs.filter(|(name, _)| !is_secret_name(name));
    inputs.map(input).collect()
}

fn field_input(step: &Step, field: &Field) -> Input {
    Input {
        name: field.title().into(),
        kind: field.kind.to_string(),
        value: sent_value(step, field),
        required: field.required,
        min: field.min.clone(),
        max: field.max.clone(),
        max_length: field.max_length.and_then(|most| most.try_into().ok()),
        options: field
            .options
            .iter()
            .map(|(label, _)| label.clone())
            .collect(),
        extras: Vec::new(),
    }
}

fn sent_value(step: &Step, field: &Field) -> String {
    if let Action::Fill { text, .. } | Action::Type { text, .. } = &step.action
        && let Text::Chosen(text) | Text::Given(text) = text
    {
        return text.clone();
    }
    let mut entries = step.action.entries().iter();
    let entry = entries.find(|entry| entry.field == field.title());
    match (entry.map(|entry| &entry.value), field.kind) {
        (Some(Entered::Text(text) | Entered::Option(text)), _) => text.clone(),
        (Some(Entered::Tick), _) => true.to_string(),
        (_, FieldKind::Checkbox | FieldKind::Radio) => field.checked.to_string(),
        (_, FieldKind::Select) => {
            let chosen = field
                .options
                .iter()
                .find(|(_, value)| *value == field.value);
            chosen.map(|(label, _)| label.clone()).unwrap_or_default()
        }
        _ => field.value.clone(),
    }
}
