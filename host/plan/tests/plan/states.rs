//! The states that a run keeps for trying draft rules.

use scout_plan::states::States;
use serde_json::{Value, json};

use crate::app::{App, button, link, textbox};
use crate::look::words;
use crate::walk::{settings, walk};

fn stored_states() -> Value {
    let search = textbox("search", "typed").midway("/ (typed)");
    let app = App::home([link("a", "/a"), search])
        .with("/a", [link("home", "/")])
        .with("/ (typed)", [button("hit").to("/a")]);
    let (map, _) = walk(&app, &settings(), None);
    serde_json::from_str(&map.states.to_json()).unwrap()
}

fn read(stored: Value) -> States {
    serde_json::from_value(stored).unwrap()
}

#[test]
fn each_step_is_the_end_of_one_way() {
    let states = read(stored_states());
    let ways = (0..states.count()).map(|last| words(states.way(last)).join(", "));
    let expected = [
        "load /",
        "load /, click a",
        "load /, fill search",
        "load /, click a, click home",
        "load /, fill search, click hit",
    ];
    assert_eq!(words(ways), expected);
}

#[test]
fn a_path_has_the_page_of_each_step() {
    let path = read(stored_states()).path(3).unwrap();
    let screens = path.iter().map(|step| &step.page().screen);
    assert_eq!(words(screens), ["/", "/a", "/"]);
    assert_eq!(path[2].context, "guest");
}

#[test]
fn each_page_is_kept_once_without_what_only_planning_needs() {
    let stored = stored_states();
    assert_eq!(stored["pages"].as_array().unwrap().len(), 2);
    let expected = json!({
        "id": "search", "testId": "search", "role": "textbox", "name": "search",
        "flags": "FIELD TEXT",
    });
    assert_eq!(stored["pages"][0]["controls"][1], expected);
}

#[test]
fn there_is_no_path_to_a_step_or_through_a_page_that_the_file_lacks() {
    assert!(read(stored_states()).path(5).is_none());
    let mut edited = stored_states();
    edited["steps"][1]["looks"][0][1] = json!(99);
    let states = read(edited);
    assert!(states.path(3).is_none());
    assert!(states.path(2).is_some());
}

#[test]
fn a_loop_of_parents_ends() {
    for parent in [0, 1] {
        let mut edited = stored_states();
        edited["steps"][0]["parent"] = json!(parent);
        assert_eq!(words(read(edited).way(1)), ["load /", "click a"]);
    }
}
