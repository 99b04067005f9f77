//! `scout_upload` and `browser_upload_file`. What they refuse is in `errors/uploads.rs`.

use crate::harness::*;

/// Uploads to the control that is named "Attach".
#[track_caller]
fn upload(client: &mut Client, mut input: Value) -> Value {
    input["ref"] = json!(format!("e{}", client.find("Attach")));
    client.data("scout_upload", input)
}

/// Each page of `uploads/via-ROUTE` must get a real file and a renamed fixture by that route.
fn assert_delivers_names_and_bytes(route: &str) {
    let folder = format!("uploads/via-{route}");
    let project = Project::app(&folder);
    project.configure(json!({ "origins": [project.site.other_origin()] }));
    let real_name = "履歴書 🙂.txt";
    project.write(real_name, "real bytes");
    let odd_name = "a/b".repeat(170);
    let mut client = project.open();
    for page in cases(&folder) {
        client.go(&format!("/{page}"));
        project.site.forget();

        let real = upload(&mut client, json!({ "filePath": real_name }));
        assert_eq!(real["via"], route, "{page}");
        let expected = json!([{ "name": real_name, "type": "text/plain", "size": 10 }]);
        assert_eq!(real["files"], expected, "{page}");

        let input = json!({ "fixture": "png", "size": 2000, "name": odd_name, "mimeType": "x/y" });
        let expected = json!([{ "name": odd_name, "type": "x/y", "size": 2000 }]);
        assert_eq!(upload(&mut client, input)["files"], expected, "{page}");

        let posts = project.site.received("POST");
        assert_eq!(posts.len(), 2, "{page}");
        assert_eq!(posts[0].body, b"real bytes", "{page}");
        assert_eq!(posts[1].body.len(), 2000, "{page}");
        assert_eq!(project.site.lines("GET /api/submitted"), NONE, "{page}");
    }
}

#[test]
fn files_arrive_through_an_input() {
    assert_delivers_names_and_bytes("input");
}

#[test]
fn files_arrive_through_a_chooser() {
    assert_delivers_names_and_bytes("chooser");
}

#[test]
fn files_arrive_through_a_drop() {
    assert_delivers_names_and_bytes("drop");
}

#[test]
fn files_arrive_through_a_paste() {
    assert_delivers_names_and_bytes("paste");
}

#[test]
fn files_arrive_through_a_picker() {
    assert_delivers_names_and_bytes("picker");
}

#[test]
fn a_drop_has_entries() {
    let project = Project::app("uploads/drop-entries");
    assert_eq!(
        upload(&mut project.open(), json!({}))["requests"],
        json!([{ "method": "POST", "url": "/api/files?scout-fixture.pdf", "status": 200 }])
    );
}

#[test]
fn a_folder_keeps_its_paths_and_loses_its_dotfiles() {
    let project = Project::app("uploads/folder");
    for name in ["docs/a.txt", "docs/in/b.txt", "docs/.secret"] {
        project.write(name, "x");
    }
    project
        .open()
        .data("scout_upload", json!({ "filePath": "docs" }));
    assert_eq!(
        project.site.bodies("POST /api/tree"),
        ["docs/a.txt,docs/in/b.txt"]
    );
}

#[test]
fn the_result_says_that_the_app_took_the_files() {
    let project = Project::app("uploads/picky");
    let result = upload(&mut project.open(), json!({ "count": 2 }));
    assert_eq!(
        strings(&result["files"], "name"),
        ["scout-fixture.png", "scout-fixture-2.png"]
    );
    assert_eq!(result["cleared"], true);
    assert_eq!(result["stateChanging"], true);
    assert_ne!(result["acceptViolation"], true);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["input"],
        json!({ "name": "Attach", "accept": " .HEIC, Image/* ", "multiple": true })
    );
}

#[test]
fn the_result_says_that_the_app_refused_the_file() {
    let project = Project::app("uploads/picky");
    let result = upload(&mut project.open(), json!({ "fixture": "csv" }));
    assert_eq!(result["cleared"], true);
    assert_ne!(result["stateChanging"], true);
    assert_eq!(result["acceptViolation"], true);
    assert_eq!(findings(&result), NONE);
    assert_eq!(result["messages"], json!(["That type is not allowed"]));
}

#[test]
fn a_plain_click_says_that_it_opens_a_chooser() {
    let project = Project::app("uploads/picky");
    has(&project.open().click("Attach"), "opens a chooser");
}

#[test]
fn a_wrong_file_that_a_later_submit_sends_is_a_finding() {
    let project = Project::app("uploads/later-submit");
    let mut client = project.open();
    assert_eq!(
        findings(&upload(&mut client, json!({ "fixture": "txt" }))),
        NONE
    );
    has(
        &client.click("Save"),
        "Finding (warning, upload): Upload \"Attach\" took a .txt file",
    );
    has(&project.site.bodies("POST")[0], "Scout fixture 1");
}

#[test]
fn browser_upload_file_replaces_the_files_and_waits() {
    let project = Project::app("uploads/slow-preview");
    let upload_root = tempfile::tempdir().unwrap();
    let far = upload_root.path().join("far.txt");
    std::fs::write(&far, "").unwrap();
    let near = project.write("a.txt", "x");
    project.configure(json!({ "uploadRoots": [upload_root.path()] }));
    let mut client = project.open();
    let mut input = json!({
        "index": client.find("label"),
        "paths": [near, far],
        "return_state": true,
        "wait_for_selector": "#ready",
    });
    let reply = client.text("browser_upload_file", input.clone());
    has(&reply, "holds \"a.txt\" (1 bytes), \"far.txt\" (0 bytes)");
    has(&reply, "readiness: met");
    has(&reply, "FILE INPUTS: [2] hidden");

    input["paths"] = json!([near]);
    input["wait_for_selector"] = json!("#absent");
    input["wait_timeout_ms"] = json!(0);
    let reply = client.text("browser_upload_file", input);
    has(&reply, "holds \"a.txt\" (1 bytes).");
    has(&reply, "readiness: timeout");
    lacks(&reply, "Finding");
}

#[test]
fn an_uploader_that_works_through_a_loop_of_frames_is_waited_for() {
    let project = Project::app("uploads/frame-loop");
    let result = upload(&mut project.open(), json!({}));
    assert_eq!(
        strings(&result["requests"], "url"),
        ["/api/files?scout-fixture.pdf"]
    );
}
