//! What a tab keeps of its console and of the page script's messages.

use scout_model::event::{ConsoleKind, Effect};
use scout_model::network::HoldReason;
use serde_json::json;

use super::tab::FakeTab;
use crate::state::events::MOST_EVENTS;
use crate::state::observed::OpenChooser;

#[test]
fn only_errors_and_warnings_are_kept() {
    let cases = [
        ("error", Some(ConsoleKind::Error)),
        ("assert", Some(ConsoleKind::Error)),
        ("warning", Some(ConsoleKind::Warning)),
        ("log", None),
    ];
    for (level, expected) in cases {
        let mut tab = FakeTab::new();
        tab.emit(
            "Runtime.consoleAPICalled",
            json!({ "type": level, "args": [] }),
        );
        let kept = tab.observed.events.console.first();
        assert_eq!(kept.map(|log| log.kind), expected, "{level}");
    }
}

#[test]
fn a_rejection_that_is_handled_late_is_taken_back() {
    let mut tab = FakeTab::new();
    let kinds = |tab: &FakeTab| -> Vec<ConsoleKind> {
        tab.observed
            .events
            .console
            .iter()
            .map(|log| log.kind)
            .collect()
    };
    for (id, text) in [(1, "Uncaught (in promise)"), (2, "Uncaught")] {
        let details = json!({ "exceptionId": id, "text": text });
        tab.emit(
            "Runtime.exceptionThrown",
            json!({ "exceptionDetails": details }),
        );
    }
    assert_eq!(
        kinds(&tab),
        [ConsoleKind::Rejection, ConsoleKind::Exception]
    );

    tab.emit("Runtime.exceptionRevoked", json!({ "exceptionId": 1 }));
    assert_eq!(kinds(&tab), [ConsoleKind::Exception]);
}

#[test]
fn an_effect_or_a_failure_is_kept_once() {
    let mut tab = FakeTab::new();
    for _ in 0..2 {
        tab.tell("effect", json!({ "kind": "dom" }));
        tab.tell("failure", json!("oops"));
    }
    assert_eq!(tab.observed.events.effects, [Effect::Dom]);
    assert_eq!(tab.observed.events.script_failures, ["oops"]);
}

#[test]
fn an_unreadable_message_is_a_failure_of_the_script() {
    let mut tab = FakeTab::new();
    tab.tell("file", json!(7));
    assert_eq!(tab.observed.events.script_failures.len(), 1);
}

#[test]
fn a_blocked_socket_is_a_sealed_request() {
    let mut tab = FakeTab::new();
    tab.tell("blocked-socket", json!("ws://other/"));
    assert_eq!(
        tab.observed.events.requests[0].held,
        Some(HoldReason::Sealed)
    );
    assert_eq!(tab.busy(), None);
}

#[test]
fn a_picker_belongs_to_the_frame_that_opened_it() {
    let mut tab = FakeTab::new();
    tab.tell(
        "picker",
        json!({ "name": "", "multiple": false, "directory": false }),
    );
    let Some(OpenChooser::Picker { frame_id, .. }) = tab.observed.chooser else {
        panic!("no picker is open");
    };
    assert_eq!(frame_id, "main");
}

#[test]
fn a_flood_of_messages_is_bounded() {
    let mut tab = FakeTab::new();
    tab.tell(
        "effect",
        json!({ "kind": "invalid", "detail": "x".repeat(100_000) }),
    );
    for number in 0..=MOST_EVENTS {
        let text = number.to_string();
        tab.tell("effect", json!({ "kind": "invalid", "detail": text }));
        tab.tell("file", json!({ "name": text, "mimeType": "", "size": 0 }));
        tab.tell("blocked-socket", json!(text));
        tab.tell("failure", json!(text));
    }
    let mut events = tab.observed.take_events();
    assert_eq!(events.effects.len(), MOST_EVENTS);
    assert_eq!(events.files.len(), MOST_EVENTS);
    assert_eq!(events.requests.len(), MOST_EVENTS);
    assert!(events.script_failures.len() < 100);
    assert!(events.effects.remove(0).into_detail().len() < 1000);
}
