//! The values for a form that takes each value only once.

use scout_model::form::{Field, FieldKind};
use scout_policy::Policy;
use scout_policy::forms::{Tag, candidates_for};
use scout_policy::stable::without_tags;

fn first_value(field: &Field) -> String {
    let policy = Policy::default();
    let candidates = candidates_for(&policy, field).with_tag(&policy, field, &Tag::random());
    candidates.choose(Some(0)).to_owned()
}

#[test]
fn a_text_differs_each_time_and_is_the_usual_one_without_its_tag() {
    for (kind, usual) in [
        (FieldKind::Text, "scout"),
        (FieldKind::Email, "scout@example.com"),
    ] {
        let value = first_value(&Field::new(1, kind));
        assert_ne!(value, usual);
        assert_eq!(without_tags(&value), usual);
    }
}

#[test]
fn a_number_a_short_field_and_a_filled_one_get_no_tag() {
    let text = Field::new(1, FieldKind::Text);
    for (field, value) in [
        (Field::new(1, FieldKind::Number), "1"),
        (
            Field {
                max_length: Some(8),
                ..text.clone()
            },
            "scout",
        ),
        (
            Field {
                value: "scouting".into(),
                ..text
            },
            "scouting",
        ),
    ] {
        assert_eq!(first_value(&field), value);
    }
}
