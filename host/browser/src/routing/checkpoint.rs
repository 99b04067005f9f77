//! One context's gate, with the requests that have passed it and are not done with yet.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use scout_model::network::Headers;

use crate::cdp::commands::network::{ContinueRequest, HeaderEntry};
use crate::cdp::connection::Connection;
use crate::cdp::ids::Session;
use crate::gate::{BodyWanted, Gate, ResponseReceiver};
use crate::mode::Mode;
use crate::state::events::MOST_EVENTS;

pub struct Checkpoint {
    pub gate: Arc<dyn Gate>,
    delay: Mutex<Delay>,
    /// Who gets the response to each request, by the request's ID.
    receivers: Mutex<VecDeque<(String, Capture)>>,
    /// The IDs of the latest requests that were given credentials.
    answered_challenges: Mutex<VecDeque<String>>,
}

/// A request that may leave.
pub struct Admitted {
    pub request_id: String,
    /// All of its headers, or none if they stay as they are.
    pub headers: Headers,
}

pub type Capture = (BodyWanted, ResponseReceiver);

#[derive(Default)]
struct Delay {
    /// How many modes want writes to wait.
    modes: usize,
    requests: Vec<Admitted>,
}

impl Checkpoint {
    pub fn new(gate: Arc<dyn Gate>) -> Self {
        Self {
            gate,
            delay: Mutex::default(),
            receivers: Mutex::default(),
            answered_challenges: Mutex::default(),
        }
    }

    pub fn delay_writes(self: Arc<Self>, connection: Connection) -> Mode {
        self.delay.lock().modes += 1;
        Mode::ending_with(move || {
            // The lock is kept meanwhile, so that no later write overtakes these.
            let mut delay = self.delay.lock();
            delay.modes -= 1;
            if delay.modes == 0 {
                for request in delay.requests.drain(..) {
                    self.send_on(&connection, &request);
                }
            }
        })
    }

    /// Lets a write out now, or once writes are no longer delayed.
    pub fn let_write_through(&self, connection: &Connection, request: Admitted) {
        let mut delay = self.delay.lock();
        if delay.modes > 0 {
            delay.requests.push(request);
        } else {
            self.send_on(connection, &request);
        }
    }

    /// Lets a request out now. Its response will pause if somebody expects it.
    pub fn send_on(&self, connection: &Connection, request: &Admitted) {
        let request_id = &request.request_id;
        let is_expected = self.receivers.lock().iter().any(|(id, _)| id == request_id);
        let command = ContinueRequest {
            request_id,
            intercept_response: is_expected,
            headers: HeaderEntry::all(&request.headers),
        };
        connection.send(&Session::BROWSER, &command);
    }

    pub fn expect_response(&self, request_id: String, receiver: Capture) {
        let mut receivers = self.receivers.lock();
        // A request that the page calls off never has a response, so its receiver would stay.
        if receivers.len() == MOST_EVENTS {
            receivers.pop_front();
        }
        receivers.push_back((request_id, receiver));
    }

    /// Says whether this is the request's first challenge. A second means wrong credentials.
    pub fn note_challenge(&self, request_id: &str) -> bool {
        let mut answered = self.answered_challenges.lock();
        if answered.iter().any(|id| id == request_id) {
            return false;
        }
        if answered.len() == MOST_EVENTS {
            answered.pop_front();
        }
        answered.push_back(request_id.to_owned());
        true
    }

    pub fn take_receiver(&self, request_id: &str) -> Option<Capture> {
        let mut receivers = self.receivers.lock();
        let index = receivers.iter().position(|(id, _)| id == request_id)?;
        let (_, receiver) = receivers.remove(index)?;
        Some(receiver)
    }
}

/// Lets a paused request or response go on.
pub fn let_through(connection: &Connection, request_id: &str) {
    connection.send(
        &Session::BROWSER,
        &ContinueRequest {
            request_id,
            intercept_response: false,
            headers: Vec::new(),
        },
    );
}
