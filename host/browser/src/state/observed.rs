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

/// Says for how long from its start a request is worth waiting for, if not to the deadline.
pub type Allowance<'a> = &'a (dyn Fn(&SeenRequest) -> Option<Duration> + Sync);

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
        match &event {
            FrameEvent::Navigated(navigated) if navigated.frame.parent_id.is_none() => {
                let began = self.requests.keep_only_load(&navigated.frame.loader_id);
                for log in &mut self.events.console {
                    log.while_leaving |= began.is_some_and(|order| log.order > order);
                }
            }
            FrameEvent::NavigatedWithinDocument(_) => self.requests.note_arrival(),
            _ => {}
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

    /// Nothing if no navigation and no request that the step caused is worth waiting for.
    pub fn busy(&self, allowance: Allowance, now: Instant) -> Option<Busy> {
        let left_of =
            |time: Duration, start| time.checked_sub(now.saturating_duration_since(start));
        let mut holds_up_load = self.requests.holds_up_load();
        for (request, started_at) in self.awaited() {
            match allowance(request).map(|time| left_of(time, started_at)) {
                None => return Some(Busy::UntilEvent),
                Some(Some(left)) => return Some(Busy::For(left)),
                Some(None) => holds_up_load |= !request.kind.is_api(),
            }
        }
        if self.frames.any_is_loading() && (!holds_up_load || self.is_navigating()) {
            return Some(Busy::UntilEvent);
        }
        left_of(GRACE, self.frames.last_requested_at()?).map(Busy::For)
    }

    /// The open requests that the step could be waiting for, each with its start.
    pub fn awaited(&self) -> impl Iterator<Item = (&SeenRequest, Instant)> {
        let open = self.requests.open(&self.events.requests);
        open.filter(|(request, _)| is_waited_for(request))
    }

    /// The `order` of the latest event.
    pub fn last_order(&self) -> u32 {
        self.last_order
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
