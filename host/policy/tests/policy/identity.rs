//! The IDs and families of controls.

use scout_model::control::{Control, Flag, Flags, Role};
use scout_model::edition::Edition;
use scout_model::page::Page;
use scout_policy::identity::name_controls;

use crate::build::{ControlBuilder, button, control, page};

fn named(controls: &[Control]) -> Vec<Control> {
    let mut page = page(controls.to_vec());
    name_controls(&mut page, Edition::LATEST);
    page.controls
}

fn ids(controls: &[Control]) -> Vec<String> {
    named(controls)
        .into_iter()
        .map(|control| control.id.into())
        .collect()
}

fn link(name: &str, to: &str) -> Control {
    Control {
        leads_to: Some(to.into()),
        flags: if to.ends_with(":id") {
            Flag::LeadsToRecord.into()
        } else {
            Flags::empty()
        },
        ..control(Role::Link, name)
    }
}

fn under(heading: &str, control: Control) -> Control {
    control.with(|detail| detail.section = Some(heading.into()))
}

fn with_handle(handle: &str, control: Control) -> Control {
    control.with(|detail| detail.handle = Some(handle.into()))
}

#[test]
fn an_id_is_the_screen_the_role_the_name_and_the_landmarks() {
    let save = button("Save & close!").with(|detail| detail.landmarks = "main/form".into());
    assert_eq!(ids(&[save]), ["/.button:save-close@main/form"]);
}

#[test]
fn a_test_id_is_the_whole_id() {
    assert_eq!(ids(&[button("Save").with_test_id("save-1")]), ["save-1"]);
}

#[test]
fn the_name_is_the_first_of_stem_name_handle_and_class() {
    let icon = button("").with(|detail| detail.classes = Some("gear large".into()));
    for (control, expected) in [
        (
            button("Edit Ann").with(|detail| detail.stem = Some("Edit".into())),
            "edit",
        ),
        (with_handle("go", button("Cart (12)")), "cart-n"),
        (with_handle("go", icon.clone()), "go"),
        (icon, "gear"),
        (button(""), "unnamed"),
        (button("< <"), "<<"),
        (button(&"é".repeat(60)), &"é".repeat(48)),
    ] {
        assert_eq!(ids(&[control]), [format!("/.button:{expected}")]);
    }
}

#[test]
fn namesakes_are_told_apart_by_the_least_that_does_it() {
    for (controls, expected) in [
        (
            [under("A", button("Step 1")), under("B", button("Step 2"))],
            ["/.button:step-1", "/.button:step-2"],
        ),
        (
            [
                under("A", link("More", "/news")),
                under("B", link("More", "/jobs")),
            ],
            ["/.link:more@news", "/.link:more@jobs"],
        ),
        (
            [link("More", "/news"), control(Role::Link, "More")],
            ["/.link:more@news", "/.link:more"],
        ),
        (
            [
                under("Plan 1", button("Save")),
                under("Profile", button("Save")),
            ],
            ["/.button:save@plan-n", "/.button:save@profile"],
        ),
        (
            ["top", "end"].map(|handle| under("A", with_handle(handle, button("Save")))),
            ["/.button:save@top", "/.button:save@end"],
        ),
        (
            [button("Step 1").in_list(1), button("Step 2").in_list(2)],
            ["/.button:step-1", "/.button:step-2"],
        ),
    ] {
        assert_eq!(ids(&controls), expected);
    }
}

#[test]
fn rows_of_one_list_and_links_to_one_screen_share_an_id() {
    let rows = [button("Order 1").in_list(1), button("Order 2").in_list(1)];
    let links = [
        link("Order 1", "/orders/:id"),
        link("Order 2", "/orders/:id"),
    ];
    assert_eq!(ids(&rows), ["/.button:order-n"; 2]);
    assert_eq!(ids(&links), ["/.link:order-n"; 2]);
}

#[test]
fn what_lies_behind_a_dialog_keeps_its_id() {
    let mut page = Page {
        screen: "/ [Share]".into(),
        ..page([button("Open").flagged(Flag::Behind), button("Copy")])
    };
    name_controls(&mut page, Edition::LATEST);
    assert_eq!(page.controls[0].id.as_str(), "/.button:open");
    assert_eq!(page.controls[1].id.as_str(), "/ [Share].button:copy");
}

#[test]
fn only_a_control_without_a_name_has_a_short_id() {
    for (control, expected) in [
        (button("Save"), None),
        (with_handle("go", button("")), Some("button:go")),
        (button("").with_test_id("gear"), Some("gear")),
    ] {
        assert_eq!(named(&[control])[0].short_id.as_deref(), expected);
    }
}

#[test]
fn a_family_goes_by_the_destination_the_test_id_or_the_name() {
    for (control, expected) in [
        (
            link("Ann", "/users/:id").with_test_id("ann"),
            "link→/users/:id",
        ),
        (link("Home", "/").flagged(Flag::Shell), "link→/@shell"),
        (button("Edit").with_test_id("edit-17").in_list(1), "edit-n"),
        (button("Edit").with_test_id("edit-17"), "edit-17"),
        (button("Edit"), "button:edit"),
    ] {
        assert_eq!(named(&[control])[0].family.as_str(), expected);
    }
}

#[test]
fn a_row_is_in_a_list_and_repeats_or_links_to_a_record() {
    for (controls, expected) in [
        (
            vec![button("Edit").in_list(1), button("Edit").in_list(1)],
            true,
        ),
        (vec![link("Ann", "/users/:id").in_list(1)], true),
        (
            vec![button("Edit").in_list(1), button("Edit").in_list(2)],
            false,
        ),
        (vec![button("Edit"), button("Edit")], false),
        (vec![link("Ann", "/users/:id")], false),
        (vec![link("Help", "/help").in_list(1)], false),
    ] {
        assert_eq!(named(&controls)[0].is(Flag::Row), expected, "{controls:?}");
    }
}

fn id_in(edition: Edition, control: Control) -> String {
    let mut page = page([control]);
    name_controls(&mut page, edition);
    page.controls[0].id.to_string()
}

#[test]
fn a_generated_class_gives_no_id_but_to_a_baseline_of_the_first_edition() {
    let icon = |classes: &str| button("").with(|detail| detail.classes = Some(classes.into()));
    for (classes, id) in [
        ("css-lbinkc", "/.button:unnamed"),
        ("css-1x2y3z close", "/.button:close"),
        ("sc-bdVaJa iKxTfQ", "/.button:unnamed"),
        ("jss42 svelte-1a2b3c menu-toggle", "/.button:menu-toggle"),
        ("Header_close__a1B2c", "/.button:header-close"),
        ("_close_1x2y3_12", "/.button:close"),
        ("page-module__E0kJGG__close", "/.button:close"),
        ("closeButton", "/.button:closebutton"),
        ("MuiIconButton-root", "/.button:muiiconbutton-root"),
    ] {
        assert_eq!(id_in(Edition::LATEST, icon(classes)), id, "{classes}");
    }
    assert_eq!(
        id_in(Edition::First, icon("css-lbinkc")),
        "/.button:css-lbinkc"
    );
}

#[test]
fn times_hashes_tags_and_pieces_of_json_are_no_part_of_an_id() {
    for (one, other) in [
        (button("1 minute ago"), button("Just now")),
        (button("Copy 7ff59d64d3"), button("Copy a5b023299c")),
        (button("Edit scout"), button("Edit scoutzqabcde")),
        (
            button("]").flagged(Flag::Plain),
            button("\"name\": {").flagged(Flag::Plain),
        ),
    ] {
        assert_eq!(id_in(Edition::LATEST, one), id_in(Edition::LATEST, other));
    }
}

#[test]
fn a_link_with_a_hidden_twin_is_named_by_where_it_leads() {
    let twin = || link("Workflows", "/reports").flagged(Flag::HasTwin);
    assert_eq!(id_in(Edition::LATEST, twin()), "/.link:workflows@reports");
    assert_eq!(id_in(Edition::First, twin()), "/.link:workflows");
}
