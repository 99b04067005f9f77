//! Which controls and options look destructive.

use scout_model::control::{Control, Flag, Role};
use scout_policy::danger::{is_destructive, may_choose};
use scout_policy::{NetworkMode, Policy, Writes};

use crate::build::{ControlBuilder, button, control, policy, textbox};

fn is_harmful(control: &Control) -> bool {
    is_destructive(&Policy::default(), control, None)
}

fn with_safe(entry: &str) -> Policy {
    Policy {
        safe: vec![entry.into()],
        ..Policy::default()
    }
}

fn with_destructive(entry: &str) -> Policy {
    Policy {
        destructive: vec![entry.into()],
        ..Policy::default()
    }
}

fn link_to(href: &str) -> Control {
    control(Role::Link, "Go").with(|detail| detail.href = Some(href.into()))
}

#[test]
fn harm_is_told_by_whole_words_in_any_script() {
    for name in [
        "Delete",
        "deleteUser",
        "delete_selected",
        "/accounts/log-out/",
        "Pay now",
        "Cancel order",
        "Konto löschen",
        "Supprimez",
        "Удалить",
        "アカウントを削除",
        "🗑",
    ] {
        assert!(is_harmful(&button(name)), "{name}");
    }
}

#[test]
fn a_part_of_a_word_or_a_phrase_does_no_harm() {
    for name in [
        "Payments",
        "Sender",
        "Presets",
        "Deleted items",
        "Nuclear",
        "Banner",
        "Cancel",
        "Log in",
        "",
    ] {
        assert!(!is_harmful(&button(name)), "{name}");
    }
}

#[test]
fn each_clue_is_enough_alone() {
    for control in [
        button("Go").with_test_id("remove-row"),
        link_to("http://app.test/orders/1/delete"),
        link_to("http://app.test/?do=logout"),
        link_to("javascript:purge()"),
        button("Go").with(|detail| detail.sends_to = Some("DELETE /a".into())),
        button("").with(|detail| detail.classes = Some("fa fa-trash".into())),
    ] {
        assert!(is_harmful(&control), "{control:?}");
    }
}

#[test]
fn a_links_host_is_no_clue() {
    assert!(!is_harmful(&link_to("https://pay.example/help")));
}

#[test]
fn typing_and_choosing_a_file_are_harmless_unless_listed() {
    for control in [
        textbox("Send to", ""),
        control(Role::File, "Send to"),
        control(Role::Dropzone, "Send to"),
    ] {
        assert!(!is_harmful(&control), "{control:?}");
        assert!(is_destructive(&with_destructive("send"), &control, None));
    }
}

#[test]
fn in_a_harmful_dialog_only_a_button_that_agrees_is_harmful() {
    for (control, expected) in [
        (button("OK"), true),
        (button("Cancel"), false),
        (button("No, keep it"), false),
        (button("キャンセル"), false),
        (button(""), false),
        (button("OK").flagged(Flag::Behind), false),
        (control(Role::Link, "Help"), false),
    ] {
        let verdict = is_destructive(&Policy::default(), &control, Some("Delete this order?"));
        assert_eq!(verdict, expected, "{control:?}");
    }
}

#[test]
fn agreeing_to_a_harmless_dialog_is_harmless() {
    assert!(!is_destructive(
        &Policy::default(),
        &button("OK"),
        Some("Rename")
    ));
}

#[test]
fn the_config_adds_words_and_whole_ids() {
    let control = Control {
        id: "/jobs.button:archive-all".into(),
        ..button("Archive all").with_test_id("bulk-op")
    };
    for (entry, expected) in [
        ("archive", true),
        ("bulk op", true),
        ("/jobs.button:archive-all", true),
        ("arch", false),
        ("jobs", false),
        ("", false),
    ] {
        let verdict = is_destructive(&with_destructive(entry), &control, None);
        assert_eq!(verdict, expected, "{entry}");
    }
}

#[test]
fn a_safe_name_does_not_exempt_the_screen_that_it_also_names() {
    let control = Control {
        id: "/reset-password.button:delete".into(),
        ..button("Delete").with_test_id("draft-bin")
    };
    for (entry, expected) in [
        ("Reset password", true),
        ("Delete", false),
        ("draft-bin", false),
        ("/reset-password.button:delete", false),
    ] {
        assert_eq!(
            is_destructive(&with_safe(entry), &control, None),
            expected,
            "{entry}"
        );
    }
}

#[test]
fn safe_wins_over_destructive() {
    let policy = Policy {
        destructive: vec!["filters".into()],
        ..with_safe("Clear filters")
    };
    assert!(!is_destructive(&policy, &button("Clear filters"), None));
}

#[test]
fn an_option_is_judged_by_its_label_and_its_value() {
    for (policy, label, value, expected) in [
        (Policy::default(), "Publish", "publish", true),
        (Policy::default(), "Delete selected", "1", false),
        (Policy::default(), "Tidy", "delete_selected", false),
        (with_destructive("publish"), "Publish", "1", false),
        (with_safe("Clear filters"), "Clear filters", "1", true),
    ] {
        assert_eq!(may_choose(&policy, label, value), expected, "{label}");
    }
}

#[test]
fn a_harmful_option_may_be_chosen_where_all_writes_leave_or_none_is_live() {
    for (network, writes, expected) in [
        (NetworkMode::Live, Writes::All, true),
        (NetworkMode::Replay, Writes::Safe, true),
        (NetworkMode::Record, Writes::Safe, false),
        (NetworkMode::Live, Writes::None, false),
    ] {
        let verdict = may_choose(&policy(network, writes), "Delete", "");
        assert_eq!(verdict, expected, "{network:?} {writes:?}");
    }
}
