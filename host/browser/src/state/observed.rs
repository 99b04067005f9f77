//! All that is known about one tab, and whether the tab is still busy with its step.

use std::time::{Duration, Instant};

use scout_model::event::Effect;
use scout_model::network::ResourceKind;
use scout_model::upload::FileInput;

use super::console::ConsoleTracker;
use super::events::{Events, SeenRequest};
use super::frames::FrameTracker;
use super::held::HeldRequests;
use super::requests::{Moment, RequestTracker};
use crate::cdp::events::console::ConsoleEvent;
use crate::cdp::events::frame::FrameEvent;
use crate::cdp::events::network::NetworkEvent;
use crate::cdp::events::page::FileChooserOpened;
use crate::cdp::ids::{NodeId, Session};
use crate::error::BrowserError;
use crate::script::types::Arrivals;

/// How long a navigation may take to start, and a known long poll to show that this time it is
/// quick.
pub const GRACE: Duration = Duration::from_millis(200);

/// Says whether a request is of a kind that the server keeps open on purpose.
pub type IsLongPoll<'a> = &'a (dyn Fn(&SeenRequest) -> bool + Sync);

pub struct Observed {
    pub frames: FrameTracker,
    pub requests: RequestTracker,
    console: ConsoleTracker,
    pub events: Events,
    pub chooser: Option<OpenChooser>,
    /// Why the tab can no longer be used.
    pub fault: Option<BrowserError>,
    last_order: u32,
}

/// A file chooser that waits for files.
#[derive(Debug, PartialEq)]
pub enum OpenChooser {
    Input { frame_id: String, node: NodeId },
    Picker { frame_id: String, input: FileInput },
}

/// How long a tab stays busy if no further event comes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Busy {
    For(Duration),
    UntilEvent,
}

impl Observed {
    pub fn new(main_frame_id: String) -> Self {
        Self {
            frames: FrameTracker::new(main_frame_id),
            requests: RequestTracker::default(),
            console: ConsoleTracker::default(),
            events: Events::default(),
            chooser: None,
            fault: None,
            last_order: 0,
        }
    }

    pub fn next_order(&mut self) -> u32 {
        self.last_order = self.last_order.wrapping_add(1);
        self.last_order
    }

    pub fn apply_frame_event(&mut self, session: &Session, event: FrameEvent, now: Instant) {
        if let FrameEvent::Navigated(navigated) = &event
            && navigated.frame.parent_id.is_none()
        {
            self.requests.keep_only_load(&navigated.frame.loader_id);
        }
        self.frames.apply(session, event, now);
    }

    pub fn apply_network_event(&mut self, event: NetworkEvent, held: &HeldRequests, now: Instant) {
        let moment = Moment {
            order: self.next_order(),
            time: now,
        };
        self.requests
            .apply(event, moment, held, &mut self.events.requests);
    }

    pub fn apply_console_event(&mut self, event: &ConsoleEvent) {
        let order = self.next_order();
        self.console.apply(event, order, &mut self.events.console);
    }

    pub fn open_chooser(&mut self, opened: FileChooserOpened) {
        self.events.add_effect(Effect::Chooser);
        self.chooser = opened.backend_node_id.map(|node| OpenChooser::Input {
            frame_id: opened.frame_id,
            node,
        });
    }

    /// Gives what has happened, and stops waiting for the requests that are still open.
    pub fn take_events(&mut self) -> Events {
        self.requests.end_step();
        self.console.end_step();
        std::mem::take(&mut self.events)
    }

    pub fn take_arrivals(&mut self) -> Arrivals {
        self.requests.take_arrivals(&self.events.requests)
    }

    /// Whether the main frame waits for a document, during which it answers no command.
    pub fn is_navigating(&self) -> bool {
        let mut open = self.requests.open(&self.events.requests);
        let awaits_document = open
            .any(|(request, _)| request.kind == ResourceKind::Document && request.status.is_none());
        self.frames.main_is_loading() && (awaits_document || !self.frames.main_has_document())
    }

    /// Nothing if no navigation and no request that the step caused is under way.
    pub fn busy(&self, is_long_poll: IsLongPoll, now: Instant) -> Option<Busy> {
        if self.frames.any_is_loading() {
            return Some(Busy::UntilEvent);
        }
        let mut grace_began = self.frames.last_requested_at();
        for (request, started_at) in self.requests.open(&self.events.requests) {
            if !is_waited_for(request) {
                continue;
            }
            if !is_long_poll(request) {
                return Some(Busy::UntilEvent);
            }
            grace_began = grace_began.max(Some(started_at));
        }
        let waited = now.saturating_duration_since(grace_began?);
        GRACE.checked_sub(waited).map(Busy::For)
    }
}

fn is_waited_for(request: &SeenRequest) -> bool {
    match request.kind {
        _ if request.background => false,
        ResourceKind::EventSource
        | ResourceKind::Media
        | ResourceKind::Ping
        | ResourceKind::Prefetch => false,
        // The page tracks the reading of a body, which may be a stream or may never be read.
        ResourceKind::Fetch => request.status.is_none(),
        _ => true,
    }
}
