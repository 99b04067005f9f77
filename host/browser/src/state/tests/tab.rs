//! A tab with no browser behind it, whose clock stands still.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::cdp::events::{Event, TabEvent};
use crate::cdp::ids::Session;
use crate::state::held::HeldRequests;
use crate::state::messages;
use crate::state::observed::{Busy, Observed};

pub const URL: &str = "http://app/a";

pub struct FakeTab {
    pub observed: Observed,
    pub held: HeldRequests,
    pub now: Instant,
}

impl FakeTab {
    /// Its main frame is called `main`, and has a document in the session `tab`.
    pub fn new() -> Self {
        let mut tab = Self {
            observed: Observed::new("main".into()),
            held: HeldRequests::default(),
            now: Instant::now(),
        };
        tab.create_document("tab", "main");
        tab
    }

    pub fn emit(&mut self, method: &str, params: Value) {
        self.emit_in("tab", method, params);
    }

    pub fn emit_in(&mut self, session: &str, method: &str, params: Value) {
        let session = Session::named(session);
        let Ok(Some(Event::Tab(event))) = Event::parse(method, &params.to_string()) else {
            panic!("{method} {params} is not a tab's event");
        };
        let observed = &mut self.observed;
        match event {
            TabEvent::Frame(event) => observed.apply_frame_event(&session, event, self.now),
            TabEvent::Network(event) => observed.apply_network_event(event, &self.held, self.now),
            TabEvent::Console(event) => observed.apply_console_event(&event),
            TabEvent::Message(call) => {
                observed.hear(messages::read(&call), &session, call.execution_context_id);
            }
            other => panic!("only the router handles {other:?}"),
        }
    }

    /// The document has the same name as its frame.
    pub fn create_document(&mut self, session: &str, frame: &str) {
        let place = json!({ "frameId": frame, "isDefault": true });
        let context = json!({ "id": 1, "uniqueId": frame, "auxData": place });
        self.emit_in(
            session,
            "Runtime.executionContextCreated",
            json!({ "context": context }),
        );
    }

    /// Starts a request for [`URL`], whose ID is `1`.
    pub fn start_request(&mut self, kind: &str) {
        let request = json!({ "method": "GET", "url": URL });
        let params = json!({
            "requestId": "1", "loaderId": "old", "type": kind, "request": request,
        });
        self.emit("Network.requestWillBeSent", params);
    }

    pub fn answer_request(&mut self, status: u16) {
        let params = json!({ "requestId": "1", "response": { "status": status } });
        self.emit("Network.responseReceived", params);
    }

    /// Sends a message as the page script does.
    pub fn tell(&mut self, kind: &str, detail: Value) {
        let payload = json!({ "kind": kind, "detail": detail }).to_string();
        self.emit(
            "Runtime.bindingCalled",
            json!({ "payload": payload, "executionContextId": 1 }),
        );
    }

    pub fn busy(&self) -> Option<Busy> {
        self.busy_after(Duration::ZERO)
    }

    pub fn busy_after(&self, time: Duration) -> Option<Busy> {
        self.observed.busy(&|_| None, self.now + time)
    }
}
