//! Ways to examine a page that are not steps: pictures, and waiting for a selector.

use std::time::{Duration, Instant};

use scout_browser::{Aim, BrowserError, ImageFormat, Point, Readiness, Tab};
use scout_model::control::{Control, Flag};

use super::error::{Result, StepError};
use super::observe::Observer;

/// The longest that one call watches the page, so that it stays far from a command's deadline.
const WATCH_MS: u64 = 1000;

/// Waits on the real clock for a visible match, across any navigation.
pub async fn wait_for(tab: &Tab, selector: &str, timeout: Duration) -> Result<Readiness> {
    let deadline = Instant::now() + timeout;
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let watch_ms = WATCH_MS.min(left.as_millis() as u64);
        let watch = async { tab.main_frame()?.wait_for(selector, watch_ms).await };
        match watch.await {
            Ok(readiness) if readiness.met || Instant::now() >= deadline => return Ok(readiness),
            Ok(_) => {}
            Err(BrowserError::Gone) if !left.is_zero() && tab.fault().is_none() => {
                tab.await_change().await;
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// A PNG of one control, which is scrolled into view first.
pub async fn picture_of(tab: &Tab, observer: &mut Observer, control: &Control) -> Result<Vec<u8>> {
    if control.is(Flag::Hidden) {
        return Err(StepError::HiddenFromPicture(control.number));
    }
    let element = observer.locate(tab, control)?;
    let [x, y, width, height] = element.frame.reveal(element.number).await?;
    let mut corner = Point { x, y };
    let mut frame = element.frame;
    while let Some(owner) = observer.frame_element(tab, &frame).await? {
        if let Aim::At(outer) = owner.frame.aim_through(owner.number, corner).await? {
            corner = outer;
        }
        frame = owner.frame;
    }
    let part = [corner.x, corner.y, width, height];
    Ok(tab.screenshot(ImageFormat::Png, Some(part)).await?)
}
