//! Commands that give a page trusted input.

use serde::Serialize;

use super::command::command;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DispatchMouseEvent {
    #[serde(rename = "type")]
    pub kind: MouseEventKind,
    pub x: f64,
    pub y: f64,
    pub button: MouseButton,
    /// A bit for each button that is down after the event.
    pub buttons: u8,
    pub click_count: u8,
    pub modifiers: u8,
}
command!(DispatchMouseEvent, "Input.dispatchMouseEvent");

#[derive(Clone, Copy, Serialize)]
pub enum MouseEventKind {
    #[serde(rename = "mouseMoved")]
    Moved,
    #[serde(rename = "mousePressed")]
    Pressed,
    #[serde(rename = "mouseReleased")]
    Released,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum MouseButton {
    None,
    Left,
    Middle,
    Right,
}

#[derive(Serialize)]
pub struct InsertText<'a> {
    pub text: &'a str,
}
command!(InsertText<'_>, "Input.insertText");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DispatchKeyEvent<'a> {
    #[serde(rename = "type")]
    pub kind: KeyEventKind,
    pub key: &'a str,
    pub code: &'a str,
    pub windows_virtual_key_code: u8,
    pub modifiers: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
    /// Editing commands to run with the event, such as `paste`.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub commands: &'a [&'a str],
}
command!(DispatchKeyEvent<'_>, "Input.dispatchKeyEvent");

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum KeyEventKind {
    /// A key that types something goes down.
    KeyDown,
    /// A key that types nothing goes down.
    RawKeyDown,
    KeyUp,
}

#[derive(Serialize)]
pub struct DispatchDragEvent<'a> {
    #[serde(rename = "type")]
    pub kind: DragEventKind,
    pub x: f64,
    pub y: f64,
    pub data: &'a DragData,
}
command!(DispatchDragEvent<'_>, "Input.dispatchDragEvent");

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DragEventKind {
    DragEnter,
    DragOver,
    Drop,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DragData {
    /// The browser requires this list, though Scout drags nothing but files.
    pub items: [(); 0],
    pub files: Vec<String>,
    pub drag_operations_mask: u8,
}
