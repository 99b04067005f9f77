//! Waits for the navigations and requests that a step has caused.

use std::time::{Duration, Instant};

use scout_model::network::ResourceKind;

use super::base::Tab;
use super::navigation::{NAVIGATION_LIMIT, NO_ANSWER};
use crate::cdp::commands::page::StopLoading;
use crate::error::Result;
use crate::script::types::Arrivals;
use crate::state::events::SeenRequest;
use crate::state::observed::{Busy, IsLongPoll};

const BRIEFLY: Duration = Duration::from_millis(50);

/// How the wait for the network ended.
#[derive(Debug, Clone, PartialEq)]
pub enum NetworkWait {
    Quiet,
    /// The time ran out, and the requests that were still open are no longer waited for.
    GaveUp {
        unanswered: Vec<SeenRequest>,
    },
}

impl Tab {
    /// What has come over the network since this was last called.
    pub fn take_arrivals(&self) -> Arrivals {
        self.state.observed.lock().take_arrivals()
    }

    /// Whether a `fetch` has been answered since the arrivals were last taken.
    pub fn has_new_answer(&self) -> bool {
        self.state.observed.lock().requests.has_new_answer()
    }

    /// Whether a navigation or a request that the step caused is under way. `is_long_poll` must
    /// not call the tab's methods.
    pub fn is_busy(&self, is_long_poll: IsLongPoll<'_>) -> bool {
        self.busy(is_long_poll).is_some()
    }

    fn busy(&self, is_long_poll: IsLongPoll<'_>) -> Option<Busy> {
        self.state
            .observed
            .lock()
            .busy(is_long_poll, Instant::now())
    }

    /// Waits until the tab is not busy, or until the deadline. The wait for the main document has
    /// a limit of its own and does not count, so the deadline moves by that much.
    pub async fn await_network(
        &self,
        deadline: &mut Instant,
        is_long_poll: IsLongPoll<'_>,
    ) -> Result<NetworkWait> {
        let navigation_deadline = Instant::now() + NAVIGATION_LIMIT;
        loop {
            // This comes before the state is read, so that no event slips in between.
            let changed = self.state.changed.notified();
            if let Some(fault) = self.fault() {
                return Err(fault);
            }
            let Some(busy) = self.busy(is_long_poll) else {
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
        _ = tokio::time::timeout(BRIEFLY, self.state.changed.notified()).await;
    }

    /// Stops waiting. A main document that has not come has failed, and its load is stopped, since
    /// the tab would answer no command meanwhile.
    fn give_up(&self) -> NetworkWait {
        let mut observed = self.state.observed.lock();
        let is_navigating = observed.is_navigating();
        observed.frames.give_up();
        let mut unanswered = Vec::new();
        for index in observed.requests.give_up() {
            let Some(request) = observed.events.requests.get_mut(index) else {
                continue;
            };
            if is_navigating && request.kind == ResourceKind::Document {
                request.failure = Some(NO_ANSWER.into());
                self.send(&StopLoading {});
            }
            unanswered.push(request.clone());
        }
        NetworkWait::GaveUp { unanswered }
    }
}
