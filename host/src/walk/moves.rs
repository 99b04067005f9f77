//! What a check does with a control, or why it leaves it alone.

use crate::graph::Reason;
use crate::model::danger::Danger;
use crate::model::page::{Control, Flags, Page};
use crate::model::step::{Move, Verb};
use crate::project::config::{Config, Persona};

const MOST_OPTIONS: usize = 5;

pub fn moves_for(
    control: &Control,
    page: &Page,
    config: &Config,
    persona: &Persona,
) -> Result<Vec<Move>, Reason> {
    let one = |verb| Ok(vec![Move::new(verb, &control.id)]);
    let detail = &control.detail;
    let form = || {
        page.controls
            .iter()
            .filter(|other| detail.form.is_some() && other.detail.form == detail.form)
    };
    let is_blank =
        |field: &Control| field.is(Flags::FIELD) && field.detail.value.as_deref() == Some("");
    // Submitting a form with a password could lock out the account that the walk depends on.
    let may_submit =
        || persona.auth().is_none() || !form().any(|member| member.is(Flags::PASSWORD));
    // A submit button is often disabled only until its form is filled in.
    let is_waiting = control.is(Flags::SUBMITS) && form().any(is_blank);
    match control.role.as_str() {
        _ if control.is(Flags::DESTRUCTIVE) && !config.walks_destructive() => {
            Err(Reason::Destructive)
        }
        _ if control.is(Flags::DISABLED) && !is_waiting => Err(Reason::Disabled),
        _ if control.is(Flags::EXTERNAL) => Err(Reason::External),
        _ if control.is(Flags::NEW_TAB) => Err(Reason::NewTab),
        _ if control.is(Flags::READONLY | Flags::DIRECTORY | Flags::PASSWORD) => Err(Reason::Input),
        "label" => Err(Reason::Repeat),
        "file" | "dropzone" => one(Verb::Upload),
        "slider" => one(Verb::Slide),
        _ if control.is(Flags::SUBMITS) && !may_submit() => Err(Reason::Input),
        _ if control.is(Flags::SUBMITS) => one(if form().any(|member| member.is(Flags::FIELD)) {
            Verb::Submit
        } else {
            Verb::Click
        }),
        _ if detail.tag == "select" => options(control, config),
        _ if control.is(Flags::TEXT) && detail.form.is_none() => one(Verb::Fill),
        // A form without a button is submitted with Enter from its first field.
        _ if control.is(Flags::TEXT) && !form().any(|member| member.is(Flags::SUBMITS)) => {
            let is_first = form()
                .find(|member| member.is(Flags::TEXT))
                .is_some_and(|first| first.number == control.number);
            if is_first && may_submit() {
                one(Verb::Submit)
            } else {
                Err(Reason::Input)
            }
        }
        "combobox" | "searchbox" if control.is(Flags::TEXT) => one(Verb::Type),
        _ if control.is(Flags::TEXT) => Err(Reason::Input),
        _ => one(Verb::Click),
    }
}

/// Puts first what can be taken back without a load, and last what fills a field: a job's last action is not taken back.
pub fn in_cheapest_order(moves: &[Move], page: &Page) -> Vec<Move> {
    let is_reversible = |control: &Control| {
        control.detail.leads_to.is_some() || control.detail.discloses || control.role == "checkbox"
    };
    let mut moves = moves.to_vec();
    moves.sort_by_cached_key(|action| match action.verb {
        Verb::Click
            if page
                .control_by_id(&action.target)
                .is_some_and(is_reversible) =>
        {
            0
        }
        Verb::Click => 1,
        _ => 2,
    });
    moves
}

fn options(select: &Control, config: &Config) -> Result<Vec<Move>, Reason> {
    let danger = Danger {
        destructive: &config.destructive,
        safe: &config.safe,
    };
    let others = select
        .detail
        .options
        .iter()
        .filter(|(label, _)| !label.is_empty() && Some(label) != select.detail.value.as_ref());
    let is_safe = |(label, value): &&(String, String)| {
        config.walks_destructive() || !(danger.names_harm(label) || danger.names_harm(value))
    };
    let moves: Vec<Move> = others
        .clone()
        .filter(is_safe)
        .take(MOST_OPTIONS)
        .map(|(label, _)| Move::new(Verb::Select, &select.id).with(label))
        .collect();
    match (moves.is_empty(), others.count()) {
        (true, 0) => Err(Reason::Input),
        (true, _) => Err(Reason::Destructive),
        (false, _) => Ok(moves),
    }
}
