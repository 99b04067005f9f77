//! The screens of a map: their ways, their dialogs, and what lies behind an action on them.

use scout_model::control::Flag;

use crate::app::{App, button, link, textbox};
use crate::look::{control, edges, screen, screens, words};
use crate::walk::{check, check_with, guest_and_staff};

#[test]
fn a_screen_keeps_the_shortest_way_to_it_and_is_walked_once() {
    let app = App::home([link("a", "/a"), link("b", "/b")])
        .with("/a", [link("b", "/b")])
        .with("/b", [link("home", "/")]);
    let run = check(&app);
    assert_eq!(words(&screen(&run, "/b").way), ["load /", "click b"]);
    assert_eq!(run.steps, 4);
}

#[test]
fn each_context_has_screens_of_its_own() {
    let app = App::home([link("admin", "/admin").only_for("staff")]);
    let run = check_with(&app, &guest_and_staff());
    let all = run.graph.screens.iter();
    let found = words(all.map(|screen| format!("{} {}", screen.context, screen.id)));
    assert_eq!(found, ["guest /", "staff /", "staff /admin"]);
    assert_eq!(screens(&run), ["/", "/admin"]);
}

#[test]
fn a_dialog_is_a_screen_without_the_controls_behind_it() {
    let dialog = [
        button("export").flagged(Flag::Behind),
        button("close").to("/"),
    ];
    let run = check(&App::home([button("export").to("/ [Export]")]).with("/ [Export]", dialog));
    let expected = [
        "/ → click export → / [Export]",
        "/ [Export] → click close → /",
    ];
    assert_eq!(edges(&run), expected);
    assert_eq!(screen(&run, "/ [Export]").controls.len(), 1);
}

#[test]
fn what_a_disclosure_shows_is_on_the_same_screen_behind_that_click() {
    let app = App::home([link("a", "/a")])
        .with("/a", [button("more").to("/a (open)")])
        .with("/a (open)", [button("more").to("/a"), link("b", "/b")]);
    let run = check(&app);
    let revealed = control(&run, "/a", "b");
    assert_eq!(words(revealed.revealed_by()), ["click more"]);
    assert!(!revealed.has_own_way());
    assert_eq!(control(&run, "/a", "more").behind, []);
    assert_eq!(run.steps, 3);
}

#[test]
fn a_control_that_shows_only_by_another_way_keeps_that_whole_way() {
    let app = App::home([link("a", "/a")])
        .with("/a", [button("add").to("/ (added)")])
        .with("/ (added)", [button("undo")]);
    let run = check(&app);
    let undo = control(&run, "/", "undo");
    assert_eq!(words(&undo.behind), ["load /", "click a", "click add"]);
    assert!(undo.has_own_way());
    assert_eq!(undo.revealed_by(), []);
}

#[test]
fn suggestions_lie_behind_the_typing_alone() {
    let search = textbox("search", "").midway("/ (typed)").to("/results");
    let run = check(&App::home([search]).with("/ (typed)", [link("bolts", "/bolts")]));
    let expected = ["/ → click bolts → /bolts", "/ → fill search → /results"];
    assert_eq!(edges(&run), expected);
    assert_eq!(words(&control(&run, "/", "bolts").behind), ["type search"]);
}

#[test]
fn a_screen_that_typing_brings_up_has_an_edge_that_costs_no_step() {
    let run = check(&App::home([textbox("search", "").midway("/ [Hits]")]));
    assert_eq!(
        edges(&run),
        ["/ → fill search → /", "/ → type search → / [Hits]"]
    );
    assert_eq!(run.steps, 1);
}

#[test]
fn five_screens_that_look_alike_under_one_path_get_a_suggested_route() {
    let suggestion =
        r#"The screens under /blog/ look alike; "routes": ["/blog/:slug"] would make them one"#;
    for (pattern, count, expected) in [
        ("/blog/*", 5, Some(suggestion)),
        ("/blog/*", 4, None),
        ("/*", 5, None),
        ("/blog/post [*]", 5, None),
    ] {
        let names = ["a", "b", "c", "d", "e"].into_iter().take(count);
        let links = names.map(|name| link(name, &pattern.replace('*', name)));
        let run = check(&App::home(links.collect::<Vec<_>>()));
        assert_eq!(run.notes, words(expected), "{count} of {pattern}");
    }
}

#[test]
fn screens_with_other_controls_do_not_look_alike() {
    let links = ["a", "b", "c", "d", "e"].map(|name| link(name, &format!("/blog/{name}")));
    let run = check(&App::home(links).with("/blog/e", [button("like")]));
    assert_eq!(run.notes.len(), 0);
}
