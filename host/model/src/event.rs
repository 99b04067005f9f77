//! What a page does during a step, besides making requests.

use serde::Deserialize;
use ts_rs::TS;

use crate::evidence::StackFrame;

#[derive(Debug, Clone, PartialEq)]
pub struct ConsoleEntry {
    pub kind: ConsoleKind,
    pub text: String,
    /// Whether the code came from one of the app's origins.
    pub own_origin: bool,
    /// When it came, on one scale with the `order` of requests.
    pub order: u32,
    /// Whether its document was being left, which cancels that document's requests.
    pub while_leaving: bool,
    pub stack: Vec<StackFrame>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ConsoleKind {
    Exception,
    Rejection,
    Error,
    Warning,
    /// The page crashed or stopped responding.
    Crash,
}

/// Something that an action brought about.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS, strum::IntoStaticStr)]
#[serde(tag = "kind", content = "detail", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    Dom,
    Navigation,
    /// The app's own script moved through the history.
    #[strum(serialize = "navigation")]
    HistoryMove,
    /// A native dialog's kind and message: `confirm: Are you sure?`
    Dialog(String),
    Chooser,
    /// The file's name.
    Download(String),
    /// The URL.
    Popup(String),
    Focus,
    Scroll,
    Storage,
    Clipboard,
    /// A form was submitted or reset, or the page differs with no other effect to explain that.
    Value,
    /// The browser's message about a field that failed validation.
    Invalid(String),
    Media,
    /// A message went to a worker or a WebSocket.
    Socket,
    /// The file's name.
    FileRead(String),
    /// The file's name.
    FileSent(String),
    /// Text that the page wrote after it was given files, whether or not that stood there before.
    Reply(String),
    /// The click could not land, because this lies over the control.
    Covered(String),
}

impl Effect {
    /// What plugins know it as.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// What plugins are told besides its kind.
    pub fn into_detail(mut self) -> String {
        match self {
            Self::HistoryMove => "history".into(),
            _ => self.text_mut().map(std::mem::take).unwrap_or_default(),
        }
    }

    /// The part of it that came from the page.
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Dialog(text)
            | Self::Download(text)
            | Self::Popup(text)
            | Self::Invalid(text)
            | Self::FileRead(text)
            | Self::FileSent(text)
            | Self::Reply(text)
            | Self::Covered(text) => Some(text),
            Self::Dom
            | Self::Navigation
            | Self::HistoryMove
            | Self::Chooser
            | Self::Focus
            | Self::Scroll
            | Self::Storage
            | Self::Clipboard
            | Self::Value
            | Self::Media
            | Self::Socket => None,
        }
    }
}
