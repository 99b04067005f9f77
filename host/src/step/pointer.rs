//! Aims the mouse at a control, through any frames around it, and clicks.

use scout_browser::{Aim, Frame, Point};
use scout_model::control::{Control, Flag};
use scout_model::event::Effect;

use super::error::{Result, StepError};
use super::live::LiveStep;
use super::settle::Network;

pub enum Aimed {
    /// Input for the control goes to this frame, at this point.
    At(Frame, Point),
    /// This lies over the control.
    Covered(String),
}

pub async fn aim(step: &mut LiveStep<'_>, control: &Control) -> Result<Aimed> {
    if control.is(Flag::Hidden) {
        return Err(StepError::HiddenFromClick(control.number));
    }
    let element = step.locate(control)?;
    let aimed = element.frame.aim(element.number).await;
    let mut point = match aimed.map_err(|error| StepError::about(control, error))? {
        Aim::At(point) => point,
        Aim::Covered { by } => return Ok(covered(step, &by)),
    };
    let mut frame = element.frame;
    let mut receiver = (frame.clone(), point);
    while let Some(owner) = step.observer.frame_element(step.tab, &frame).await? {
        point = match owner.frame.aim_through(owner.number, point).await? {
            Aim::At(point) => point,
            Aim::Covered { by } => return Ok(covered(step, &by)),
        };
        frame = owner.frame;
        // Input goes to the control's own process, which measures from its outermost frame.
        if receiver.0.shares_process_with(&frame) {
            receiver = (frame.clone(), point);
        }
    }
    Ok(Aimed::At(receiver.0, receiver.1))
}

/// A click that cannot land is an effect of the step, and no error.
pub async fn click(step: &mut LiveStep<'_>, control: &Control, count: u8) -> Result<()> {
    if let Some((frame, point)) = aim_or_note_cover(step, control).await? {
        frame.click(point, 1..=count).await?;
    }
    Ok(())
}

/// Clicks twice, with the page running for `gap_ms` after each click.
pub async fn click_twice(step: &mut LiveStep<'_>, control: &Control, gap_ms: u64) -> Result<()> {
    let Some((frame, point)) = aim_or_note_cover(step, control).await? else {
        return Ok(());
    };
    // A quick server would otherwise lift the app's guard between the two clicks.
    let _delay = step.tab.context().delay_writes();
    frame.click(point, 1..=1).await?;
    step.settle(gap_ms, Network::Ignore).await?;
    // If the control has gone, a second click would land on something else.
    if let Ok(Aimed::At(frame, point)) = aim(step, control).await {
        let earlier = step.tab.with_events(|events| events.requests.len());
        frame.click(point, 2..=2).await?;
        step.settle(gap_ms, Network::Ignore).await?;
        step.tab.with_events(|events| {
            for request in events.requests.iter_mut().skip(earlier) {
                request.detail.follows_second_click = true;
            }
        });
    }
    Ok(())
}

async fn aim_or_note_cover(
    step: &mut LiveStep<'_>,
    control: &Control,
) -> Result<Option<(Frame, Point)>> {
    match aim(step, control).await? {
        Aimed::At(frame, point) => Ok(Some((frame, point))),
        // What is there only for the keyboard and for screen readers takes no click.
        Aimed::Covered(_) if control.is(Flag::Transparent) && !control.is(Flag::Field) => {
            let element = step.locate(control)?;
            element.frame.focus(element.number).await?;
            element.frame.press("Enter").await?;
            Ok(None)
        }
        Aimed::Covered(cover) => {
            step.draft.activity.effects.push(Effect::Covered(cover));
            Ok(None)
        }
    }
}

fn covered(step: &LiveStep, cover: &str) -> Aimed {
    Aimed::Covered(step.setup.secrets.redacted(cover))
}
