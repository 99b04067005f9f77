//! Which frames a tab has, and when their loading keeps it busy.

use serde_json::json;

use super::tab::FakeTab;
use crate::cdp::connection::Connection;
use crate::cdp::ids::Session;
use crate::frame::Frame;
use crate::state::observed::{Busy, GRACE};

/// The main frame holds `child`, which holds `grandchild`, which has a process of its own.
fn nested_tab() -> FakeTab {
    let mut tab = FakeTab::new();
    for (session, frame, parent) in [("tab", "child", "main"), ("own", "grandchild", "child")] {
        tab.emit(
            "Page.frameAttached",
            json!({ "frameId": frame, "parentFrameId": parent }),
        );
        tab.create_document(session, frame);
    }
    tab
}

fn frames(tab: &FakeTab) -> Vec<Frame> {
    let (connection, _) = Connection::unconnected();
    tab.observed.frames.with_documents(&connection)
}

fn frame_ids(tab: &FakeTab) -> String {
    let ids: Vec<String> = frames(tab).into_iter().map(|frame| frame.id).collect();
    ids.join(" ")
}

#[test]
fn each_event_leaves_the_frames_that_still_have_documents() {
    let all = "main child grandchild";
    let cases = [
        (
            "Page.frameAttached",
            json!({ "frameId": "empty", "parentFrameId": "main" }),
            all,
        ),
        (
            "Page.frameDetached",
            json!({ "frameId": "child", "reason": "remove" }),
            "main",
        ),
        (
            "Page.frameDetached",
            json!({ "frameId": "child", "reason": "swap" }),
            all,
        ),
        ("Page.frameDetached", json!({ "frameId": "main" }), "main"),
        (
            "Page.frameNavigated",
            json!({ "frame": { "id": "main" } }),
            "main",
        ),
        (
            "Page.frameNavigated",
            json!({ "frame": { "id": "child", "parentId": "main" } }),
            all,
        ),
        (
            "Runtime.executionContextDestroyed",
            json!({ "executionContextUniqueId": "child" }),
            "main grandchild",
        ),
        ("Runtime.executionContextsCleared", json!({}), ""),
    ];
    for (method, params, expected) in cases {
        let mut tab = nested_tab();
        tab.emit(method, params.clone());
        assert_eq!(frame_ids(&tab), expected, "{method} {params}");
    }
}

#[test]
fn a_process_takes_only_its_own_documents_with_it() {
    let mut tab = nested_tab();
    tab.emit(
        "Page.frameStartedLoading",
        json!({ "frameId": "grandchild" }),
    );
    tab.emit_in("own", "Runtime.executionContextsCleared", json!({}));
    assert_eq!(frame_ids(&tab), "main child");
    assert_eq!(tab.busy(), Some(Busy::UntilEvent));

    tab.observed.frames.end_session(&Session::named("own"));
    assert_eq!(tab.busy(), None);
}

#[test]
fn an_isolated_world_is_not_the_document() {
    let mut tab = FakeTab::new();
    let context = json!({ "uniqueId": "isolated", "auxData": { "frameId": "main" } });
    tab.emit(
        "Runtime.executionContextCreated",
        json!({ "context": context }),
    );
    assert_eq!(frames(&tab)[0].document, "main");
}

#[test]
fn the_url_follows_both_kinds_of_navigation() {
    let mut tab = FakeTab::new();
    let frame = json!({ "id": "main", "url": "http://app/", "urlFragment": "#a" });
    tab.emit("Page.frameNavigated", json!({ "frame": frame }));
    assert_eq!(frames(&tab)[0].url, "http://app/#a");

    tab.emit(
        "Page.navigatedWithinDocument",
        json!({ "frameId": "main", "url": "http://app/b" }),
    );
    assert_eq!(frames(&tab)[0].url, "http://app/b");
}

#[test]
fn a_navigation_of_this_tab_gets_a_while_to_start() {
    for (disposition, expected) in [("currentTab", Some(Busy::For(GRACE))), ("newTab", None)] {
        let mut tab = FakeTab::new();
        let params = json!({ "frameId": "main", "disposition": disposition });
        tab.emit("Page.frameRequestedNavigation", params);
        assert_eq!(tab.busy(), expected);
        assert_eq!(tab.busy_after(GRACE * 2), None);
    }
}

#[test]
fn a_tab_navigates_until_its_document_is_answered() {
    let mut tab = FakeTab::new();
    tab.emit("Page.frameStartedLoading", json!({ "frameId": "main" }));
    tab.start_request("Document");
    assert!(tab.observed.is_navigating());

    tab.answer_request(200);
    assert!(!tab.observed.is_navigating());
    assert_eq!(tab.busy(), Some(Busy::UntilEvent));

    tab.emit("Network.loadingFinished", json!({ "requestId": "1" }));
    tab.emit("Page.frameStoppedLoading", json!({ "frameId": "main" }));
    assert_eq!(tab.busy(), None);
}
