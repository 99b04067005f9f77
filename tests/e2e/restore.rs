//! How a walk gets back to a screen between two of its controls.

use crate::harness::*;

/// How often a check loads the page. It must find nothing, and make `api_call` and no other.
#[track_caller]
fn loads_to_check(page: &str, api_call: &str) -> usize {
    let project = Project::app(page);
    assert_eq!(project.findings(), NONE);
    assert_eq!(project.site.lines("GET /api"), [api_call]);
    let requests = project.site.lines("GET /");
    requests.iter().filter(|line| *line == "GET /").count()
}

#[test]
fn a_step_is_undone_only_where_that_gives_the_same_page() {
    let untouched = "GET /api/false-false-0";
    assert_eq!(
        loads_to_check("restore/undo/leaves-no-trace.html", untouched),
        2
    );
    assert_eq!(
        loads_to_check("restore/undo/writes-to-storage.html", untouched),
        3
    );
}

#[test]
fn a_dialog_is_opened_again_only_where_that_gives_the_same_page() {
    let untouched = "GET /api/";
    assert_eq!(
        loads_to_check("restore/reopen/leaves-no-trace.html", untouched),
        3
    );
    assert_eq!(
        loads_to_check("restore/reopen/leaves-text.html", untouched),
        4
    );
}

#[test]
fn a_screen_that_an_interval_builds_is_restored_for_each_control() {
    let project = Project::app("restore/built-by-interval");
    assert_eq!(project.findings(), NONE);
    assert_eq!(
        project.site.lines("GET /api"),
        ["GET /api/first", "GET /api/second"]
    );
}

#[test]
fn each_link_is_found_again_on_a_page_that_changes_from_load_to_load() {
    let loads = std::sync::atomic::AtomicUsize::new(0);
    let project = Project::with_backend("blank", move |request| {
        let mut body = String::from("<h1>Page</h1>");
        if request.line == "GET /" {
            let mut names = ["ash", "elm", "fir", "oak"];
            names.rotate_left(loads.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 4);
            for name in names {
                body += &format!("<a hidden href=/{name}>{name}</a><p><a href=/{name}>{name}</a>");
            }
        }
        let page = format!("<!doctype html><html lang=en><title>Trees</title>{body}");
        Some(answer(200, &[("content-type", "text/html")], &page))
    });
    let result = project.check(&[]);
    assert_eq!(result["flaky"], json!([]));
    let run = parse(&project.read(".scout/run.json"));
    assert_eq!(
        strings(&run["edges"], "to"),
        ["/ash", "/elm", "/fir", "/oak"]
    );
}
