//! Which controls are walked, which stand for others, and why the rest are left.

use scout_model::control::{Flag, Role};
use scout_policy::Writes;

use crate::app::{App, Widget, button, is_covered, link, nav, textbox, widget};
use crate::look::{NOTHING, control, edges, screen, skipped, words};
use crate::walk::{check, check_with, guest_and_staff, settings};

fn save_button() -> Widget {
    button("save").flagged(Flag::Submits).in_form()
}

#[test]
fn a_control_that_is_left_alone_has_its_reason() {
    for (flag, reason) in [
        (Flag::Destructive, "destructive"),
        (Flag::Disabled, "disabled"),
        (Flag::External, "external"),
        (Flag::NewTab, "new-tab"),
        (Flag::Readonly, "input"),
    ] {
        let run = check(&App::home([button("it").flagged(flag)]));
        assert_eq!(skipped(&run), [format!("{reason} / it")]);
        assert_eq!(run.steps, 0, "{reason}");
    }
}

#[test]
fn a_destructive_control_is_walked_where_all_writes_may_leave() {
    let mut settings = settings();
    settings.policy.writes = Writes::All;
    let app = App::home([button("drop").flagged(Flag::Destructive)]);
    let run = check_with(&app, &settings);
    assert_eq!(edges(&run), ["/ → click drop → /"]);
    assert_eq!(run.graph.edges[0].safety.to_string(), "destructive");
}

#[test]
fn only_a_guest_submits_a_form_with_a_password() {
    let password = textbox("password", "").flagged(Flag::Password).in_form();
    let run = check_with(&App::home([password, save_button()]), &guest_and_staff());
    let contexts = run.graph.edges.iter().map(|edge| &edge.context);
    assert_eq!(words(contexts), ["guest"]);
}

#[test]
fn the_first_row_stands_for_a_list() {
    let row = |name| link(name, "/items/:id").in_list();
    let run = check(&App::home([row("bolts"), row("nuts"), row("washers")]));
    assert_eq!(edges(&run), ["/ → click bolts → /items/:id"]);
    assert_eq!(skipped(&run), ["repeat / nuts", "repeat / washers"]);
    assert!(control(&run, "/", "bolts").row);
}

#[test]
fn rows_that_share_an_id_are_not_listed_as_repeats() {
    let run = check(&App::home(vec![button("edit").in_list(); 3]));
    assert_eq!(run.steps, 1);
    assert_eq!(skipped(&run), NOTHING);
}

#[test]
fn a_link_that_can_be_walked_replaces_one_of_its_family_that_cannot() {
    for flag in [Flag::Disabled, Flag::NewTab, Flag::Destructive] {
        let unusable = link("first", "/a").flagged(flag);
        let run = check(&App::home([unusable, link("second", "/a")]));
        assert_eq!(edges(&run), ["/ → click second → /a"], "{flag:?}");
        assert_eq!(screen(&run, "/").controls.len(), 1, "{flag:?}");
    }
}

#[test]
fn a_destructive_button_keeps_its_whole_family_from_being_walked() {
    let first = button("act-1").in_list().flagged(Flag::Destructive);
    let run = check(&App::home([first, button("act-2").in_list()]));
    assert_eq!(skipped(&run), ["destructive / act-1", "repeat / act-2"]);
    assert_eq!(run.steps, 0);
}

#[test]
fn a_button_is_walked_once_an_action_has_enabled_it() {
    let disabled = button("next").flagged(Flag::Disabled);
    let app = App::home([disabled, button("agree").to("/ (agreed)")])
        .with("/ (agreed)", [button("next").to("/next")]);
    let run = check(&app);
    assert_eq!(
        edges(&run),
        ["/ → click agree → /", "/ → click next → /next"]
    );
    assert_eq!(words(&control(&run, "/", "next").behind), ["click agree"]);
}

#[test]
fn an_id_that_two_families_share_is_walked_once() {
    let run = check(&App::home([link("more", "/a"), link("more", "/b")]));
    assert_eq!(edges(&run), ["/ → click more → /a"]);
    assert_eq!(skipped(&run), ["repeat / more"]);
}

#[test]
fn a_control_of_the_shell_is_walked_on_one_screen_for_all() {
    let shell = [nav("a", "/a"), nav("b", "/b")];
    let run = check(&App::home(shell.clone()).with("/a", shell));
    assert_eq!(edges(&run), ["/ → click a → /a", "/ → click b → /b"]);
    assert_eq!(skipped(&run), ["repeat /a a", "repeat /a b"]);
}

#[test]
fn each_context_walks_the_shell_for_itself() {
    let run = check_with(&App::home([nav("a", "/a")]), &guest_and_staff());
    let contexts = run.graph.edges.iter().map(|edge| &edge.context);
    assert_eq!(words(contexts), ["guest", "staff"]);
}

#[test]
fn a_control_of_the_shell_leads_everywhere_to_the_page_that_it_led_to_first() {
    let shell_button = |state| button("it").flagged(Flag::Shell).to(state);
    for (case, shared, expected) in [
        ("a link", nav("it", "/b"), Some("/b")),
        ("a link to its own screen", nav("it", "/"), Some("/")),
        ("a button to a page", shell_button("/b"), Some("/b")),
        ("a button that stays", shell_button("/"), None),
        ("a button to a dialog", shell_button("/ [Help]"), None),
    ] {
        let app = App::home([shared.clone(), link("a", "/a")]).with("/a", [shared]);
        let run = check(&app);
        let leads_to = &control(&run, "/a", "it").leads_to;
        assert_eq!(*leads_to, expected.map(Into::into), "{case}");
    }
}

#[test]
fn a_covered_control_is_tried_again_once_a_banner_has_dismissed_itself() {
    for shop in [link("shop", "/shop"), nav("shop", "/shop")] {
        let covered = shop.clone().to("/").then(is_covered);
        let app = App::home([covered, button("accept").to("/ (clear)")]).with("/ (clear)", [shop]);
        let run = check(&app);
        assert_eq!(
            edges(&run),
            ["/ → click accept → /", "/ → click shop → /shop"]
        );
        assert_eq!(words(&control(&run, "/", "shop").behind), ["click accept"]);
        assert_eq!(skipped(&run), NOTHING);
    }
}

#[test]
fn a_control_that_stays_covered_is_not_found() {
    let run = check(&App::home([
        button("shop").then(is_covered),
        button("other"),
    ]));
    assert_eq!(edges(&run), ["/ → click other → /"]);
    assert_eq!(skipped(&run), ["not-found / shop"]);
    assert_eq!(run.steps, 2);
}

#[test]
fn a_form_that_may_hold_a_record_is_not_submitted_after_a_change() {
    let checkbox = widget(Role::Checkbox, "open").flagged(Flag::Field);
    for (case, opener, title, is_submitted) in [
        (
            "a changed record",
            checkbox.clone().in_form(),
            "Bolts",
            false,
        ),
        ("a changed empty form", checkbox.clone().in_form(), "", true),
        ("a field outside the form", checkbox, "Bolts", true),
        (
            "a button in the form",
            button("open").in_form(),
            "Bolts",
            true,
        ),
    ] {
        let form = [textbox("title", title).in_form(), save_button()];
        let run = check(&App::home([opener.to("/ (open)")]).with("/ (open)", form));
        let submit = "/ → submit save → /".to_owned();
        assert_eq!(edges(&run).contains(&submit), is_submitted, "{case}");
    }
}

#[test]
fn filling_the_blanks_of_a_form_is_no_change_to_it() {
    let blank = textbox("title", "").in_form();
    let first = textbox("title", "").in_form().midway("/ (filled)");
    let filled = blank.with(|control| control.detail.value = Some("scout".into()));
    let run = check(&App::home([first]).with("/ (filled)", [filled, save_button()]));
    assert_eq!(edges(&run), ["/ → submit save → /", "/ → submit title → /"]);
    assert_eq!(
        words(&control(&run, "/", "save").behind),
        ["complete title"]
    );
}
