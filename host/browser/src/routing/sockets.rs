//! Asks the gate about each message that a page wants to send on a WebSocket.
//!
//! The browser cannot pause those. So the page script keeps each one back until it hears from here.

use std::sync::Arc;

use scout_model::network::{HoldReason, OutgoingRequest, ResourceKind, SOCKET_METHOD};
use url::Url;

use crate::frame::Frame;
use crate::gate::{Gate, Passage};
use crate::script::types::SocketMessage;
use crate::state::tab_state::TabState;

/// `frame` is the one that the message comes from.
pub fn decide(gate: &dyn Gate, tab: &Arc<TabState>, frame: &Frame, message: SocketMessage) {
    let number = message.number;
    let is_allowed = match objection(gate, frame, &message) {
        None => true,
        Some(reason) => {
            tab.observed.lock().add_held_message(&message, reason);
            false
        }
    };
    let answered = frame.release_message(number, is_allowed);
    let tab = tab.clone();
    tokio::spawn(async move { tab.note_script_failure(answered.await.err()) });
}

fn objection(gate: &dyn Gate, frame: &Frame, message: &SocketMessage) -> Option<HoldReason> {
    let Ok(url) = Url::parse(&message.url) else {
        return Some(HoldReason::Write);
    };
    let request = OutgoingRequest {
        method: SOCKET_METHOD.into(),
        url,
        kind: ResourceKind::WebSocket,
        headers: Vec::new(),
        body: message.text.clone(),
        is_main_frame: frame.parent.is_none(),
    };
    match gate.admit(&request) {
        Passage::Allow | Passage::Capture(..) => None,
        Passage::Hold(reason) => Some(reason),
        Passage::Fulfil(_) | Passage::Fail | Passage::Late(..) => Some(HoldReason::Write),
    }
}
