//! Aims the mouse at a control, through any frames around it, and clicks.

use scout_browser::{Aim, Frame, Point};
use scout_model::control::{Control, Flag};
use scout_model::event::Effect;
use scout_model::mouse::Buttons;

use super::error::{Result, StepError};
use super::live::LiveStep;
use super::settle::Network;

pub enum Aimed {
    /// Input for the control goes to this frame, at this point.
    At(Frame, Point),
    /// This lies over the control.
    Covered(String),
}

/// Whether the page script keeps a click from the page if the control has moved by then.
#[derive(Clone, Copy)]
enum Guard {
    On,
    Off,
}

pub async fn aim(step: &mut LiveStep<'_>, control: &Control) -> Result<Aimed> {
    aim_with(step, control, Guard::Off).await
}

async fn aim_with(step: &mut LiveStep<'_>, control: &Control, guard: Guard) -> Result<Aimed> {
    if control.is(Flag::Hidden) {
        return Err(StepError::HiddenFromClick(control.number));
    }
    let element = step.locate(control)?;
    let aimed = match guard {
        Guard::On => element.frame.aim_and_guard(element.number).await,
        Guard::Off => element.frame.aim(element.number).await,
    };
    match aimed.map_err(|error| StepError::about(control, error))? {
        Aim::At(point) => through_frames(step, element.frame, point).await,
        Aim::Covered { by } => Ok(covered(step, &by)),
    }
}

/// `point` is measured in `frame`.
pub async fn through_frames(
    step: &mut LiveStep<'_>,
    mut frame: Frame,
    mut point: Point,
) -> Result<Aimed> {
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
pub async fn click(
    step: &mut LiveStep<'_>,
    control: &Control,
    count: u8,
    buttons: &Buttons,
) -> Result<()> {
    for guard in [Guard::On, Guard::On, Guard::Off] {
        let Some((frame, point)) = aim_or_note_cover(step, control, guard).await? else {
            break;
        };
        frame.click(point, 1..=count, buttons).await?;
        step.is_at_rest = false;
        step.come_to_rest().await?;
        if !step
            .tab
            .with_events(|events| std::mem::take(&mut events.has_missed))
        {
            break;
        }
        step.tab.continue_step();
    }
    Ok(())
}

pub async fn hover(step: &mut LiveStep<'_>, control: &Control) -> Result<()> {
    if let Some((frame, point)) = reach(step, control).await? {
        frame.move_mouse(point).await?;
        frame.expect_frame().await?;
    }
    Ok(())
}

/// Where the mouse reaches a control. If it cannot, that is an effect of the step.
pub async fn reach(step: &mut LiveStep<'_>, control: &Control) -> Result<Option<(Frame, Point)>> {
    Ok(match aim(step, control).await? {
        Aimed::At(frame, point) => Some((frame, point)),
        Aimed::Covered(cover) => {
            step.draft.activity.effects.push(Effect::Covered(cover));
            None
        }
    })
}

/// Clicks twice, with the page running for `gap_ms` after each click.
pub async fn click_twice(step: &mut LiveStep<'_>, control: &Control, gap_ms: u64) -> Result<()> {
    let Some((frame, point)) = aim_or_note_cover(step, control, Guard::Off).await? else {
        return Ok(());
    };
    // A quick server would otherwise lift the app's guard between the two clicks.
    let _delay = step.tab.context().delay_writes();
    frame.click(point, 1..=1, &Buttons::default()).await?;
    step.settle(gap_ms, Network::Ignore).await?;
    // If the control has gone, a second click would land on something else.
    if let Ok(Aimed::At(frame, point)) = aim(step, control).await {
        let earlier = step.tab.with_events(|events| events.requests.len());
        frame.click(point, 2..=2, &Buttons::default()).await?;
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
    guard: Guard,
) -> Result<Option<(Frame, Point)>> {
    match aim_with(step, control, guard).await? {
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
