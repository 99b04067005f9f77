//! Which fields of a form are filled.

use scout_model::form::Field;
use scout_model::form::FieldKind::{self, Checkbox, File, Radio, Select, Text};
use scout_policy::forms::{Corrections, Filling, plan_form};
use scout_policy::{NetworkMode, Policy, Writes};

use crate::build::{pairs, policy, url};

/// Each filling in words, after the index of its field.
fn plan_under(policy: &Policy, fields: &[Field]) -> Vec<String> {
    let numbered = fields.iter().cloned().zip(0..);
    let fields: Vec<Field> = numbered
        .map(|(field, element)| Field {
            element,
            loaded_value: field.value.clone(),
            ..field
        })
        .collect();
    let words = |(field, filling): (&Field, Filling)| match filling {
        Filling::Type(candidates) => format!("{} type {}", field.element, candidates.fallback),
        Filling::Choose(label) => format!("{} choose {label}", field.element),
        Filling::Tick => format!("{} tick", field.element),
        Filling::Pick(wanted) => format!("{} pick {wanted:?}", field.element),
        Filling::Attach => format!("{} attach", field.element),
    };
    plan_form(policy, &fields, None, &Corrections::default())
        .into_iter()
        .map(words)
        .collect()
}

fn plan(fields: &[Field]) -> Vec<String> {
    plan_under(&Policy::default(), fields)
}

fn blank(kind: FieldKind) -> Field {
    Field::new(0, kind)
}

fn filled(kind: FieldKind) -> Field {
    Field {
        value: "kept".into(),
        ..blank(kind)
    }
}

fn required(field: Field) -> Field {
    Field {
        required: true,
        ..field
    }
}

fn hidden(field: Field) -> Field {
    Field {
        visible: false,
        ..field
    }
}

fn checked(field: Field) -> Field {
    Field {
        checked: true,
        ..field
    }
}

fn radio(group: &str, label: &str) -> Field {
    Field {
        name: group.into(),
        label: label.into(),
        ..filled(Radio)
    }
}

fn select(options: &[(&str, &str)]) -> Field {
    Field {
        options: pairs(options),
        ..blank(Select)
    }
}

#[test]
fn each_blank_is_filled_in_order() {
    let fields = [
        blank(Text),
        select(&[("Pick one", ""), ("Red", "r")]),
        blank(File),
    ];
    assert_eq!(plan(&fields), ["0 type scout", "1 choose Red", "2 attach"]);
}

#[test]
fn what_is_filled_locked_or_out_of_sight_is_left_alone() {
    for field in [
        filled(Text),
        filled(File),
        Field {
            value: "r".into(),
            ..select(&[("Red", "r")])
        },
        Field {
            editable: false,
            ..blank(Text)
        },
        Field {
            editable: false,
            ..blank(File)
        },
        hidden(blank(Text)),
        blank(FieldKind::Hidden),
        blank(FieldKind::Button),
    ] {
        let fields = [required(field)];
        assert!(plan(&fields).is_empty(), "{fields:?}");
    }
}

#[test]
fn styled_inputs_are_filled_though_they_are_hidden() {
    let fields = [required(blank(Checkbox)), radio("a", "A"), blank(File)].map(hidden);
    assert_eq!(plan(&fields), ["0 tick", "1 tick", "2 attach"]);
}

#[test]
fn a_checkbox_is_ticked_only_if_it_has_to_be() {
    let needed = required(filled(Checkbox));
    assert_eq!(
        plan(&[filled(Checkbox), checked(needed.clone()), needed]),
        ["2 tick"]
    );
}

#[test]
fn each_radio_group_without_a_choice_gets_its_first() {
    let fields = [
        Field {
            name: "a".into(),
            ..checked(filled(Checkbox))
        },
        radio("a", "A"),
        radio("a", "B"),
        radio("b", "A"),
        checked(radio("b", "B")),
        radio("c", "A"),
    ];
    assert_eq!(plan(&fields), ["1 tick", "5 tick"]);
}

fn bulk_actions() -> [Field; 5] {
    [
        select(&[("Delete selected", "1"), ("Tidy", "purge"), ("Export", "3")]),
        select(&[("Delete selected", "1")]),
        radio("a", "Remove it"),
        radio("a", "Keep it"),
        Field {
            value: "delete".into(),
            ..radio("b", "Tidy")
        },
    ]
}

#[test]
fn no_destructive_option_is_chosen() {
    assert_eq!(plan(&bulk_actions()), ["0 choose Export", "3 tick"]);
}

#[test]
fn the_first_option_is_chosen_where_all_writes_may_leave() {
    assert_eq!(
        plan_under(&policy(NetworkMode::Live, Writes::All), &bulk_actions()),
        [
            "0 choose Delete selected",
            "1 choose Delete selected",
            "2 tick",
            "4 tick"
        ]
    );
}

#[test]
fn a_form_that_is_mostly_filled_gets_only_what_it_requires() {
    let mut fields = vec![
        blank(Text),
        required(blank(Text)),
        Field {
            aria_required: true,
            ..blank(Text)
        },
        radio("a", "A"),
        blank(File),
    ];
    let kinds = [
        FieldKind::Email,
        FieldKind::Textarea,
        FieldKind::Url,
        FieldKind::Tel,
    ];
    fields.extend(kinds.map(filled));
    assert_eq!(plan(&fields), ["1 type scout", "2 type scout"]);
}

#[test]
fn only_written_fields_in_sight_make_a_record_and_half_are_too_few() {
    for others in [
        vec![filled(Text)],
        vec![filled(Text), filled(FieldKind::Number), filled(Select)],
        vec![filled(Text), hidden(filled(Text))],
    ] {
        let fields = [vec![blank(Text)], others].concat();
        assert_eq!(plan(&fields), ["0 type scout"], "{fields:?}");
    }
}

#[test]
fn a_required_box_is_not_ticked_if_it_speaks_of_harm() {
    let required = |label: &str| Field {
        required: true,
        label: label.into(),
        ..blank(Checkbox)
    };
    let boxes = [required("I agree"), required("Yes, delete all my data")];
    assert_eq!(plan(&boxes), ["0 tick"]);
}

#[test]
fn the_blanks_of_a_half_filled_record_are_filled_only_where_that_may_be_sent() {
    let name = Field {
        value: "Ann".into(),
        loaded_value: "Ann".into(),
        ..blank(Text)
    };
    let fields = [name, blank(Text), blank(Text)];
    for (network, writes, page, filled) in [
        (NetworkMode::Live, Writes::Safe, "/customers/1/edit", 0),
        (NetworkMode::Live, Writes::Safe, "/customers/ann/edit", 0),
        (
            NetworkMode::Live,
            Writes::Safe,
            "/customers/1/orders/new",
            2,
        ),
        (NetworkMode::Live, Writes::Safe, "/contact", 2),
        (NetworkMode::Live, Writes::Change, "/customers/1/edit", 2),
        (NetworkMode::Replay, Writes::Safe, "/customers/1/edit", 2),
    ] {
        let plan = plan_form(
            &policy(network, writes),
            &fields,
            Some(&url(page)),
            &Corrections::default(),
        );
        assert_eq!(plan.len(), filled, "{network:?} {writes:?} {page}");
    }
}
