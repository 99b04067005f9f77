//! Sends key strokes and drops to the process of a frame.

use std::path::PathBuf;

use serde::de::IgnoredAny;

use super::combination::Combination;
use super::keys::Key;
use crate::cdp::commands::input::{
    DispatchDragEvent, DispatchKeyEvent, DragData, DragEventKind, InsertText, KeyEventKind,
};
use crate::cdp::connection::Sent;
use crate::error::{BrowserError, Result};
use crate::frame::{Frame, path_texts};
use crate::script::types::Point;

/// The bit that allows a drag to copy.
const COPY: u8 = 1;

impl Frame {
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

    /// Types over the selection with a key stroke for each character that has a key.
    pub async fn type_keys(&self, text: &str) -> Result<()> {
        let mut sent = Vec::new();
        for character in text.split_inclusive(|_| true) {
            match Key::named(character) {
                Some(key) => sent.extend(self.send_stroke(&Combination { modifiers: 0, key }, &[])),
                // An insertion takes another way to the page, and would overtake the keys.
                None => {
                    all_given(sent.drain(..)).await?;
                    self.insert_text(character).await?;
                }
            }
        }
        all_given(sent).await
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
        all_given(self.send_stroke(combination, commands)).await
    }

    fn send_stroke(&self, combination: &Combination, commands: &[&str]) -> [Sent<IgnoredAny>; 2] {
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
        [self.send(&down), self.send(&up)]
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
            // The second finds any overlay that the first two have brought up.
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
pub(super) async fn all_given(sent: impl IntoIterator<Item = Sent<IgnoredAny>>) -> Result<()> {
    for command in sent {
        match command.done().await {
            Ok(()) | Err(BrowserError::Gone) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
