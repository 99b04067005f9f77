//! What is typed into a field. Stored recordings depend on each of these values.

use scout_model::form::{Field, FieldKind};
use scout_policy::Policy;
use scout_policy::forms::{Candidates, candidates_for};

fn candidates(field: &Field) -> Candidates {
    candidates_for(&Policy::default(), field)
}

fn usual(field: &Field) -> String {
    candidates(field).fallback
}

fn named(kind: FieldKind, name: &str) -> Field {
    Field {
        name: name.into(),
        ..Field::new(1, kind)
    }
}

fn text() -> Field {
    Field::new(1, FieldKind::Text)
}

#[test]
fn each_kind_has_its_value() {
    for (kind, expected) in [
        (FieldKind::Text, "scout"),
        (FieldKind::Textarea, "scout"),
        (FieldKind::Email, "scout@example.com"),
        (FieldKind::Url, "https://example.com/"),
        (FieldKind::Tel, "2025550142"),
        (FieldKind::Password, "Scout-pass-2468!"),
        (FieldKind::Color, "#336699"),
        (FieldKind::Date, "2030-01-15"),
        (FieldKind::Time, "10:30"),
        (FieldKind::DatetimeLocal, "2030-01-15T10:30"),
        (FieldKind::Month, "2030-01"),
        (FieldKind::Week, "2030-W03"),
        (FieldKind::Number, "1"),
    ] {
        assert_eq!(usual(&Field::new(1, kind)), expected, "{kind:?}");
    }
}

#[test]
fn a_text_field_goes_by_the_words_of_its_name() {
    for (name, expected) in [
        ("E-Mail", "scout@example.com"),
        ("mobile", "2025550142"),
        ("avatarUrl", "https://example.com/"),
        ("billing_zip", "12345"),
        ("cardNumber", "4242424242424242"),
        ("cvv", "123"),
        ("expiry", "12/34"),
        ("birth_date", "1990-01-15"),
        ("startDate", "2030-01-15"),
        ("start_time", "10:30"),
        ("year", "2020"),
        ("age", "30"),
        ("qty", "1"),
        ("message", "scout"),
        ("hotel", "scout"),
        ("country", "scout"),
    ] {
        assert_eq!(usual(&named(FieldKind::Text, name)), expected, "{name}");
    }
}

#[test]
fn the_id_the_autocomplete_and_the_label_count_as_names() {
    for field in [
        Field {
            id: "zip".into(),
            ..text()
        },
        Field {
            autocomplete: "postal-code".into(),
            ..text()
        },
        Field {
            label: "Post code".into(),
            ..text()
        },
    ] {
        assert_eq!(usual(&field), "12345", "{field:?}");
    }
}

#[test]
fn the_kind_counts_for_more_than_the_name_except_for_a_date() {
    for (kind, name, expected) in [
        (FieldKind::Number, "year", "1"),
        (FieldKind::Search, "email", "scout"),
        (FieldKind::Editor, "email", "scout"),
        (FieldKind::Date, "dob", "1990-01-15"),
    ] {
        assert_eq!(usual(&named(kind, name)), expected, "{kind:?}");
    }
}

#[test]
fn a_numeric_keyboard_gets_a_number() {
    for (mode, expected) in [("numeric", "1"), ("decimal", "1"), ("text", "scout")] {
        assert_eq!(
            usual(&Field {
                input_mode: mode.into(),
                ..text()
            }),
            expected
        );
    }
}

#[test]
fn the_config_gives_the_plain_text() {
    let policy = Policy {
        fill_text: "probe".into(),
        ..Policy::default()
    };
    for kind in [FieldKind::Text, FieldKind::Editor] {
        assert_eq!(
            candidates_for(&policy, &Field::new(1, kind)).fallback,
            "probe"
        );
    }
}

#[test]
fn a_value_is_padded_or_cut_to_length() {
    for (name, min_length, max_length, expected) in [
        ("title", Some(8), None, "scoutxxx"),
        ("zip", Some(7), None, "1234511"),
        ("title", None, Some(3), "sco"),
        ("title", Some(8), Some(6), "scoutx"),
        ("title", None, Some(0), ""),
    ] {
        let field = Field {
            min_length,
            max_length,
            ..named(FieldKind::Text, name)
        };
        assert_eq!(usual(&field), expected);
    }
}

#[test]
fn padding_has_an_end() {
    let field = Field {
        min_length: Some(usize::MAX),
        ..text()
    };
    assert_eq!(usual(&field).len(), 100_000);
}

#[test]
fn a_field_keeps_what_it_holds() {
    let field = Field {
        value: "Ann".into(),
        ..named(FieldKind::Email, "email")
    };
    assert_eq!(candidates(&field).choose(Some(0)), "Ann");
}

#[test]
fn the_fields_own_attributes_are_tried_next_and_a_password_last() {
    let field = Field {
        min: "min".into(),
        max: "max".into(),
        step: "step".into(),
        placeholder: "hint".into(),
        ..named(FieldKind::Date, "dob")
    };
    assert_eq!(
        candidates(&field).values,
        [
            "1990-01-15",
            "2030-01-15",
            "min",
            "max",
            "step",
            "hint",
            "Scout-pass-2468!"
        ]
    );
}

#[test]
fn candidates_of_the_wrong_length_are_left_out() {
    let field = Field {
        min_length: Some(2),
        max_length: Some(3),
        min: "1".into(),
        max: "1000".into(),
        step: "10".into(),
        ..text()
    };
    assert_eq!(candidates(&field).values, ["sco", "10"]);
}

#[test]
fn the_first_valid_candidate_is_typed_or_else_the_usual_value() {
    let candidates = candidates(&Field {
        placeholder: "AB-1".into(),
        ..text()
    });
    assert_eq!(candidates.choose(Some(1)), "AB-1");
    assert_eq!(candidates.choose(None), "scout");
    assert_eq!(candidates.choose(Some(99)), "scout");
}
