//! Drags one control to another. The same moves serve pointer drags and HTML drags.

use scout_browser::Point;
use scout_model::action::Target;
use scout_model::control::Control;
use scout_model::event::Effect;

use crate::step::error::{Result, StepError};
use crate::step::live::LiveStep;
use crate::step::pointer::{self, Aimed};
use crate::step::settle::Network;

/// Libraries start a drag only after a long press, or once the mouse has gone some way.
const LONG_PRESS_MS: u64 = 300;
const STARTING_DISTANCE: f64 = 12.0;
/// A sortable list makes room only once the mouse is past the middle of an item.
const OVERSHOOT: f64 = 4.0;
const STRIDES: u8 = 4;
/// The page's time for what follows each stride, such as items that slide aside.
const STRIDE_MS: u64 = 200;

pub async fn drag(step: &mut LiveStep<'_>, control: &Control, to: &Target) -> Result<()> {
    let goal = step
        .draft
        .before
        .as_ref()
        .and_then(|page| page.control(to))
        .cloned();
    let goal = goal.ok_or_else(|| StepError::NotOnPage(to.id.clone()))?;
    let Some((frame, start)) = pointer::reach(step, control).await? else {
        return Ok(());
    };
    let mut grip = frame.grip(start).await?;
    pause(step, LONG_PRESS_MS).await?;

    // A framework may replace the goal's element once the drag has begun.
    let element = step.locate(&goal)?;
    let revealed = element.frame.reveal(element.number).await;
    let [x, y, width, height] = revealed.map_err(|error| StepError::about(&goal, error))?;
    let middle = Point {
        x: x + width / 2.0,
        y: y + height / 2.0,
    };
    let end = match pointer::through_frames(step, element.frame, middle).await? {
        Aimed::At(_, end) => end,
        Aimed::Covered(cover) => {
            step.draft.activity.effects.push(Effect::Covered(cover));
            return Ok(());
        }
    };

    let length = (end.x - start.x).hypot(end.y - start.y).max(1.0);
    let strides = (1..=STRIDES).map(|stride| length * f64::from(stride) / f64::from(STRIDES));
    let distances = [STARTING_DISTANCE.min(length / 4.0)]
        .into_iter()
        .chain(strides)
        .chain([length + OVERSHOOT]);
    for distance in distances {
        let point = Point {
            x: start.x + (end.x - start.x) * distance / length,
            y: start.y + (end.y - start.y) * distance / length,
        };
        grip.move_to(point).await?;
        pause(step, STRIDE_MS).await?;
    }
    Ok(grip.let_go().await?)
}

async fn pause(step: &mut LiveStep<'_>, ms: u64) -> Result<()> {
    step.settle(ms, Network::Ignore).await?;
    step.tab.continue_step();
    Ok(())
}
