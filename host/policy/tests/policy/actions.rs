//! What a check does with a control.

use scout_model::control::{Control, Flag, Role};
use scout_policy::actions::Visitor::{self, Guest, SignedIn};
use scout_policy::actions::{actions_for, may_hold_record, probe_submit_button};
use scout_policy::{NetworkMode, Policy, Writes};

use crate::build::{ControlBuilder, button, control, page, pairs, policy, textbox};

/// For each control of a page, its actions in words or why it is skipped.
fn plans_under(policy: &Policy, visitor: Visitor, controls: &[Control]) -> Vec<String> {
    let page = page(controls.to_vec());
    let plan = |control| match actions_for(policy, visitor, &page, control) {
        Ok(actions) => {
            let words: Vec<String> = actions.iter().map(ToString::to_string).collect();
            words.join(", ")
        }
        Err(reason) => reason.to_string(),
    };
    page.controls.iter().map(plan).collect()
}

fn plans(controls: &[Control]) -> Vec<String> {
    plans_under(&Policy::default(), Guest, controls)
}

fn save() -> Control {
    button("save").flagged(Flag::Submits).in_form(1)
}

fn field(name: &str, value: &str) -> Control {
    textbox(name, value).in_form(1)
}

fn password() -> Control {
    field("password", "").flagged(Flag::Password)
}

/// A select whose first option is chosen.
fn select(labels: &[&str]) -> Control {
    let options: Vec<(&str, &str)> = labels.iter().map(|&label| (label, "1")).collect();
    control(Role::Combobox, "s").with(|detail| {
        detail.tag = "select".into();
        detail.value = Some(labels[0].into());
        detail.options = pairs(&options);
    })
}

#[test]
fn the_role_decides_the_verb() {
    for (control, expected) in [
        (button("a"), "click a"),
        (control(Role::Link, "a"), "click a"),
        (control(Role::Checkbox, "a"), "click a"),
        (control(Role::Combobox, "a"), "click a"),
        (control(Role::File, "a"), "upload a"),
        (control(Role::Dropzone, "a"), "upload a"),
        (control(Role::Slider, "a"), "slide a"),
        (control(Role::Label, "a"), "repeat"),
        (textbox("a", ""), "fill a"),
    ] {
        assert_eq!(plans(&[control]), [expected]);
    }
}

#[test]
fn the_gravest_reason_to_skip_is_given() {
    for (flags, expected) in [
        (Flag::Destructive | Flag::Disabled, "destructive"),
        (Flag::Disabled | Flag::External, "disabled"),
        (Flag::External | Flag::NewTab, "external"),
        (Flag::NewTab | Flag::Readonly, "new-tab"),
        (Flag::Readonly.into(), "input"),
        (Flag::Directory.into(), "input"),
        (Flag::Password.into(), "input"),
    ] {
        assert_eq!(plans(&[button("a").flagged(flags)]), [expected]);
    }
}

#[test]
fn a_destructive_control_is_walked_in_replay() {
    let replay = policy(NetworkMode::Replay, Writes::Safe);
    let controls = [button("a").flagged(Flag::Destructive)];
    assert_eq!(plans_under(&replay, Guest, &controls), ["click a"]);
}

#[test]
fn a_form_is_submitted_by_its_button() {
    assert_eq!(plans(&[field("a", ""), save()]), ["input", "submit save"]);
}

#[test]
fn the_button_of_a_form_without_fields_is_clicked() {
    let controls = [save(), textbox("a", "").in_form(2)];
    assert_eq!(plans(&controls)[0], "click save");
}

#[test]
fn a_form_without_a_button_is_submitted_from_its_first_field() {
    assert_eq!(
        plans(&[field("a", ""), field("b", "")]),
        ["submit a", "input"]
    );
}

#[test]
fn a_field_that_may_suggest_is_typed_into_as_well() {
    for role in [Role::Combobox, Role::Searchbox] {
        let search = Control {
            role,
            ..field("q", "")
        };
        assert_eq!(plans(&[search, save()]), ["type q", "submit save"]);
    }
}

#[test]
fn a_disabled_button_is_tried_only_if_it_submits_a_form_with_a_blank() {
    for (button, value, expected) in [
        (save(), "", "submit save"),
        (save(), "Ann", "disabled"),
        (button("undo").in_form(1), "", "disabled"),
    ] {
        let controls = [button.flagged(Flag::Disabled), field("a", value)];
        assert_eq!(plans(&controls)[0], expected);
    }
}

#[test]
fn only_a_guest_submits_a_form_with_a_password() {
    for (visitor, controls, expected) in [
        (Guest, [save(), password()], "submit save"),
        (Guest, [field("a", ""), password()], "submit a"),
        (SignedIn, [save(), password()], "input"),
        (SignedIn, [field("a", ""), password()], "input"),
        (SignedIn, [save(), field("a", "")], "submit save"),
    ] {
        assert_eq!(
            plans_under(&Policy::default(), visitor, &controls)[0],
            expected
        );
    }
}

#[test]
fn a_select_gets_its_other_harmless_options() {
    for (labels, expected) in [
        (
            &["A", "", "B", "Delete", "C"][..],
            "select s = B, select s = C",
        ),
        (&["A", "Delete"], "destructive"),
        (&["A", ""], "input"),
    ] {
        assert_eq!(plans(&[select(labels)]), [expected]);
    }
}

#[test]
fn at_most_five_options_are_walked() {
    let long = select(&["A", "Delete", "B", "C", "D", "E", "F", "G"]);
    let expected = "select s = B, select s = C, select s = D, select s = E, select s = F";
    assert_eq!(plans(&[long]), [expected]);
}

#[test]
fn an_action_names_its_own_sibling() {
    let page = page([button("edit"), button("edit")]);
    let actions = actions_for(&Policy::default(), Guest, &page, &page.controls[1]).unwrap();
    assert_eq!(actions[0].target().unwrap().sibling, 1);
}

#[test]
fn a_probe_sends_a_form_by_a_harmless_button_and_never_with_a_password() {
    let wipe = Control {
        name: "wipe".into(),
        ..save().flagged(Flag::Destructive)
    };
    for (others, expected) in [
        (vec![wipe.clone(), save()], Some("save")),
        (vec![wipe], None),
        (vec![save(), password()], None),
        (vec![save().in_form(2)], None),
    ] {
        let page = page([field("a", "")].into_iter().chain(others));
        let button = probe_submit_button(&page, &page.controls[0]);
        assert_eq!(button.map(|button| button.name.as_str()), expected);
    }
}

#[test]
fn a_form_may_hold_a_record_unless_its_text_fields_are_all_empty() {
    for (fields, expected) in [
        (vec![field("a", ""), field("b", "")], false),
        (vec![field("a", ""), field("b", "Ann")], true),
        (vec![field("a", ""), field("b", "Ann").in_form(2)], false),
        (vec![], true),
    ] {
        let page = page([save()].into_iter().chain(fields));
        assert_eq!(
            may_hold_record(&page, &page.controls[0]),
            expected,
            "{page:?}"
        );
    }
}
