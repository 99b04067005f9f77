//! Waits for the navigations and requests that a step has caused.

use std::time::{Duration, Instant};

use scout_model::network::ResourceKind;

use super::base::Tab;

use crate::cdp::commands::page::StopLoading;
use crate::error::Result;
use crate::script::types::Arrivals;
use crate::state::events::SeenRequest;
use crate::state::observed::{Allowance, Busy};

const BRIEFLY: Duration = Duration::from_millis(50);

/// How the wait for the network ended.
#[derive(Debug, Clone)]
pub enum NetworkWait {
    Quiet,
    /// The time ran out, and the requests that were still open are no longer waited for.
    GaveUp {
        unanswered: Vec<OpenRequest>,
    },
}

/// A request that the step could be waiting for.
#[derive(Debug, Clone)]
pub struct OpenRequest {
    pub request: SeenRequest,
    pub started_at: Instant,
}

impl Tab {
    pub fn open_requests(&self) -> Vec<OpenRequest> {
        let observed = self.state.observed.lock();
        let copy = |(request, started_at): (&SeenRequest, Instant)| OpenRequest {
            request: request.clone(),
            started_at,
        };
        observed.awaited().map(copy).collect()
    }

    /// Goes on without the requests that are open now.
    pub fn set_requests_aside(&self) {
        let observed = &mut *self.state.observed.lock();
        observed.requests.set_aside(&observed.events.requests);
    }

    /// The `order` of the latest request or console entry.
    pub fn last_order(&self) -> u32 {
        self.state.observed.lock().last_order()
    }

    /// What has come over the network since this was last called.
    pub fn take_arrivals(&self) -> Arrivals {
        self.state.observed.lock().take_arrivals()
    }

    /// Whether a `fetch` has been answered since the arrivals were last taken.
    pub fn has_new_answer(&self) -> bool {
        self.state.observed.lock().requests.has_new_answer()
    }

    /// Whether a navigation or a request that the step caused is under way. `allowance` must
    /// not call the tab's methods.
    pub fn is_busy(&self, allowance: Allowance<'_>) -> bool {
        self.busy(allowance).is_some()
    }

    fn busy(&self, allowance: Allowance<'_>) -> Option<Busy> {
        self.state.observed.lock().busy(allowance, Instant::now())
    }

    /// Waits until the tab is not busy, or until the deadline. The wait for the main document has
    /// a limit of its own and does not count, so the deadline moves by that much.
    pub async fn await_network(
        &self,
        deadline: &mut Instant,
        allowance: Allowance<'_>,
    ) -> Result<NetworkWait> {
        let navigation_deadline = Instant::now() + self.navigation_limit();
        loop {
            // This comes before the state is read, so that no event slips in between.
            let changed = self.state.changed.notified();
            if let Some(fault) = self.fault() {
                return Err(fault);
            }
            let Some(busy) = self.busy(allowance) else {
                return Ok(NetworkWait::Quiet);
            };
            let now = Instant::now();
            let is_navigating = self.state.observed.lock().is_navigating();
            let limit = if is_navigating {
                navigation_deadline
            } else {
                *deadline
            };
            let Some(left) = limit.checked_duration_since(now) else {
                return Ok(self.give_up());
            };
            let patience = match busy {
                Busy::For(time) => time.min(left),
                Busy::UntilEvent => left,
            };
            // Whether an event comes or the time passes, the state is read again.
            _ = tokio::time::timeout(patience, changed).await;
            if is_navigating {
                *deadline += now.elapsed();
            }
        }
    }

    /// Waits briefly for the next event.
    pub async fn await_change(&self) {
        self.await_event(BRIEFLY).await;
    }

    pub async fn await_event(&self, longest: Duration) {
        _ = tokio::time::timeout(longest, self.state.changed.notified()).await;
    }

    /// Stops waiting. A main document that has not come has failed, and its load is stopped, since
    /// the tab would answer no command meanwhile.
    fn give_up(&self) -> NetworkWait {
        let unanswered = self.open_requests();
        let mut observed = self.state.observed.lock();
        let is_navigating = observed.is_navigating();
        observed.frames.give_up();

        for index in observed.requests.give_up() {
            let Some(request) = observed.events.requests.get_mut(index) else {
                continue;
            };
            if is_navigating && request.kind == ResourceKind::Document {
                request.failure = Some(self.no_answer());
                self.send(&StopLoading {});
            }
        }
        NetworkWait::GaveUp { unanswered }
    }
}
