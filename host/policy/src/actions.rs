//! What a check does with a control, or why it leaves it alone.

use scout_model::action::{Action, Text};
use scout_model::control::{Control, Flag, Role};
use scout_model::page::Page;
use serde::{Deserialize, Serialize};

use crate::danger;
use crate::settings::Policy;

const MOST_OPTIONS: usize = 5;

/// Why a control was not walked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SkipReason {
    Destructive,
    Disabled,
    /// It is a field that is filled with its form, or one that Scout has no value for.
    Input,
    External,
    NewTab,
    /// It was gone or covered when its turn came.
    NotFound,
    /// The depth or the steps ran out.
    Budget,
    /// Another control stands for it.
    Repeat,
    /// The config's `ignore` names its region, or the screen that it leads to.
    Ignored,
    /// It was used, but its step never settled.
    Inconclusive,
}

/// Who is using the app.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visitor {
    Guest,
    SignedIn,
}

/// The actions that a check takes on a control of a page. There is at least one.
pub fn actions_for(
    policy: &Policy,
    visitor: Visitor,
    page: &Page,
    control: &Control,
) -> Result<Vec<Action>, SkipReason> {
    if let Some(reason) = reason_to_avoid(policy, page, control) {
        return Err(reason);
    }
    let target = page.target_of(control);
    if control.is(Flag::OpensOnHover) && !control.is(Flag::Submits) {
        let mut actions = vec![Action::Hover {
            target: target.clone(),
        }];
        actions.extend((!control.is(Flag::Plain)).then(|| Action::click(target)));
        return Ok(actions);
    }
    let action = match control.role {
        Role::Label => return Err(SkipReason::Repeat),
        Role::File | Role::Dropzone => Action::Upload { target },
        Role::Slider => Action::Slide { target },
        _ if control.is(Flag::Submits) => submit_button_action(visitor, page, control)?,
        _ if control.is_native_select() => return select_actions(policy, page, control),
        _ if control.is(Flag::Text) => text_field_action(visitor, page, control)?,
        _ => Action::click(target),
    };
    Ok(vec![action])
}

/// Whether Scout keeps its hands off a control because it looks destructive.
pub fn is_off_limits(policy: &Policy, control: &Control) -> bool {
    control.is(Flag::Destructive) && !policy.walks_destructive()
}

/// Whether a disabled control may be so only until its form is filled in.
pub fn awaits_its_form(page: &Page, control: &Control) -> bool {
    let may_be_unset = |member: &Control| {
        let is_choice = matches!(member.role, Role::Checkbox | Role::Radio);
        member.is_blank_field()
            || (member.role == Role::Combobox && !member.is(Flag::Field))
            || (is_choice && control.is(Flag::Advances))
    };
    control.is(Flag::Submits) && page.form_of(control).any(may_be_unset)
}

/// The button with which a probe may send the form that `field` is in.
pub fn probe_submit_button<'a>(page: &'a Page, field: &Control) -> Option<&'a Control> {
    if has_password(page, field) {
        return None;
    }
    page.form_of(field)
        .find(|member| member.is(Flag::Submits) && !member.is(Flag::Destructive))
}

/// Whether the control's form came with text in it, or takes none, and so may hold a record.
pub fn may_hold_record(page: &Page, control: &Control) -> bool {
    let mut fields = page
        .form_of(control)
        .filter(|field| field.is(Flag::Text))
        .peekable();
    let has_text = |field: &Control| !field.detail.value.as_deref().unwrap_or("").is_empty();
    fields.peek().is_none() || fields.any(has_text)
}

fn reason_to_avoid(policy: &Policy, page: &Page, control: &Control) -> Option<SkipReason> {
    let leads_to_ignored = control
        .leads_to
        .as_ref()
        .is_some_and(|to| policy.ignores(to));
    if control.is(Flag::Ignored) || leads_to_ignored {
        Some(SkipReason::Ignored)
    } else if is_off_limits(policy, control) {
        Some(SkipReason::Destructive)
    } else if control.is(Flag::Disabled) && !awaits_its_form(page, control) {
        Some(SkipReason::Disabled)
    } else if control.is(Flag::External) {
        Some(SkipReason::External)
    } else if control.is(Flag::NewTab) {
        Some(SkipReason::NewTab)
    } else if control.is(Flag::Readonly | Flag::Directory | Flag::Password) {
        Some(SkipReason::Input)
    } else {
        None
    }
}

fn submit_button_action(
    visitor: Visitor,
    page: &Page,
    button: &Control,
) -> Result<Action, SkipReason> {
    if !may_submit(visitor, page, button) {
        return Err(SkipReason::Input);
    }
    let target = page.target_of(button);
    let takes_input = |member: &Control| member.is(Flag::Field) || member.role == Role::Combobox;
    if page.form_of(button).any(takes_input) {
        Ok(Action::submit(target))
    } else {
        Ok(Action::click(target))
    }
}

fn text_field_action(visitor: Visitor, page: &Page, field: &Control) -> Result<Action, SkipReason> {
    let target = page.target_of(field);
    let text = Text::Open;
    if field.detail.form.is_none() {
        // Typing would flatten an editor's content, and Enter would add a line to it.
        if field.detail.tag != "input" && !field.is_blank_field() {
            return Err(SkipReason::Input);
        }
        return Ok(Action::Fill { target, text });
    }
    if page.form_of(field).any(|member| member.is(Flag::Submits)) {
        // The button will send it, but typing alone may bring up suggestions.
        return match field.role {
            Role::Combobox | Role::Searchbox => Ok(Action::Type { target, text }),
            _ => Err(SkipReason::Input),
        };
    }
    // A form without a button is submitted with Enter from its first field.
    let first = page.form_of(field).find(|member| member.is(Flag::Text));
    let is_first = first.is_some_and(|first| first.number == field.number);
    if is_first && may_submit(visitor, page, field) {
        Ok(Action::submit(target))
    } else {
        Err(SkipReason::Input)
    }
}

fn select_actions(
    policy: &Policy,
    page: &Page,
    select: &Control,
) -> Result<Vec<Action>, SkipReason> {
    let chosen = select.detail.value.as_ref();
    let options = select.detail.options.iter();
    let mut others = options
        .filter(|(label, _)| !label.is_empty() && Some(label) != chosen)
        .peekable();
    if others.peek().is_none() {
        return Err(SkipReason::Input);
    }
    let actions: Vec<Action> = others
        .filter(|(label, value)| danger::may_choose(policy, label, value))
        .take(MOST_OPTIONS)
        .map(|(label, _)| Action::Select {
            target: page.target_of(select),
            option: label.clone(),
        })
        .collect();
    if actions.is_empty() {
        return Err(SkipReason::Destructive);
    }
    Ok(actions)
}

/// Submitting a form with a password could lock out the account that the walk depends on.
fn may_submit(visitor: Visitor, page: &Page, control: &Control) -> bool {
    visitor == Visitor::Guest || !has_password(page, control)
}

fn has_password(page: &Page, control: &Control) -> bool {
    page.form_of(control)
        .any(|member| member.is(Flag::Password))
}
