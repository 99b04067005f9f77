//! Moves the mouse and presses its buttons, in the process of a frame.

use std::ops::RangeInclusive;

use scout_model::mouse::{Button, Buttons};

use super::combination::bits_of;
use super::dispatch::all_given;
use crate::cdp::commands::input::{DispatchMouseEvent, MouseButton, MouseEventKind};
use crate::error::Result;
use crate::frame::Frame;
use crate::script::types::Point;

/// The left button, while it is down. Dropping this lets go of it.
pub struct Grip {
    frame: Frame,
    point: Point,
    is_down: bool,
}

impl Frame {
    /// `counts` numbers the clicks: `1..=2` is a double click, and `2..=2` its second half.
    pub async fn click(
        &self,
        point: Point,
        counts: RangeInclusive<u8>,
        buttons: &Buttons,
    ) -> Result<()> {
        // Awaited alone, a move would wait for the next frame.
        let mut sent = vec![self.send(&movement(point))];
        for count in counts {
            sent.push(self.send(&press(point, count, buttons)));
            sent.push(self.send(&release(point, count, buttons)));
        }
        all_given(sent).await
    }

    pub async fn move_mouse(&self, point: Point) -> Result<()> {
        all_given([self.send(&movement(point))]).await
    }

    /// Takes the mouse off the page, so that it opens no menu there. Nobody waits for that.
    pub fn park_mouse(&self) {
        self.send(&movement(Point { x: -1.0, y: -1.0 }));
    }

    /// Presses the left button, and keeps it down.
    pub async fn grip(&self, point: Point) -> Result<Grip> {
        let grip = Grip {
            frame: self.clone(),
            point,
            is_down: true,
        };
        let press = press(point, 1, &Buttons::default());
        all_given([self.send(&movement(point)), self.send(&press)]).await?;
        Ok(grip)
    }
}

impl Grip {
    /// The browser starts an HTML drag by itself, if the element under the button allows one.
    pub async fn move_to(&mut self, point: Point) -> Result<()> {
        self.point = point;
        let event = DispatchMouseEvent {
            kind: MouseEventKind::Moved,
            ..press(point, 0, &Buttons::default())
        };
        all_given([self.frame.send(&event)]).await
    }

    pub async fn let_go(mut self) -> Result<()> {
        self.is_down = false;
        all_given([self
            .frame
            .send(&release(self.point, 1, &Buttons::default()))])
        .await
    }
}

impl Drop for Grip {
    fn drop(&mut self) {
        if self.is_down {
            self.frame
                .send(&release(self.point, 1, &Buttons::default()));
        }
    }
}

fn movement(point: Point) -> DispatchMouseEvent {
    DispatchMouseEvent {
        kind: MouseEventKind::Moved,
        x: point.x,
        y: point.y,
        button: MouseButton::None,
        buttons: 0,
        click_count: 0,
        modifiers: 0,
    }
}

fn press(point: Point, click_count: u8, buttons: &Buttons) -> DispatchMouseEvent {
    let (button, bit) = match buttons.button {
        Button::Left => (MouseButton::Left, 1),
        Button::Right => (MouseButton::Right, 2),
        Button::Middle => (MouseButton::Middle, 4),
    };
    DispatchMouseEvent {
        kind: MouseEventKind::Pressed,
        button,
        buttons: bit,
        click_count,
        modifiers: bits_of(&buttons.modifiers),
        ..movement(point)
    }
}

fn release(point: Point, click_count: u8, buttons: &Buttons) -> DispatchMouseEvent {
    DispatchMouseEvent {
        kind: MouseEventKind::Released,
        buttons: 0,
        ..press(point, click_count, buttons)
    }
}
