//! The regions and screens that the config ignores.

use crate::harness::*;

#[test]
fn what_is_ignored_is_neither_walked_nor_judged_nor_compared() {
    let project = Project::app("ignoring");
    assert_eq!(findings(&project.check(&["--update"])).len(), 5);

    project.configure(json!({ "ignore": { "selectors": [".advert"], "screens": ["/feed"] } }));
    project.site.forget();
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /feed"), NONE);

    project.check(&["--update"]);
    project.site.replace("/", "other-advert.html");
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["coverage"]["controls"],
        json!({ "walked": 1, "found": 1 })
    );
}

#[test]
fn a_selector_that_is_none_is_refused() {
    let project = Project::app("ignoring").with(json!({ "ignore": { "selectors": ["p >"] } }));
    let ran = project.scout(&["check"]);
    has(
        &ran.err,
        "\"p >\" in ignore.selectors is not a CSS selector",
    );
    ran.exits(2);
}
