//! Trusted mouse, keyboard and drag input.

use std::path::PathBuf;

use anyhow::Result;
use chromiumoxide::cdp::browser_protocol::input::{
    DispatchDragEventParams, DispatchDragEventType, DispatchKeyEventParams, DispatchKeyEventType,
    DispatchMouseEventParams, DispatchMouseEventType, InsertTextParams, MouseButton,
};
use chromiumoxide::keys::get_key_definition;
use serde_json::json;

use super::connection::{Fault, Sent, fault_of};
use super::{Frame, Tab};
use crate::{refusal, refuse};

const SHIFT: i64 = 8;

/// The generated command leaves out an empty list of items, which the browser requires.
#[derive(serde::Serialize)]
struct Drag(serde_json::Value);

impl chromiumoxide::Method for Drag {
    fn identifier(&self) -> chromiumoxide::types::MethodId {
        DispatchDragEventParams::IDENTIFIER.into()
    }
}

impl chromiumoxide::Command for Drag {
    type Response = serde_json::Value;
}

impl Frame {
    /// Whether points in the two frames are measured by one process. Input goes to that process directly, since the
    /// browser's own routing between processes lags behind the page by a frame.
    pub fn shares_process_with(&self, other: &Self) -> bool {
        self.session == other.session
    }
}

impl Tab {
    /// `counts` numbers the clicks: `1..=2` is a double click, and `2..=2` its second half.
    pub async fn click(
        &self,
        frame: &Frame,
        (x, y): (f64, f64),
        counts: std::ops::RangeInclusive<i64>,
    ) -> Result<()> {
        let mouse = |kind, click_count: i64, buttons| {
            let button = Some(if click_count == 0 {
                MouseButton::None
            } else {
                MouseButton::Left
            });
            let event = DispatchMouseEventParams {
                button,
                buttons: Some(buttons),
                click_count: Some(click_count),
                ..DispatchMouseEventParams::new(kind, x, y)
            };
            self.cdp().send(&frame.session, &event)
        };
        // Awaited alone, a move would wait for the next frame.
        let mut sent = vec![mouse(DispatchMouseEventType::MouseMoved, 0, 0)];
        for count in counts {
            sent.extend([
                mouse(DispatchMouseEventType::MousePressed, count, 1),
                mouse(DispatchMouseEventType::MouseReleased, count, 0),
            ]);
        }
        all_done(sent).await
    }

    /// Types into the focused field. The last letter is a key stroke, for pages that listen only for those.
    pub async fn type_text(&self, frame: &Frame, text: &str) -> Result<()> {
        let split =
            text.len() - usize::from(text.ends_with(|letter: char| letter.is_ascii_alphanumeric()));
        let (inserted, stroke) = text.split_at(split);
        if !inserted.is_empty() {
            all_done(vec![
                self.cdp()
                    .send(&frame.session, &InsertTextParams::new(inserted)),
            ])
            .await?;
        }
        match (text, stroke) {
            ("", _) => self.press(frame, "Delete").await,
            (_, "") => Ok(()),
            _ => self.press(frame, stroke).await,
        }
    }

    /// `combination` is a key, after any modifiers: `Control+Shift+a`.
    pub async fn press(&self, frame: &Frame, combination: &str) -> Result<()> {
        self.strike(frame, combination, None).await
    }

    pub async fn paste(&self, frame: &Frame) -> Result<()> {
        self.strike(frame, "Control+v", Some(vec!["paste".into()]))
            .await
    }

    async fn strike(
        &self,
        frame: &Frame,
        combination: &str,
        commands: Option<Vec<String>>,
    ) -> Result<()> {
        let (held, name) = combination.strip_suffix('+').map_or_else(
            || combination.rsplit_once('+').unwrap_or(("", combination)),
            |held| (held, "+"),
        );
        let mut modifiers = 0;
        for modifier in held.split('+').filter(|modifier| !modifier.is_empty()) {
            modifiers |= match modifier.to_lowercase().as_str() {
                "alt" | "option" => 1,
                "control" | "ctrl" => 2,
                "meta" | "cmd" | "command" => 4,
                "shift" => SHIFT,
                _ => refuse!("\"{modifier}\" is not a modifier"; "use Control, Shift, Alt or Meta"),
            };
        }
        let key = get_key_definition(if name == "Space" { " " } else { name })
            .ok_or_else(|| refusal!("there is no key named \"{name}\""; "use a letter, or a name such as Enter, Tab, Escape, Space or ArrowDown"))?;
        let text = key
            .text
            .or((key.key.chars().count() == 1).then_some(key.key))
            .filter(|_| modifiers & !SHIFT == 0);
        let event = |kind| DispatchKeyEventParams {
            key: Some(key.key.into()),
            code: Some(key.code.into()),
            windows_virtual_key_code: Some(key.key_code),
            modifiers: Some(modifiers),
            ..DispatchKeyEventParams::new(kind)
        };
        let kind = if text.is_some() {
            DispatchKeyEventType::KeyDown
        } else {
            DispatchKeyEventType::RawKeyDown
        };
        let down = DispatchKeyEventParams {
            text: text.map(Into::into),
            commands,
            ..event(kind)
        };
        all_done(
            [down, event(DispatchKeyEventType::KeyUp)]
                .iter()
                .map(|event| self.cdp().send(&frame.session, event))
                .collect(),
        )
        .await
    }

    pub async fn drop_files(
        &self,
        frame: &Frame,
        (x, y): (f64, f64),
        paths: &[PathBuf],
    ) -> Result<()> {
        let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        let data = json!({ "items": [], "files": files, "dragOperationsMask": 1 });
        for kind in [
            DispatchDragEventType::DragEnter,
            DispatchDragEventType::DragOver,
            DispatchDragEventType::Drop,
        ] {
            self.cdp()
                .send(
                    &frame.session,
                    &Drag(json!({ "type": kind, "x": x, "y": y, "data": data })),
                )
                .done()
                .await?;
        }
        Ok(())
    }
}

/// Input that makes its page go away has still been given.
async fn all_done(sent: Vec<Sent>) -> Result<()> {
    for command in sent {
        command.done().await.or_else(|error| {
            if fault_of(&error) == Some(&Fault::Gone) {
                Ok(())
            } else {
                Err(error)
            }
        })?;
    }
    Ok(())
}
