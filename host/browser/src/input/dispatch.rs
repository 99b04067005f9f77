//! Sends clicks, key strokes and drops to the process of a frame.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::de::IgnoredAny;

use super::combination::Combination;
use crate::cdp::commands::input::{
    DispatchDragEvent, DispatchKeyEvent, DispatchMouseEvent, DragData, DragEventKind, InsertText,
    KeyEventKind, MouseButton, MouseEventKind,
};
use crate::cdp::connection::Sent;
use crate::error::{BrowserError, Result};
use crate::frame::{Frame, path_texts};
use crate::script::types::Point;

/// The left button's bit among the mouse's buttons.
const LEFT_BUTTON: u8 = 1;
/// The bit that allows a drag to copy.
const COPY: u8 = 1;

impl Frame {
    /// `counts` numbers the clicks: `1..=2` is a double click, and `2..=2` its second half.
    pub async fn click(&self, point: Point, counts: RangeInclusive<u8>) -> Result<()> {
        let movement = DispatchMouseEvent {
            kind: MouseEventKind::Moved,
            x: point.x,
            y: point.y,
            button: MouseButton::None,
            buttons: 0,
            click_count: 0,
        };
        // Awaited alone, a move would wait for the next frame.
        let mut sent = vec![self.send(&movement)];
        for click_count in counts {
            let press = DispatchMouseEvent {
                kind: MouseEventKind::Pressed,
                button: MouseButton::Left,
                buttons: LEFT_BUTTON,
                click_count,
                ..movement
            };
            let release = DispatchMouseEvent {
                kind: MouseEventKind::Released,
                buttons: 0,
                ..press
            };
            sent.push(self.send(&press));
            sent.push(self.send(&release));
        }
        all_given(sent).await
    }

    /// Types over the selection in the focused field. A last letter or digit is a key stroke, for
    /// pages that listen only for those.
    pub async fn type_text(&self, text: &str) -> Result<()> {
        if text.is_empty() {
            return self.press("Delete").await;
        }
        let inserted = text
            .strip_suffix(|last: char| last.is_ascii_alphanumeric())
            .unwrap_or(text);
        if !inserted.is_empty() {
            all_given([self.send(&InsertText { text: inserted })]).await?;
        }
        match &text[inserted.len()..] {
            "" => Ok(()),
            last => self.press(last).await,
        }
    }

    /// Puts a text in place of the selection, all at once.
    pub async fn insert_text(&self, text: &str) -> Result<()> {
        all_given([self.send(&InsertText { text })]).await
    }

    /// `combination` is a key, after any modifiers: `Control+Shift+a`.
    pub async fn press(&self, combination: &str) -> Result<()> {
        self.strike(&Combination::parse(combination)?, &[]).await
    }

    pub async fn paste(&self) -> Result<()> {
        self.strike(&Combination::parse("Control+v")?, &["paste"])
            .await
    }

    async fn strike(&self, combination: &Combination, commands: &[&str]) -> Result<()> {
        let up = DispatchKeyEvent {
            kind: KeyEventKind::KeyUp,
            key: &combination.key.name,
            code: &combination.key.code,
            windows_virtual_key_code: combination.key.key_code,
            modifiers: combination.modifiers,
            text: None,
            commands: &[],
        };
        let text = combination.text();
        let kind = match text {
            Some(_) => KeyEventKind::KeyDown,
            None => KeyEventKind::RawKeyDown,
        };
        let down = DispatchKeyEvent {
            kind,
            text,
            commands,
            ..up
        };
        all_given([self.send(&down), self.send(&up)]).await
    }

    /// Drags files from the disk to a point, and drops them.
    pub async fn drop_files(&self, point: Point, paths: &[PathBuf]) -> Result<()> {
        let data = DragData {
            items: [],
            files: path_texts(paths),
            drag_operations_mask: COPY,
        };
        for kind in [
            DragEventKind::DragEnter,
            DragEventKind::DragOver,
            DragEventKind::Drop,
        ] {
            let event = DispatchDragEvent {
                kind,
                x: point.x,
                y: point.y,
                data: &data,
            };
            self.send(&event).done().await?;
        }
        Ok(())
    }
}

/// Input that makes its page go away has still been given.
async fn all_given(sent: impl IntoIterator<Item = Sent<IgnoredAny>>) -> Result<()> {
    for command in sent {
        match command.done().await {
            Ok(()) | Err(BrowserError::Gone) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
