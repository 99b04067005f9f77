//! Waits for what an action caused, and for nothing else. `browser/page/settle.js` is the other half.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::join_all;
use serde_json::json;

use super::Driver;
use crate::browser::{Fault, fault_of};
use crate::model::step::Step;

/// After this much real time, the page is judged as it is.
const PATIENCE: Duration = Duration::from_secs(4);
/// Less than this is within what a busy machine does to timers anyway.
const HARMLESS_JUMP_MS: f64 = 50.0;

/// What a step has caused that is due after the latest look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Later {
    Nothing,
    Intervals,
    More,
}

#[derive(serde::Deserialize)]
struct Advance {
    rested: bool,
    later: Later,
    skipped: f64,
    #[serde(default)]
    passing: Vec<String>,
}

impl Driver {
    /// Runs the page until nothing that the step caused is due within `horizon_ms` of its action.
    pub(super) async fn settle(&mut self, step: &mut Step, horizon_ms: u64) -> Result<()> {
        self.run_page(step, horizon_ms, true).await
    }

    pub(super) async fn run_page(
        &mut self,
        step: &mut Step,
        horizon_ms: u64,
        awaits_network: bool,
    ) -> Result<()> {
        let mut deadline = Instant::now()
            + PATIENCE
            + self.upload_time
            + Duration::from_millis(if self.pace.real { horizon_ms } else { 0 });
        let mut skipped = 0.0;
        self.is_at_rest = false;
        loop {
            if awaits_network && !self.tab.await_network(&mut deadline).await? {
                step.settled = false;
            }
            let (frames, arguments) = (
                self.tab.frames(),
                json!([horizon_ms, self.pace.real, self.tab.take_arrivals()]),
            );
            let replies = join_all(frames.iter().map(|frame| {
                self.tab
                    .call::<Advance>(frame, "advance", arguments.clone())
            }))
            .await;
            let mut rested = !frames.is_empty() && !self.tab.has_new_answer();
            self.later = Later::Nothing;
            for (index, reply) in replies.into_iter().enumerate() {
                match reply {
                    Ok(advance) => {
                        rested &= advance.rested;
                        self.later = self.later.max(advance.later);
                        skipped += advance.skipped;
                        step.passing_text.extend(
                            advance
                                .passing
                                .iter()
                                .map(|text| self.app.project.secrets.redacted(text)),
                        );
                    }
                    Err(error) => match fault_of(&error) {
                        Some(Fault::Gone) => rested = false,
                        // A document without scripts has nothing to wait for, and a dead frame is not a dead page.
                        Some(Fault::Refused(_)) => {}
                        Some(Fault::Crashed) if index > 0 => {}
                        _ => return Err(error),
                    },
                }
            }
            step.jumped |= skipped > HARMLESS_JUMP_MS;
            if rested && !(awaits_network && self.tab.is_busy()) {
                return Ok(());
            }
            if Instant::now() > deadline && !(awaits_network && self.tab.is_busy() && step.settled)
            {
                step.settled = false;
                return Ok(());
            }
            if frames.is_empty() {
                self.tab.await_change().await;
            }
        }
    }
}
