//! Which control a step means.

use scout_model::control::{Control, Role};
use scout_model::outline::{Group, Piece, TextStyle};
use scout_model::page::Page;
use scout_policy::references::{Use, find, shows};
use serde_json::{from_value, json};

/// Each row has a text and a button.
fn list() -> Page {
    let mut page = Page::default();
    let rows = [
        ("Order 12", "Edit order"),
        ("Order 1", "Edit"),
        ("Order 2", "Edit"),
        ("Cart", "Pay 3 items"),
    ];
    for (number, (text, name)) in (1..).zip(rows) {
        page.controls.push(Control {
            number,
            ..Control::new(Role::Button, name)
        });
        page.live.outline.extend([
            Piece::Open { group: Group::Item },
            Piece::Passage {
                text: text.into(),
                style: TextStyle::Plain,
                within: None,
            },
            Piece::Control { number },
            Piece::Close,
        ]);
    }
    page
}

#[test]
fn words_find_the_closest_name_and_a_locator_only_its_own() {
    let page = list();
    for (reference, row, expected) in [
        (json!("edit"), None, Some(2)),
        (json!("pay"), None, Some(4)),
        (json!("Edit"), Some("Order 2"), Some(3)),
        (json!("Edit"), Some("order 1"), Some(2)),
        (json!("Edit"), Some("Cart"), None),
        (
            json!({ "role": "button", "name": "Edit", "position": 1 }),
            None,
            Some(3),
        ),
        (
            json!({ "role": "button", "name": "Edit", "position": 2 }),
            None,
            None,
        ),
        (json!({ "role": "button", "name": "Pay" }), None, None),
        (json!({ "role": "link", "name": "Edit" }), None, None),
        (
            json!({ "role": "button", "name": "Pay 1 items", "hasCounts": true }),
            None,
            Some(4),
        ),
    ] {
        let found = find(
            &page,
            &from_value(reference.clone()).unwrap(),
            row,
            Use::Click,
        );
        assert_eq!(
            found.map(|control| control.number),
            expected,
            "{reference} in {row:?}"
        );
    }
}

#[test]
fn a_text_shows_whatever_its_case_and_spacing() {
    for (text, expected) in [
        ("order  12", true),
        ("Order 2 Cart", true),
        ("Order 3", false),
    ] {
        assert_eq!(shows(&list(), text), expected, "{text}");
    }
}

#[test]
fn a_field_with_no_name_is_found_by_the_caption_before_it() {
    let mut page = Page::default();
    for (number, caption, role, name) in [
        (1, "Growers", Role::Link, "Growers"),
        (2, "Grower:", Role::Combobox, ""),
    ] {
        page.controls.push(Control {
            number,
            ..Control::new(role, name)
        });
        let passage = Piece::Passage {
            text: caption.into(),
            style: TextStyle::Plain,
            within: None,
        };
        page.live
            .outline
            .extend([passage, Piece::Control { number }]);
    }
    for (usage, expected) in [(Use::Select, 2), (Use::Click, 1)] {
        let found = find(&page, &from_value(json!("Grower")).unwrap(), None, usage);
        assert_eq!(found.unwrap().number, expected);
    }
}

#[test]
fn a_button_that_opens_options_goes_before_the_field_after_it() {
    let mut page = Page::default();
    for (number, role, name) in [(1, Role::Button, "Sort"), (2, Role::Combobox, "")] {
        page.controls.push(Control {
            number,
            ..Control::new(role, name)
        });
    }
    page.live.outline.extend([
        Piece::Control { number: 1 },
        Piece::Passage {
            text: "Sort".into(),
            style: TextStyle::Plain,
            within: Some(1),
        },
        Piece::Control { number: 2 },
    ]);
    let found = find(
        &page,
        &from_value(json!("Sort")).unwrap(),
        None,
        Use::Select,
    );
    assert_eq!(found.unwrap().number, 1);
}
