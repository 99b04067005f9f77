//! What the browser's events have said about one tab.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::connection::{Fault, Session};
use crate::model::step::{ConsoleEntry, Effect, FileInfo, FileInput, Request};

/// Bounds what a long-lived or noisy page can make Scout hold.
pub const MOST_EVENTS: usize = 2000;

pub struct Shared {
    pub target: String,
    pub session: Session,
    pub context: String,
    pub state: Mutex<State>,
    pub changed: Notify,
}

#[derive(Default)]
pub struct State {
    /// The main frame comes first, and a frame after its parent.
    pub frames: Vec<Frame>,
    pub events: Events,
    /// Requests of the current step that have not ended, by the browser's ID.
    pub open: HashMap<String, Open>,
    /// URLs that a timer from before the step is about to request.
    pub background: Vec<String>,
    pub chooser: Option<Chooser>,
    pub accepts_dialogs: bool,
    pub popups: Vec<Arc<Shared>>,
    pub arrivals: Arrivals,
    pub fault: Option<Fault>,
    pub order: u32,
    /// The console entries of rejections that may yet be handled, by exception ID.
    pub rejections: HashMap<i64, u32>,
}

#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub id: String,
    pub parent: Option<String>,
    pub url: String,
    /// Names the document, and is empty between two.
    pub document: String,
    /// As the browser sees it, which a page cannot forge.
    pub origin: String,
    pub(super) context_id: i64,
    pub(super) session: Session,
    pub(super) loading: bool,
    /// When a navigation was asked for that has not started, and may never.
    pub(super) requested: Option<Instant>,
}

/// What has come over the network that the page may not have taken in yet.
#[derive(Default, serde::Serialize)]
pub struct Arrivals {
    pub(super) script: bool,
    /// To a `fetch` of the step's.
    pub(super) answer: bool,
    /// How many others have none.
    pub(super) unanswered: usize,
}

pub struct Open {
    /// In `events.requests`.
    pub index: usize,
    pub started: Instant,
    pub loader: String,
}

/// What happened since the step began.
#[derive(Debug, Default)]
pub struct Events {
    /// With absolute URLs and no routes.
    pub requests: Vec<Request>,
    pub console: Vec<ConsoleEntry>,
    pub effects: Vec<Effect>,
    /// The files that the page was seen to receive.
    pub files: Vec<FileInfo>,
    pub guarded: bool,
}

#[derive(Debug, Clone)]
pub enum Chooser {
    Input { frame: String, node: i64 },
    Picker { frame: String, input: FileInput },
}

impl State {
    pub fn frame(&mut self, id: &str) -> Option<&mut Frame> {
        self.frames.iter_mut().find(|frame| frame.id == id)
    }

    pub fn next_order(&mut self) -> u32 {
        self.order = self.order.wrapping_add(1);
        self.order
    }

    pub fn effect(&mut self, kind: &str, detail: &str) {
        let effect = Effect {
            kind: kind.into(),
            detail: crate::model::text::shorten(detail, 600),
        };
        if self.events.effects.len() < MOST_EVENTS && !self.events.effects.contains(&effect) {
            self.events.effects.push(effect);
        }
    }

    pub fn remove_frame(&mut self, id: &str) {
        self.frames
            .retain(|frame| frame.id != id || frame.parent.is_none());
        self.remove_children(id);
    }

    pub fn remove_children(&mut self, id: &str) {
        while let Some(child) = self
            .frames
            .iter()
            .find(|frame| frame.parent.as_deref() == Some(id))
        {
            self.remove_frame(&child.id.clone());
        }
    }

    /// Whether the main frame waits for a document, during which it answers no command.
    pub fn is_navigating(&self) -> bool {
        let is_main = |open: &Open| {
            self.events.requests[open.index].kind == "document"
                && self.events.requests[open.index].status.is_none()
        };
        self.frames[0].loading
            && (self.frames[0].document.is_empty() || self.open.values().any(is_main))
    }

    /// Nothing if the network is quiet; else the time after which it will count as quiet even with no further event.
    pub fn busy_for(&self, is_long_poll: impl Fn(&Request) -> bool) -> Option<Duration> {
        /// How long a navigation may take to start, and a known long poll to show that this time it is quick.
        const GRACE: Duration = Duration::from_millis(200);
        let grace = |since: Instant| GRACE.checked_sub(since.elapsed());
        let frames = self.frames.iter().map(|frame| {
            if frame.loading {
                Some(Duration::MAX)
            } else {
                grace(frame.requested?)
            }
        });
        let requests = self
            .open
            .values()
            .map(|open| match &self.events.requests[open.index] {
                request
                    if request.background
                        || matches!(
                            request.kind.as_str(),
                            "eventsource" | "media" | "ping" | "prefetch"
                        ) =>
                {
                    None
                }
                // The page tracks the reading of a body, which may be a stream or may never be read.
                request if request.kind == "fetch" && request.status.is_some() => None,
                request if is_long_poll(request) => grace(open.started),
                _ => Some(Duration::MAX),
            });
        frames.chain(requests).flatten().max()
    }
}
