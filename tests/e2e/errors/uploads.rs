//! Uploads that are refused by name, before the page is touched.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::harness::*;

#[test]
fn files_that_may_not_be_uploaded() {
    let project = Project::app("common/file-input.html");
    let outside = tempfile::NamedTempFile::with_prefix("outside").unwrap();
    let outside_name = outside.path().file_name().unwrap().to_str().unwrap();
    symlink(outside.path(), project.path("link-out.txt")).unwrap();
    symlink(".env", project.path("link-in.txt")).unwrap();
    project.write("folder/a.txt", "x");
    project.write("hollow/.keep", "");
    project.write(".hidden/a.txt", "x");
    let huge = std::fs::File::create(project.path("huge.bin")).unwrap();
    huge.set_len((2 << 30) + 1).unwrap();
    run(Command::new("mkfifo").arg(project.path("pipe"))).ok();

    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    for path in [
        "missing.txt",
        &format!("../{outside_name}"),
        outside.path().to_str().unwrap(),
        "link-out.txt",
        &project.write(".env", "x"),
        "link-in.txt",
        ".hidden/a.txt",
        &project.write("server.pem", "x"),
        "pipe",
        "folder",
        "hollow",
        "huge.bin",
    ] {
        transcript.refusal(&mut client, "scout_upload", json!({ "filePath": path }));
    }
    assert_eq!(project.site.lines("POST"), NONE);
    transcript.mask(
        &regex_lite::escape(outside.path().to_str().unwrap()),
        "/OUTSIDE",
    );
    transcript.mask(outside_name, "OUTSIDE");
    transcript.matches_snapshot("errors-upload-files");
}

#[test]
fn inputs_that_make_no_sense() {
    let project = Project::app("common/file-input.html");
    project.write("a.txt", "x");
    let mut client = project.mcp();
    client.data("browser_open_tab", json!({}));
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({}),
        // This sets the task for the calls that follow.
        json!({ "objective": "Trying", "fixture": "tiff" }),
        json!({ "filePath": "a.txt", "fixture": "pdf" }),
        json!({ "size": 1 << 27 }),
        json!({ "size": 5 }),
        json!({ "count": 0 }),
        json!({ "count": 2 }),
        json!({ "name": "x".repeat(2000) }),
        json!({ "filepath": "a.txt" }),
    ] {
        transcript.refusal(&mut client, "scout_upload", input);
    }
    for input in [
        json!({ "probes": [] }),
        json!({ "probes": ["unknown"] }),
        json!({ "ref": "1", "from": "/", "element": "Attach" }),
    ] {
        transcript.refusal(&mut client, "audit_upload", input);
    }
    assert_eq!(project.site.lines("POST"), NONE);
    transcript.matches_snapshot("errors-upload-inputs");
}

#[test]
fn controls_that_get_no_file() {
    let project = Project::app("errors/uploads");
    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    transcript.refusal(&mut client, "scout_upload", json!({}));
    transcript.refusal(&mut client, "scout_upload", json!({ "ref": 999 }));
    for control in ["Off", "Delete", "Plain", "Far"] {
        let input = json!({ "ref": client.find(control) });
        transcript.refusal(&mut client, "scout_upload", input);
    }
    client.go("/covered");
    transcript.refusal(&mut client, "scout_upload", json!({}));
    let input = json!({ "ref": client.find("Under") });
    transcript.refusal(&mut client, "scout_upload", input);
    assert_eq!(project.site.lines("POST"), NONE);
    transcript.matches_snapshot("errors-upload-controls");
}

#[test]
fn what_an_input_for_folders_refuses() {
    let project = Project::app("uploads/folder");
    project.write("folder/a.txt", "x");
    let mut client = project.open();
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({ "filePath": "folder/a.txt" }),
        json!({ "filePath": "folder", "name": "other" }),
    ] {
        transcript.refusal(&mut client, "scout_upload", input);
    }
    assert_eq!(project.site.lines("POST"), NONE);
    transcript.matches_snapshot("errors-upload-folders");
}

#[test]
fn what_browser_upload_file_refuses() {
    let project = Project::app("errors/uploads");
    let good = project.write("a.txt", "x");
    project.write("folder/b.txt", "x");
    let mut client = project.open();
    let index = client.find("Attach");
    let mut transcript = Transcript::of(&project);
    for input in [
        json!({ "index": index, "paths": ["a.txt"] }),
        json!({ "index": index, "paths": [good, good] }),
        json!({ "index": index, "paths": [good, project.path("missing.txt")] }),
        json!({ "index": index, "paths": [project.path("folder")] }),
        json!({ "index": index, "paths": [] }),
        json!({ "index": index, "paths": [good], "wait_for_selector": "b" }),
        json!({ "index": client.find("Plain"), "paths": [good] }),
        json!({ "index": client.find("Off"), "paths": [good] }),
    ] {
        transcript.refusal(&mut client, "browser_upload_file", input);
    }
    assert_eq!(project.site.lines("POST"), NONE);
    transcript.matches_snapshot("errors-browser-upload-file");
}
