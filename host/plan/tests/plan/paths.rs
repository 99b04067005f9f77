//! Shortest paths through a graph, and which screens can be reached.

use scout_plan::graph::Graph;
use scout_plan::run::Run;

use crate::app::{App, button, link, nav, step_of, textbox, writes};
use crate::look::words;
use crate::walk::{check, check_with, guest_and_staff, seeded};

/// The actions of the shortest path, with commas between them.
fn path(run: &Run, from: &str, to: &str) -> Option<String> {
    let edges = run.graph.shortest(&from.into(), &to.into())?;
    Some(words(edges.iter().map(|edge| &edge.action)).join(", "))
}

#[test]
fn a_path_has_the_fewest_actions() {
    let app = App::home([link("a", "/a"), link("c", "/c")])
        .with("/a", [link("b", "/b")])
        .with("/b", [link("c", "/c")]);
    let run = check(&app);
    for (from, to, expected) in [
        ("/", "/c", Some("click c")),
        ("/a", "/c", Some("click b, click c")),
        ("/a", "/a", Some("")),
        ("/c", "/", None),
        ("/", "/unknown", None),
        ("/unknown", "/unknown", None),
    ] {
        assert_eq!(path(&run, from, to).as_deref(), expected, "{from} to {to}");
    }
}

#[test]
fn a_path_has_the_actions_that_reveal_its_controls() {
    for (opener, expected) in [
        (button("more").to("/ (open)"), "click more, click a"),
        (
            textbox("search", "").midway("/ (open)"),
            "type search, click a",
        ),
    ] {
        let run = check(&App::home([opener]).with("/ (open)", [link("a", "/a")]));
        assert_eq!(path(&run, "/", "/a").unwrap(), expected);
    }
}

#[test]
fn the_actions_that_reveal_count_towards_the_length() {
    let app = App::home([button("menu").to("/ (1)"), link("a", "/a")])
        .with("/ (1)", [button("submenu").to("/ (2)")])
        .with("/ (2)", [link("hidden", "/b")])
        .with("/a", [link("b", "/b")]);
    assert_eq!(path(&check(&app), "/", "/b").unwrap(), "click a, click b");
}

#[test]
fn of_two_actions_to_one_screen_the_safer_is_taken() {
    for (writer, reader) in [("a", "b"), ("b", "a")] {
        let app = App::home([
            button(writer).to("/x").then(writes),
            button(reader).to("/x"),
        ]);
        assert_eq!(
            path(&check(&app), "/", "/x").unwrap(),
            format!("click {reader}")
        );
    }
}

#[test]
fn a_path_uses_the_shared_navigation_where_it_was_not_walked() {
    let shell = [nav("a", "/a"), nav("b", "/b")];
    let run = check(&App::home(shell.clone()).with("/a", shell));
    let edges = run.graph.shortest(&"/a".into(), &"/b".into()).unwrap();
    let ends = edges
        .iter()
        .map(|edge| format!("{} {} {}", edge.from, edge.action, edge.to));
    assert_eq!(words(ends), ["/a click b /b"]);
}

#[test]
fn a_path_stays_within_one_context_and_takes_the_best() {
    let app = App::home([link("a", "/a"), link("b", "/b").only_for("staff")])
        .with("/a", [link("b", "/b").only_for("guest")])
        .with("/b", [link("c", "/c").only_for("staff")]);
    let run = check_with(&app, &guest_and_staff());
    assert_eq!(path(&run, "/", "/b").unwrap(), "click b");
    assert_eq!(path(&run, "/a", "/c"), None);
}

#[test]
fn what_only_a_seed_leads_to_is_not_reachable() {
    let app = App::home([link("a", "/a")]).with("/orphan", [link("b", "/b")]);
    let run = check_with(&app, &seeded("/orphan"));
    assert_eq!(words(run.graph.reachable()), ["/", "/a"]);
    assert!(run.is_reachable(&"/a".into()));
    assert!(!run.is_reachable(&"/b".into()));
}

#[test]
fn a_seed_that_a_link_leads_to_is_reachable() {
    let run = check_with(&App::home([link("a", "/a")]), &seeded("/a"));
    assert_eq!(words(run.graph.reachable()), ["/", "/a"]);
}

#[test]
fn each_context_starts_from_the_screen_that_its_load_brings_up() {
    let mut app = App::home([button("admin").only_for("staff")]);
    app.on_load = |outcome| {
        let step = step_of(outcome);
        if step.page().controls.is_empty() {
            step.looks.last_mut().1 = App::home([]).page("/login", "guest");
        }
    };
    let run = check_with(&app, &guest_and_staff());
    assert_eq!(words(run.graph.reachable()), ["/", "/login"]);
}

#[test]
fn nothing_is_reachable_in_an_empty_graph() {
    assert_eq!(Graph::default().reachable().len(), 0);
}
