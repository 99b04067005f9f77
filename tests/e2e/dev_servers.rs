//! The tools that a development server adds to an app.

use crate::harness::*;

#[test]
fn a_dev_tool_is_neither_walked_nor_in_the_way_nor_a_write() {
    let project = Project::app("dev-servers/badge");
    let result = project.check(&[]);
    assert_eq!(findings(&result), NONE);
    assert_eq!(
        result["coverage"]["controls"],
        json!({ "walked": 1, "found": 1 })
    );
    assert_eq!(result["writes"]["sent"], json!([]));
    assert_eq!(project.site.lines("GET /api/editor"), NONE);
}

#[test]
fn an_error_overlay_is_a_finding() {
    assert_eq!(
        Project::app("dev-servers/overlay").findings(),
        ["error content: The development server shows an error: Unexpected token"]
    );
}

#[test]
fn a_replay_lets_the_reload_socket_connect() {
    let project = Project::app("dev-servers/socket");
    project.check(&["--mode", "record"]);
    project.site.forget();
    assert_eq!(findings(&project.check(&["--mode", "replay"])), NONE);
    assert_ne!(project.site.lines("GET /socket"), NONE);
}
