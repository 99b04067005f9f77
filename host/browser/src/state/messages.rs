//! Takes in what the page script tells the host. A page can forge any of it, so every text and
//! every list is bounded.

use scout_model::event::Effect;
use scout_model::network::{HoldReason, RequestDetail, ResourceKind, SOCKET_METHOD};
use scout_model::text::shorten;
use scout_model::upload::FileInfo;

use super::events::{SeenRequest, push_bounded};
use super::observed::{Observed, OpenChooser};
use crate::cdp::events::page::BindingCalled;
use crate::cdp::framing::repair;
use crate::cdp::ids::Session;
use crate::script::types::{Message, SocketMessage};

const LONGEST_TEXT: usize = 2000;

/// A message that cannot be read is a failure of the script's.
pub fn read(call: &BindingCalled) -> Message {
    serde_json::from_str(&repair(call.payload.as_bytes()))
        .unwrap_or_else(|_| Message::Failure("it sent a message that cannot be read".into()))
}

impl Observed {
    /// `session` and `context_id` say which document the message came from.
    pub fn hear(&mut self, message: Message, session: &Session, context_id: Option<i64>) {
        match message {
            Message::Effect(effect) => self.events.add_effect(effect),
            Message::Background(url) => self.requests.announce_background(bounded(&url)),
            Message::File(file) => self.add_file(&file),
            Message::Guarded => self.events.button_was_guarded = true,
            Message::Missed => self.events.has_missed = true,
            Message::DownloadAsked => self.events.has_asked_for_download = true,
            // These concern more than one tab's events, and the router sees to them.
            Message::DeepStorage | Message::Socket(_) => {}
            Message::Picker(input) => {
                let frame_id = context_id.and_then(|id| self.frames.owner_of_context(session, id));
                self.chooser = frame_id.map(|frame_id| OpenChooser::Picker {
                    frame_id: frame_id.to_owned(),
                    input,
                });
                self.events.add_effect(Effect::Chooser);
            }
            Message::BlockedSocket(url) => self.add_blocked_socket(&url),
            Message::Failure(message) => self.events.add_script_failure(&message),
        }
    }

    fn add_file(&mut self, file: &FileInfo) {
        let file = FileInfo {
            name: bounded(&file.name),
            mime_type: bounded(&file.mime_type),
            size: file.size,
        };
        push_bounded(&mut self.events.files, file);
    }

    pub fn add_held_message(&mut self, message: &SocketMessage, reason: HoldReason) {
        let request = SeenRequest {
            method: SOCKET_METHOD.into(),
            background: message.background,
            ..self.held_socket_request(&message.url, reason)
        };
        push_bounded(&mut self.events.requests, request);
    }

    fn add_blocked_socket(&mut self, url: &str) {
        let request = self.held_socket_request(url, HoldReason::Sealed);
        push_bounded(&mut self.events.requests, request);
    }

    fn held_socket_request(&mut self, url: &str, reason: HoldReason) -> SeenRequest {
        SeenRequest {
            method: "GET".into(),
            url: bounded(url),
            kind: ResourceKind::WebSocket,
            body: String::new(),
            background: false,
            status: None,
            failure: None,
            held: Some(reason),
            order: self.next_order(),
            repeats: 0,
            follows_arrival: false,
            detail: RequestDetail::default(),
        }
    }
}

fn bounded(text: &str) -> String {
    shorten(text, LONGEST_TEXT)
}
