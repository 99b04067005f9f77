//! Slows all walkers down when the app says that they ask too much of it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use scout_model::network::Request;
use scout_model::step::Step;

const TOO_MANY_REQUESTS: u16 = 429;
/// How often in a row Scout waits for one route.
const MOST_WAITS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(65);
/// For an answer that does not say how long to wait. Each wait is twice the last.
const FIRST_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Throttle(Mutex<State>);

#[derive(Default)]
struct State {
    paused_until: Option<Instant>,
    /// By `METHOD ROUTE`, since that route's last answer.
    waits: HashMap<String, u32>,
}

/// A step in which the app refused a request as one too many.
pub struct Refusal {
    /// `METHOD ROUTE`
    pub request: String,
    pub is_worth_waiting: bool,
}

impl Throttle {
    pub async fn wait(&self) {
        let until = self.0.lock().paused_until;
        if let Some(until) = until {
            tokio::time::sleep_until(until.into()).await;
        }
    }

    /// Pauses every walker if the step was refused, unless waiting has proved useless.
    pub fn review(&self, step: &Step) -> Option<Refusal> {
        let is_refused = |request: &&Request| {
            request.own_origin && request.true_status() == Some(TOO_MANY_REQUESTS)
        };
        let mut state = self.0.lock();
        let Some(refused) = step.caused_requests().find(is_refused) else {
            if !state.waits.is_empty() {
                for request in step.caused_requests() {
                    state.waits.remove(&request.label());
                }
            }
            return None;
        };

        let now = Instant::now();
        let is_paused = state.paused_until.is_some_and(|until| until > now);
        let request = refused.label();
        let waits = state.waits.entry(request.clone()).or_default();
        // The other tabs' steps were under way when the pause began.
        *waits += u32::from(!is_paused);
        let advised = refused.detail.retry_after_seconds.map(Duration::from_secs);
        let wait = advised.unwrap_or(FIRST_WAIT * 2_u32.pow((*waits).min(MOST_WAITS)));
        let is_worth_waiting = *waits <= MOST_WAITS && wait <= LONGEST_WAIT;
        if is_worth_waiting {
            tracing::info!(
                "{request} returned 429, so the walk waits {} s",
                wait.as_secs()
            );
            state.paused_until = state.paused_until.max(Some(now + wait));
        }
        Some(Refusal {
            request,
            is_worth_waiting,
        })
    }
}
