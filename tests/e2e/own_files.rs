//! Uploads where the app wants certain content, and the widgets that have no input of their own.

use crate::harness::*;

const PRICES: &str = "sku,price\nA1,3.50";

fn on(page: &str) -> (Project, Client) {
    let project = Project::app(&format!("uploads/agent/{page}.html"));
    let mut agent = project.mcp();
    agent.call("browser_open_tab", json!({ "task": "Uploading" }));
    (project, agent)
}

#[test]
fn a_whole_page_takes_a_drop_and_is_not_clicked() {
    let (project, mut agent) = on("whole-page");
    let zone = agent.find("dropzone \"The whole page\"");
    let result = agent.data("scout_upload", json!({ "ref": zone, "content": "hello" }));
    assert_eq!(result["via"], "drop");
    assert_eq!(project.site.lines("POST"), ["POST /api/files"]);
    assert_eq!(project.site.bodies("POST"), ["hello"]);
}

#[test]
fn an_invisible_input_has_the_words_of_its_button() {
    let (project, mut agent) = on("styled-button");
    let input = agent.find("file \"Add files…\"");
    agent.data("scout_upload", json!({ "ref": input, "content": "hello" }));
    assert_eq!(project.site.bodies("POST"), ["hello"]);
}

#[test]
fn a_picture_has_the_dimensions_that_are_asked_for() {
    let (_project, mut agent) = on("photo");
    let result = agent.data("scout_upload", json!({ "width": 640, "height": 480 }));
    assert_eq!(result["messages"], json!(["Saved at 640 by 480"]));
    let result = agent.data("scout_upload", json!({ "options": { "width": 300 } }));
    assert_eq!(result["messages"], json!(["Saved at 300 by 300"]));
    agent.refused(
        "scout_upload",
        json!({ "fixture": "pdf", "width": 9 }),
        "no width or height",
    );
}

#[test]
fn an_audit_takes_the_dimensions_that_the_page_asks_for() {
    let (_project, mut agent) = on("photo");
    let audit = agent.data(
        "audit_upload",
        json!({ "probes": ["valid", "empty", "same-file-twice"] }),
    );
    assert_eq!(
        strings(&audit["probes"], "verdict"),
        ["accepted", "rejected-by-client", "no-reaction"]
    );
    assert_eq!(audit["findings"], json!([]));
}

#[test]
fn a_refusal_counts_though_its_words_stood_there_before() {
    let (_project, mut agent) = on("importer");
    for _ in 0..2 {
        let result = agent.data("scout_upload", json!({}));
        has(
            result["summary"].as_str().unwrap(),
            "Missing columns: sku, price",
        );
    }
    let result = agent.data("scout_upload", json!({ "content": PRICES }));
    lacks(result["next"].as_str().unwrap(), "submit button");
}

#[test]
fn an_audit_blames_no_app_for_wanting_columns_and_starts_from_the_teams_file() {
    let (project, mut agent) = on("importer");
    let mut input = json!({ "submit": "Import rows", "probes": ["valid", "long-name", "empty"] });
    let generated = agent.data("audit_upload", input.clone());
    assert_eq!(generated["findings"], json!([]));
    has(generated["next"].as_str().unwrap(), "filePath");

    input["filePath"] = json!(project.write("prices.csv", PRICES));
    let own = agent.data("audit_upload", input.clone());
    assert_eq!(
        strings(&own["probes"], "verdict"),
        ["accepted", "rejected-by-client", "accepted"]
    );

    project.write("prices.csv", "other,columns");
    has(&agent.text("audit_upload", input), "refused a valid file");
}

#[test]
fn a_probe_that_cannot_be_tried_costs_no_other_verdict() {
    let (project, mut agent) = on("styled-button");
    let input = json!({ "filePath": project.write("part.stl", "solid"), "probes": ["valid", "oversize", "long-name"] });
    let audit = agent.data("audit_upload", input);
    assert_eq!(
        strings(&audit["probes"], "verdict"),
        ["accepted", "no-reaction", "accepted"]
    );
    has(
        audit["probes"][1]["evidence"].as_str().unwrap(),
        "could not be tried",
    );
}

#[test]
fn a_long_audit_says_that_it_is_running_and_is_rejoined() {
    let (release, held) = std::sync::mpsc::channel::<()>();
    let held = std::sync::Mutex::new(held);
    let project = Project::with_backend("uploads/agent/styled-button.html", move |request| {
        if request.line.starts_with("POST") {
            _ = held.lock().unwrap().recv();
        }
        None
    });
    project.configure(json!({ "plugins": [{ "name": "upload", "options": { "waitMs": 50 } }] }));
    let mut agent = project.open();
    let input = json!({ "probes": ["valid"] });
    let mut audit = agent.data("audit_upload", input.clone());
    assert_eq!(audit["status"], "running");
    drop(release);
    while audit["status"] == "running" {
        audit = agent.data("audit_upload", input.clone());
    }
    assert_eq!(strings(&audit["probes"], "verdict"), ["accepted"]);
    assert_eq!(project.site.lines("POST").len(), 1);
}

#[test]
fn a_check_lists_a_form_that_no_fixture_fits() {
    let result = Project::app("uploads/agent/unfit.html").check(&[]);
    has(
        &result["notes"].to_string(),
        "Not sent: button \\\"Add model\\\" on /, because no kind of fixture fits .stl",
    );
}
