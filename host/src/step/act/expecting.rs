//! Waits for a text that the page must show.

use std::time::{Duration, Instant};

use scout_policy::references::{comparable, shows};

use super::fields::shortened;
use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::settle::{LATE_HORIZON_MS, Network};

/// For what no action causes, such as a message on a socket.
const REAL_WAIT: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub async fn expect(step: &mut LiveStep<'_>, text: &str) -> Result<()> {
    if has_shown(step, text).await? {
        return Ok(());
    }
    step.settle(LATE_HORIZON_MS, Network::Await).await?;
    let deadline = Instant::now() + REAL_WAIT;
    while !has_shown(step, text).await? {
        if Instant::now() > deadline {
            return Err(StepError::TextNotShown(shortened(step, text)));
        }
        step.tab.await_event(LOOK_EVERY).await;
    }
    Ok(())
}

async fn has_shown(step: &mut LiveStep<'_>, text: &str) -> Result<bool> {
    let page = step.observer.read(step.tab).await?;
    let passing = comparable(&step.draft.activity.passing_text.concat());
    Ok(shows(&page, text) || passing.contains(&comparable(text)))
}
