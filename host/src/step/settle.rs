//! Waits for what an action caused, and for nothing else.
//!
//! Only the host sees the network, and only the page script sees timers and queued work. So the
//! two take turns: the host waits until no request is open, and then each frame runs up to the
//! horizon, stopping whenever the app has done something that may have started another request.
//! `host/page/src/time` is the other half, and explains the clock.

use std::time::{Duration, Instant};

use futures::future::join_all;
use scout_browser::{Advance, BrowserError, ClockMode, Later, Tab};
use scout_model::step::{Activity, Unsettled};

use super::error::Result;

use super::manner::{Pace, Polls};
use super::setup::StepSetup;

/// How far a step's timers are run for a text or a control that is not there yet.
pub const LATE_HORIZON_MS: u64 = 10_000;
/// A step may settle twice, and clients give up on a call at about 60 s.
const LONGEST_UPLOAD_TIME: Duration = Duration::from_secs(16);
const UPLOAD_BYTES_PER_SECOND: u64 = 2 << 20;
/// Less than this is within what a busy machine does to timers anyway.
const HARMLESS_JUMP_MS: f64 = 50.0;

pub struct Settler {
    /// What the step has caused that is due after the latest horizon.
    later: Later,
    /// How much longer the current document gets, for sending the files that it was given.
    upload_time: Duration,
}

/// How far to run a page.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// From the step's action, by the page's clock.
    pub ms: u64,
    pub clock: ClockMode,
    pub network: Network,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Network {
    Await,
    /// For the moment between two clicks, in which a write is delayed on purpose.
    Ignore,
}

/// What one turn of the frames came to.
struct Turn {
    has_rested: bool,
    skipped_ms: f64,
}

impl Settler {
    pub fn new() -> Self {
        Self {
            later: Later::Nothing,
            upload_time: Duration::ZERO,
        }
    }

    /// Gives the current document time to send this many bytes.
    pub fn allow_for_upload(&mut self, bytes: u64) {
        let needed = Duration::from_secs(bytes / UPLOAD_BYTES_PER_SECOND);
        self.upload_time = needed.min(LONGEST_UPLOAD_TIME);
    }

    /// Whether running the page further could change it.
    pub fn has_more_due(&self, pace: Pace) -> bool {
        match self.later {
            Later::Nothing => false,
            Later::Intervals => pace.polls == Polls::Run,
            Later::More => true,
        }
    }

    /// Runs the page until nothing that the step caused is due before the horizon.
    pub async fn settle(
        &mut self,
        setup: &StepSetup,
        tab: &Tab,
        horizon: Horizon,
        activity: &mut Activity,
    ) -> Result<()> {
        let awaits_network = horizon.network == Network::Await;
        let patience = &setup.patience;
        let extra_time = self.extra_time(horizon);
        let mut deadline = Instant::now() + patience.timeout + extra_time;
        let mut page_time = Duration::ZERO;
        let mut skipped_ms = 0.0;
        loop {
            if awaits_network {
                patience.wait(tab, &mut deadline, activity).await?;
            }

            let (started, order) = (Instant::now(), tab.last_order());
            let turn = self.advance_frames(setup, tab, horizon, activity).await?;
            page_time += started.elapsed();
            skipped_ms += turn.skipped_ms;
            if skipped_ms > HARMLESS_JUMP_MS {
                activity.first_jump.get_or_insert(order);
            }

            let has_requests = awaits_network && patience.is_busy(tab);
            // Events are applied on another thread. Asked in this order, a request that is answered
            // meanwhile counts as open or as new.
            if turn.has_rested && !has_requests && !tab.has_new_answer() {
                return Ok(());
            }
            // Requests that are open at the deadline get one more wait, which names them.
            let gets_last_wait = has_requests && activity.unsettled.is_none();
            let is_overdue =
                Instant::now() > deadline || page_time > patience.for_page() + extra_time;
            if is_overdue && !gets_last_wait {
                if activity.unsettled.is_none() {
                    patience.note_restless_page();
                    activity.unsettled = Some(Unsettled::Restless);
                }
                return Ok(());
            }
            if tab.main_frame().is_err() {
                tab.await_change().await;
            }
        }
    }

    fn extra_time(&self, horizon: Horizon) -> Duration {
        let waited_out = match horizon.clock {
            ClockMode::Real => Duration::from_millis(horizon.ms),
            ClockMode::Fast => Duration::ZERO,
        };
        self.upload_time + waited_out
    }

    async fn advance_frames(
        &mut self,
        setup: &StepSetup,
        tab: &Tab,
        horizon: Horizon,
        activity: &mut Activity,
    ) -> Result<Turn> {
        let frames = tab.frames();
        let request = Advance {
            horizon_ms: horizon.ms,
            clock: horizon.clock,
            arrivals: tab.take_arrivals(),
        };
        let replies = join_all(frames.iter().map(|frame| frame.advance(&request))).await;

        let mut turn = Turn {
            has_rested: !frames.is_empty(),
            skipped_ms: 0.0,
        };
        self.later = Later::Nothing;
        for (frame, reply) in frames.iter().zip(replies) {
            match reply {
                Ok(progress) => {
                    turn.has_rested &= progress.rested;
                    turn.skipped_ms += progress.skipped_ms;
                    self.later = self.later.max(progress.later);
                    let passing = progress
                        .passing
                        .iter()
                        .map(|text| setup.secrets.redacted(text));
                    activity.passing_text.extend(passing);
                }
                Err(BrowserError::Gone) => turn.has_rested = false,
                // A document without scripts has nothing to wait for.
                Err(BrowserError::NoScript) => {}
                // A dead frame is not a dead page.
                Err(BrowserError::Crashed) if frame.parent.is_some() => {}
                Err(error @ (BrowserError::ScriptFailed { .. } | BrowserError::Protocol(_))) => {
                    tab.with_events(|events| events.script_failures.push(error.to_string()));
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(turn)
    }
}
