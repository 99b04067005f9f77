//! `scout fuzz`: each phase, with broken pages and clean ones that look much like them.

use crate::harness::*;

/// Each hunt here ends because it has tried everything, and never by the clock.
#[track_caller]
fn fuzz(project: &Project, phases: &str) -> Value {
    let flags = ["--only", phases, "--seed", "1", "--time", "1h"];
    let arguments = [&["fuzz", "--format", "json"], &flags[..]].concat();
    project.scout(&arguments).result()
}

/// The folder's `broken.html` must give this one finding, by these steps, and its `clean.html` none.
/// `scout repro` and the exported test must tell the two apart.
#[track_caller]
fn twins(folder: &str, phase: &str, expected: &str, steps: &[&str]) {
    let project = Project::app(&format!("fuzz/{folder}/broken.html"));
    let result = fuzz(&project, phase);
    assert_eq!(findings(&result), [expected]);
    let finding = &result["findings"][0];
    assert_eq!(finding["steps"], json!(steps));
    let id = finding["id"].as_str().unwrap();
    project.scout(&["repro", id]).exits(1);
    project.write("tests/.keep", "");
    project
        .scout(&["export", id, "-o", "tests/found.spec.js"])
        .ok();
    run(&mut project.playwright(json!({}))).exits(1);

    project.site.switch_to(format!("fuzz/{folder}/clean.html"));
    project.scout(&["repro", id]).ok();
    run(&mut project.playwright(json!({}))).ok();
    let clean = fuzz(&project, phase);
    assert_eq!(findings(&clean), NONE);
    assert_eq!(clean["flaky"], json!([]));
}

#[test]
fn a_value_that_throws_is_shrunk_to_its_cause() {
    let project = Project::app("fuzz/pattern/broken.html");
    let result = fuzz(&project, "values");
    let [finding] = list(&result["findings"]) else {
        panic!("{result}");
    };
    has(
        finding["message"].as_str().unwrap(),
        "Invalid regular expression",
    );
    assert_eq!(
        finding["steps"][1],
        "Fill \"Search\" with \"[\" and press Enter"
    );
    project.site.switch_to("fuzz/pattern/clean.html");
    assert_eq!(findings(&fuzz(&project, "values")), NONE);
}

#[test]
fn typed_text_that_comes_back_as_markup_is_an_error() {
    twins(
        "markup",
        "values",
        "error content: The text of \"Text\" comes back as markup on /",
        &[
            "Open /",
            "Fill \"Text\" with \"<x-x/data-testid=scout-typed-b94d>\". Click \"Add\"",
        ],
    );
}

/// It breaks on an apostrophe in a title, on one shelf, and on a page below 1. All else that is odd
/// it refuses.
fn library() -> Project {
    Project::with_backend("fuzz/server", |request| {
        let body = String::from_utf8_lossy(&request.body);
        let is_plain = body == "title=scout&shelf=Poetry";
        match request.line.split_once("?page=") {
            Some((_, "0" | "-1")) => Some(status(500)),
            Some((_, page)) if page != "2" => Some(status(404)),
            _ if body.contains("%27") => Some(status(500)),
            _ if body.contains("Crime") => Some(status(502)),
            _ if request.line.starts_with("POST") && !is_plain => Some(status(422)),
            _ => None,
        }
    })
}

#[test]
fn a_5xx_for_a_value_an_option_or_a_parameter_is_a_finding_and_a_refusal_is_none() {
    let result = fuzz(&library(), "values");
    let found = list(&result["findings"]).iter();
    let found: Vec<_> = found
        .map(|one| json!([one["message"], one["steps"]]))
        .collect();
    let add = |filling| json!(["Open /books", format!("{filling}. Click \"Add\"")]);
    assert_eq!(
        found,
        [
            json!(["GET /books returned 500", ["Open /books?page=-1"]]),
            json!(["POST /books returned 500", add("Fill \"Title\" with \"'\"")]),
            json!([
                "POST /books returned 502",
                add("Fill \"Title\" with \"scout\". Choose \"Crime\" in \"Shelf\"")
            ]),
        ]
    );
}

#[test]
fn a_seed_gives_one_sequence_of_tries() {
    let project = library().with(json!({ "concurrency": 1 }));
    let tries = |seed| {
        project.site.forget();
        let arguments = ["fuzz", "--only", "values", "--time", "1h", "--seed", seed];
        project.scout(&arguments).exits(1);
        (
            project.site.lines("GET /books"),
            project.site.bodies("POST"),
        )
    };
    let first = tries("7");
    assert_eq!(tries("7"), first);
    assert_ne!(tries("8"), first);
}

#[test]
fn no_odd_value_gets_into_a_record_that_was_there() {
    let project = Project::with_backend("fuzz/record", |request| {
        let is_save = request.line.starts_with("POST");
        is_save.then(|| answer(303, &[("location", "/")], ""))
    });
    let result = fuzz(&project, "values,walks");
    let mut bodies = project.site.bodies("POST");
    bodies.dedup();
    assert_eq!(bodies, ["name=Ann"]);
    assert_eq!(result["fuzz"]["values"]["tried"], 0);
    assert_eq!(result["writes"]["held"], json!(["POST /customers/:id"]));
}

#[test]
fn loading_for_ever_after_a_failure_is_an_error() {
    twins(
        "loading",
        "faults",
        "error error-handling: When GET /orders fails, the page loads for ever",
        &["Open / (while GET /orders gets a made-up 500)"],
    );
}

#[test]
fn an_exception_on_a_list_with_no_rows_is_an_error() {
    twins(
        "no-rows",
        "faults",
        "error error-handling: When GET /orders comes back empty, the page throws TypeError: \
         Cannot read properties of undefined (reading 'title')",
        &["Open / (while GET /orders gets a made-up 200)"],
    );
}

#[test]
fn a_blank_page_after_a_failure_is_an_error() {
    twins(
        "blank",
        "faults",
        "error error-handling: When GET /api/me fails, the page is blank",
        &["Open / (while GET /api/me gets a made-up 500)"],
    );
}

#[test]
fn success_after_a_failed_write_is_an_error() {
    let project = Project::app("fuzz/false-success/broken.html").with(json!({ "probes": false }));
    assert_eq!(
        findings(&fuzz(&project, "faults")),
        ["error error-handling: When POST /api/notes fails, the page says \"Note added\""]
    );
    project.site.switch_to("fuzz/false-success/clean.html");
    assert_eq!(findings(&fuzz(&project, "faults")), NONE);
}

#[test]
fn a_setting_that_is_gone_after_a_reload_is_an_error() {
    twins(
        "setting",
        "values",
        "error persistence: The page says \"Saved\", but after a reload what was typed into \
         \"Town\" is gone",
        &[
            "Open /",
            "Fill \"Nickname\" with \"scout\". Fill \"Town\" with \"scoutkepttown\". Click \"Save\" \
             (then load the page again)",
        ],
    );
}

#[test]
fn a_row_that_is_gone_after_a_reload_is_an_error() {
    twins(
        "list",
        "values",
        "error persistence: The page says \"Added\", but after a reload what was typed into \
         \"Task\" is gone",
        &[
            "Open /",
            "Fill \"Task\" with \"scoutkepttask\". Click \"Add\" (then load the page again)",
        ],
    );
}

#[test]
fn a_form_for_something_new_may_be_empty_after_a_reload() {
    let project = Project::app("fuzz/unlisted").with(json!({ "probes": false }));
    assert_eq!(findings(&fuzz(&project, "values")), NONE);
    has(&project.site.bodies("POST").concat(), "subject=scoutkept");
}

#[test]
fn a_walk_finds_a_sequence_and_is_shrunk_to_it() {
    twins(
        "sequence",
        "walks",
        "error script: Uncaught TypeError: Cannot read properties of undefined (reading 'name')",
        &[
            "Open /",
            "Click \"Add one\"",
            "Click \"Add one\"",
            "Click \"Undo\"",
        ],
    );
}

#[test]
fn a_walk_combines_the_queries_that_a_list_offers() {
    let project = Project::with_backend("fuzz/queries", |request| {
        (request.line == "GET /?page=2&size=100").then(|| status(400))
    });
    let result = fuzz(&project, "walks");
    assert_eq!(findings(&result), ["error network: GET / returned 400"]);
    assert_eq!(
        result["findings"][0]["steps"],
        json!(["Open /?page=2", "Click \"Page size\"", "Click \"100 rows\""])
    );
}

#[test]
fn markup_that_a_hunt_has_stored_is_an_error_wherever_it_shows() {
    assert_eq!(
        Project::app("fuzz/stored").findings(),
        ["error content: A text that Scout has stored comes back as markup on /"]
    );
}

#[test]
fn an_agent_hunts_with_run_fuzz_and_proves_the_fix() {
    let project = Project::app("fuzz/blank/broken.html");
    let mut client = project.mcp();
    let result = loop {
        let result = client.data("run_fuzz", json!({ "seconds": 3600, "seed": 5 }));
        if result["status"] == "done" {
            break result;
        }
    };
    has(&result["notes"].to_string(), "Tried with seed 5");
    let id = json!({ "id": result["findings"][0]["id"] });
    assert_eq!(client.data("verify_fix", id.clone())["fixed"], false);
    project.site.switch_to("fuzz/blank/clean.html");
    assert_eq!(client.data("verify_fix", id)["fixed"], true);
}
