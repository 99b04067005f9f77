//! What Scout enters after an app has refused a value.

use scout_model::action::{Action, Target};
use scout_model::form::{Entered, Field, FieldKind, FormEntry};
use scout_model::step::{Look, Step};
use scout_policy::Policy;
use scout_policy::forms::{Corrections, Filling, plan_form};
use vec1::vec1;

use crate::build::page;

fn code_field() -> Field {
    Field {
        label: "Code".into(),
        ..Field::new(1, FieldKind::Text)
    }
}

/// "scout" was typed into the field, and the message has come up beside it.
fn refused_with(message: &str) -> Step {
    let entries = vec![FormEntry {
        field: "Code".into(),
        value: Entered::Text("scout".into()),
    }];
    let target = Target::first("save");
    let look = Look {
        after_ms: 0,
        page: page([]).into(),
    };
    let mut step = Step::quiet("default", Action::Submit { target, entries }, vec1![look]);
    step.new_text.push(message.into());
    step.activity.fields_afterwards.push(Field {
        complaint: message.into(),
        ..code_field()
    });
    step
}

/// What the field gets in each later try. Nothing means that it is left blank.
fn tries_after(step: &Step) -> Vec<Option<String>> {
    let policy = Policy::default();
    let mut corrections = Corrections::default();
    let mut tries = Vec::new();
    while corrections.learn(&policy, step) {
        let fields = [code_field()];
        tries.push(
            match plan_form(&policy, &fields, None, &corrections).pop() {
                Some((_, Filling::Type(candidates))) => Some(candidates.fallback),
                _ => None,
            },
        );
    }
    tries
}

#[test]
fn the_first_try_follows_the_message() {
    for (message, expected) in [
        ("Use at least 8 characters (it has 5)", Some("scoutxxx")),
        ("No more than 3 characters", Some("sco")),
        ("Must be 6 digits", Some("111111")),
        ("Enter a number between 10 and 20", Some("10")),
        ("Enter a whole number.", Some("1")),
        ("Enter a valid email address", Some("scout@example.com")),
        ("It must look like AB-1234.", Some("AB-1234")),
        ("Use the format dd/mm/yyyy", Some("15/01/2030")),
        ("Enter valid JSON", Some("{}")),
        ("No such coupon", None),
    ] {
        let first = tries_after(&refused_with(message)).remove(0);
        assert_eq!(first.as_deref(), expected, "{message}");
    }
}

#[test]
fn no_correction_is_tried_twice() {
    let tries = tries_after(&refused_with("Must be greater than 5"));
    let tries: Vec<_> = tries.iter().map(Option::as_deref).collect();
    assert_eq!(tries, [Some("5"), Some("6"), Some("4"), None, Some("1")]);
}

#[test]
fn a_value_that_is_taken_and_a_hint_that_was_there_before_teach_nothing() {
    assert_eq!(tries_after(&refused_with("That code already exists")), []);
    let mut hinted = refused_with("Use at least 8 characters");
    hinted.new_text.clear();
    assert_eq!(tries_after(&hinted), []);
}
