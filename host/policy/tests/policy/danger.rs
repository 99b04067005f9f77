//! Which controls and options look destructive.

use scout_model::control::{Control, Flag, Role};
use scout_policy::danger::{is_destructive, may_choose};
use scout_policy::{NetworkMode, Policy, Writes};

use crate::build::{ControlBuilder, button, control, page, policy, textbox};

fn is_harmful(control: &Control) -> bool {
    is_destructive(&Policy::default(), &page([]), control)
}

fn is_harmful_in(title: &str, prose: &str, control: &Control) -> bool {
    let mut page = page([]);
    page.overlay = Some(title.into());
    page.live.dialog_prose = prose.into();
    is_destructive(&Policy::default(), &page, control)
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
        control(Role::Searchbox, "Send to").flagged(Flag::Text),
        control(Role::File, "Send to"),
        control(Role::Dropzone, "Send to"),
    ] {
        assert!(!is_harmful(&control), "{control:?}");
        assert!(is_destructive(
            &with_destructive("send"),
            &page([]),
            &control
        ));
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
        let verdict = is_harmful_in("Delete this order?", "", &control);
        assert_eq!(verdict, expected, "{control:?}");
    }
}

#[test]
fn agreeing_to_a_harmless_dialog_is_harmless() {
    assert!(!is_harmful_in(
        "Rename",
        "Give it a new name.",
        &button("OK")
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
        let verdict = is_destructive(&with_destructive(entry), &page([]), &control);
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
            is_destructive(&with_safe(entry), &page([]), &control),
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
    assert!(!is_destructive(
        &policy,
        &page([]),
        &button("Clear filters")
    ));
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

#[test]
fn what_only_clears_a_view_or_names_a_thing_is_harmless() {
    for name in [
        "Clear filters",
        "Clear search",
        "Reset zoom",
        "Filter zurücksetzen",
        "Purchase orders",
    ] {
        assert!(!is_harmful(&button(name)), "{name}");
    }
    for name in [
        "Delete filter",
        "Clear all",
        "Reset database",
        "Purchase",
        "Wissen",
    ] {
        assert!(is_harmful(&button(name)), "{name}");
    }
}

#[test]
fn a_link_is_harmful_if_it_gives_an_order_and_not_if_it_has_a_subject() {
    for (name, path, expected) in [
        ("Orders", "/purchase-orders", false),
        ("Learning", "/docs/transfer-learning", false),
        ("How to remove stains", "/blog/how-to-remove-stains", false),
        ("Refund policy", "/policy", false),
        ("Wissen", "/kb", false),
        ("Trash", "/trash", false),
        ("All", "/books?clear_filters=1", false),
        ("Go", "/post.php?post=3&action=trash", true),
        ("Go", "/posts/3/del", true),
        ("Go", "/delete.php?id=3", true),
        ("Go", "/account/delete-my-account-now", true),
        ("Go", "/#/logout", true),
        ("Go", "/invoices/3/send", true),
        ("Go", "/l%C3%B6schen/3", true),
        ("Yes, delete it", "/yes", true),
        ("Sign out", "/bye", true),
    ] {
        let link = control(Role::Link, name)
            .with(|detail| detail.href = Some(format!("http://app.test{path}")));
        assert_eq!(is_harmful(&link), expected, "{name} {path}");
    }
}

#[test]
fn all_of_a_dialog_is_read() {
    for (title, prose, name, expected) in [
        (
            "Please confirm",
            "This will delete 3 orders.",
            "Continue",
            true,
        ),
        ("Orders", "This cannot be undone.", "OK", true),
        ("Are you sure?", "", "Yes", true),
        (
            "Please confirm",
            "This will delete 3 orders.",
            "Cancel",
            false,
        ),
        ("New note", "You can delete it later.", "Save", false),
        ("Note", "You can delete it later.", "Add note", false),
    ] {
        assert_eq!(
            is_harmful_in(title, prose, &button(name)),
            expected,
            "{title} {name}"
        );
    }
}

#[test]
fn a_field_is_harmful_where_enter_would_be() {
    let sending =
        |target: &str| textbox("Name", "").with(|detail| detail.sends_to = Some(target.into()));
    assert!(is_harmful(&textbox("Type DELETE to go on", "")));
    assert!(is_harmful(&sending("/projects/3/delete")));
    assert!(is_harmful_in("Delete project", "", &textbox("Name", "")));
    assert!(!is_harmful(&sending("/projects")));

    let with_button = page([
        textbox("Send to", "").in_form(1),
        button("Go").flagged(Flag::Submits).in_form(1),
    ]);
    assert!(!is_destructive(
        &Policy::default(),
        &with_button,
        &with_button.controls[0]
    ));
}
