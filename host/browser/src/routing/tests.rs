//! Plays the browser's part to a router, and checks the commands that come back.

use std::sync::Arc;

use scout_model::network::{HoldReason, OutgoingRequest};
use serde_json::{Value, json};

use super::checkpoint::Checkpoint;
use super::instrument::Instruments;
use super::router::{Router, Strangers};
use crate::cdp::connection::Connection;
use crate::cdp::transport::Outbox;
use crate::error::BrowserError;
use crate::gate::{Gate, Passage};
use crate::state::tab_state::TabState;

const CONTINUED: &str = "Fetch.continueRequest";
const FAILED: &str = "Fetch.failRequest";

struct HoldsDeletes;

impl Gate for HoldsDeletes {
    fn admit(&self, request: &OutgoingRequest) -> Passage {
        match request.method.as_str() {
            "DELETE" => Passage::Hold(HoldReason::Delete),
            _ => Passage::Allow,
        }
    }
}

/// It has one context with one tab, whose session and main frame are both called `tab`.
struct FakeBrowser {
    router: Router,
    connection: Connection,
    outbox: Outbox,
    checkpoint: Arc<Checkpoint>,
}

fn checkpoint() -> Arc<Checkpoint> {
    Arc::new(Checkpoint::new(Arc::new(HoldsDeletes)))
}

impl FakeBrowser {
    fn new(strangers: Strangers) -> Self {
        let instruments = Instruments {
            script: String::new(),
            timezone: "UTC".into(),
            worker_script: None,
        };
        let (connection, outbox) = Connection::unconnected();
        let mut browser = Self {
            router: Router::new(instruments, strangers),
            connection,
            outbox,
            checkpoint: checkpoint(),
        };
        let checkpoint = browser.checkpoint.clone();
        let device = crate::Device {
            viewport: (800, 600),
            is_mobile: false,
            color_scheme: None,
            locale: None,
        };
        browser
            .router
            .targets
            .lock()
            .add_context("context".into(), checkpoint, device);
        browser.attach("tab", "page");
        browser
    }

    /// Gives the commands that the event led to.
    fn emit(&mut self, session: &str, method: &str, params: Value) -> Vec<Value> {
        let event = json!({ "sessionId": session, "method": method, "params": params });
        self.connection.receive(&event.to_string(), &self.router);
        self.commands()
    }

    fn commands(&mut self) -> Vec<Value> {
        let messages = std::iter::from_fn(|| self.outbox.try_recv().ok());
        messages
            .map(|text| serde_json::from_str(&text).unwrap())
            .collect()
    }

    fn attach(&mut self, name: &str, kind: &str) -> Vec<Value> {
        let target = json!({ "targetId": name, "type": kind, "browserContextId": "context" });
        let params = json!({ "sessionId": name, "targetInfo": target });
        self.emit("tab", "Target.attachedToTarget", params)
    }

    fn pause(&mut self, frame: &str, kind: &str, method: &str, url: Value) -> Vec<Value> {
        let params = json!({
            "requestId": "1",
            "frameId": frame,
            "resourceType": kind,
            "request": { "method": method, "url": url, "headers": {} },
        });
        self.emit("", "Fetch.requestPaused", params)
    }

    fn tab(&self) -> Arc<TabState> {
        self.router.targets.lock().tab("tab").unwrap()
    }
}

fn methods(commands: &[Value]) -> Vec<&str> {
    let methods = commands
        .iter()
        .map(|command| command["method"].as_str().unwrap());
    methods.collect()
}

#[test]
fn a_request_leaves_only_if_it_is_read_and_allowed() {
    let cases = [
        ("GET", json!("http://app/"), CONTINUED),
        ("DELETE", json!("http://app/"), FAILED),
        ("DELETE", json!("blob:http://app/1"), CONTINUED),
        ("GET", json!("http://[broken/"), FAILED),
        ("GET", json!(7), FAILED),
    ];
    for (method, url, expected) in cases {
        let mut browser = FakeBrowser::new(Strangers::LeftAlone);
        let commands = browser.pause("tab", "Fetch", method, url.clone());
        assert_eq!(methods(&commands), [expected], "{method} {url}");
    }
}

#[test]
fn a_held_navigation_is_aborted_so_that_the_page_stays() {
    for (kind, reason) in [("Document", "Aborted"), ("XHR", "BlockedByClient")] {
        let mut browser = FakeBrowser::new(Strangers::LeftAlone);
        let commands = browser.pause("tab", kind, "DELETE", json!("http://app/"));
        assert_eq!(commands[0]["params"]["errorReason"], reason);
    }
}

#[test]
fn a_strangers_request_is_checked_only_in_scouts_own_browser() {
    let cases = [
        (Strangers::Checked(checkpoint()), FAILED),
        (Strangers::LeftAlone, CONTINUED),
    ];
    for (strangers, expected) in cases {
        let mut browser = FakeBrowser::new(strangers);
        let commands = browser.pause("unknown", "Fetch", "DELETE", json!("http://app/"));
        assert_eq!(methods(&commands), [expected]);
    }
}

#[test]
fn the_last_request_of_a_closed_tab_is_still_checked() {
    let mut browser = FakeBrowser::new(Strangers::LeftAlone);
    browser.emit("tab", "Page.frameAttached", json!({ "frameId": "inner" }));
    browser.emit(
        "",
        "Target.detachedFromTarget",
        json!({ "sessionId": "tab" }),
    );
    for frame in ["tab", "inner"] {
        let commands = browser.pause(frame, "Fetch", "DELETE", json!("http://app/"));
        assert_eq!(methods(&commands), [FAILED], "{frame}");
    }
}

#[test]
fn a_write_is_delayed_until_the_last_mode_ends() {
    let mut browser = FakeBrowser::new(Strangers::LeftAlone);
    let delay = || {
        browser
            .checkpoint
            .clone()
            .delay_writes(browser.connection.clone())
    };
    let first_mode = delay();
    let second_mode = delay();
    let url = json!("http://app/");

    assert!(
        browser
            .pause("tab", "Fetch", "POST", url.clone())
            .is_empty()
    );
    assert_eq!(
        methods(&browser.pause("tab", "Fetch", "GET", url.clone())),
        [CONTINUED]
    );
    assert_eq!(
        methods(&browser.pause("tab", "Document", "POST", url)),
        [CONTINUED]
    );
    drop(first_mode);
    assert!(browser.commands().is_empty());
    drop(second_mode);
    assert_eq!(methods(&browser.commands()), [CONTINUED]);
}

#[test]
fn a_target_is_prepared_before_it_is_resumed() {
    for (kind, gets_script) in [("page", true), ("iframe", true), ("worker", false)] {
        let commands = FakeBrowser::new(Strangers::LeftAlone).attach("new", kind);
        let methods = methods(&commands);
        assert_eq!(methods.first(), Some(&"Network.enable"));
        assert_eq!(methods.last(), Some(&"Runtime.runIfWaitingForDebugger"));
        assert_eq!(
            methods.contains(&"Page.addScriptToEvaluateOnNewDocument"),
            gets_script
        );
    }
}

#[test]
fn a_question_is_accepted_only_on_request() {
    let mut browser = FakeBrowser::new(Strangers::LeftAlone);
    let tab = browser.tab();
    let mut accepts = |kind: &str| {
        let commands = browser.emit(
            "tab",
            "Page.javascriptDialogOpening",
            json!({ "type": kind }),
        );
        commands[0]["params"]["accept"] == true
    };
    assert!(accepts("alert") && accepts("beforeunload"));
    assert!(!accepts("confirm") && !accepts("prompt"));
    tab.accepts_dialogs.hold();
    assert!(accepts("confirm"));
}

#[test]
fn a_crashed_frame_is_not_a_crashed_tab() {
    let mut browser = FakeBrowser::new(Strangers::LeftAlone);
    browser.attach("frame", "iframe");
    for (session, fault) in [("frame", None), ("tab", Some(BrowserError::Crashed))] {
        browser.emit(session, "Inspector.targetCrashed", json!({}));
        assert_eq!(browser.tab().observed.lock().fault, fault);
    }
}
