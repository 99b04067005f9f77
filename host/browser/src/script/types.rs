//! What the host and the page script send each other, besides the types of `scout_model`.
//!
//! The script's own types are generated from these, so that `tsc` checks it against them.

use scout_model::control::{Detail, Flag, Role};
use scout_model::edition::Edition;
use scout_model::event::Effect;
use scout_model::layout::Layout;
use scout_model::outline::Piece;
use scout_model::page::Marked;
use scout_model::upload::{FileInfo, FileInput};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Refusal;

/// What the script is told before it starts.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScriptSettings {
    /// What `Date.now()` gave when the browser started, if the config fixes it.
    pub now: Option<i64>,
    /// The real time at that moment.
    pub started_at: i64,
    /// A CSS selector for the controls that may lie over others.
    pub allow_overlap: Option<String>,
    /// CSS selectors for the regions that are neither walked nor compared.
    pub ignored: Vec<String>,
    pub edition: Edition,
    /// Parts of the paths of the WebSockets over which development servers reload their pages.
    pub dev_sockets: Vec<String>,
    pub sockets: Sockets,
    /// The hosts of the app's origins, each with its port.
    pub hosts: Vec<String>,
}

/// Which WebSockets may connect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sockets {
    All,
    Own,
    None,
}

/// What is known of the click listeners around a page's links.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Listeners {
    /// They may belong to a router, which shows the next screen with no load.
    MayRoute,
    /// They have let a link load a document.
    LetLoad,
}

/// What following a link loads. Neither address is redacted.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct LinkTarget {
    pub url: String,
    pub referrer: String,
}

/// How a call ended.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Reply<T> {
    Value(T),
    Refusal(Refusal),
    /// The message of anything else that was thrown.
    Failure(String),
}

/// What the script tells the host at once, since its document may be gone before the host could
/// ask. A page can forge any of it.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", content = "detail", rename_all = "kebab-case")]
pub enum Message {
    Effect(Effect),
    /// The absolute URL that a timer from before the step is about to request.
    Background(String),
    /// The page has received this file.
    File(FileInfo),
    /// The clicked button stayed disabled until its write was answered.
    Guarded,
    /// The control moved away as the mouse came, and the click was kept from the page.
    Missed,
    /// The page has asked the browser for a download.
    DownloadAsked,
    /// The app uses IndexedDB, caches, a private file system or a service worker.
    DeepStorage,
    /// The app has called `showOpenFilePicker`.
    Picker(FileInput),
    /// The URL of a WebSocket that was not allowed to connect.
    BlockedSocket(String),
    /// The app wants to send this on a WebSocket. It waits for `release_message`.
    Socket(SocketMessage),
    /// One of the script's own hooks threw this.
    Failure(String),
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct SocketMessage {
    /// Its number in its document.
    pub number: u32,
    /// The socket's, with `http` for `ws`, so that it has the origin of the app's pages.
    pub url: String,
    /// Its first MiB, read as UTF-8.
    pub text: String,
    /// Whether a timer from before the step sent it.
    pub background: bool,
}

/// How much a scan takes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Sight {
    /// The controls that a check walks.
    Check,
    /// Also what can only be dragged, hovered over, scrolled or dropped on.
    Agent,
    /// Also the page's outline.
    Reader,
}

/// One document, as it is rendered.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Scan {
    pub url: String,
    /// The URL without a fragment that only names an element.
    pub route: String,
    /// The name of the dialog or menu on top.
    pub overlay: Option<String>,
    /// What that says, besides the captions of its controls.
    pub overlay_prose: Option<String>,
    pub title: String,
    pub lang: String,
    pub is_html: bool,
    pub modal: bool,
    pub may_load_more: bool,
    pub controls: Vec<ScannedControl>,
    pub texts: Vec<String>,
    /// The indices of those that are not the app's own words.
    pub quoted: Vec<usize>,
    /// The whole of each text that is cut short, with its index.
    pub long_texts: Vec<(usize, String)>,
    pub pictures: u32,
    /// What a development server's error overlay says.
    pub dev_error: Option<String>,
    pub headings: Vec<String>,
    pub messages: Vec<String>,
    pub marked: Vec<Marked>,
    pub layout: Layout,
    /// JSON from the app's `window.__scout.read()`.
    pub exposed: Option<String>,
    /// Differs when the document's storage or cookies do.
    pub storage: String,
    /// The URL of each style sheet, or the file that a development server made it from.
    pub sheets: Vec<String>,
    pub frames: Vec<VisibleFrame>,
    pub outline: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ScannedControl {
    /// The element's number in its document.
    pub element: u32,
    pub role: Role,
    pub name: String,
    pub flags: Vec<Flag>,
    pub test_id: Option<String>,
    pub detail: Detail,
}

/// An `iframe` element that can be seen.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
pub struct VisibleFrame {
    pub element: u32,
    pub landmarks: String,
    /// Whether it is outside the dialog or menu that is on top.
    pub behind: bool,
}

/// How far to run a document's timers and animations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Advance {
    /// Counted from the step's action.
    pub horizon_ms: u64,
    pub clock: ClockMode,
    pub arrivals: Arrivals,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ClockMode {
    /// Timers are fired early.
    Fast,
    /// Timers are waited for.
    Real,
}

/// What has come over the network that the page may not have taken in yet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct Arrivals {
    /// A script, which may still be compiling.
    pub script: bool,
    /// The answer to a `fetch` of the step's.
    pub answer: bool,
    /// How many of the step's other fetches have no answer.
    pub unanswered: usize,
}

/// How far a document got towards the horizon.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// Whether nothing more is due before the horizon.
    pub rested: bool,
    pub later: Later,
    /// By how much the document's clock was moved on.
    pub skipped_ms: f64,
    /// The text that shows now, which a timer may be about to take away.
    pub passing: Vec<String>,
}

/// What a step has caused that is due after the horizon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Later {
    Nothing,
    /// Only `setInterval` timers.
    Intervals,
    More,
}

/// CSS pixels from the corner of a document's viewport.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// Where a click reaches an element, or what is in the way.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Aim {
    At(Point),
    Covered { by: String },
}

/// What is left to do after a field has been made ready for a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Prepared {
    /// The field has the focus, and its text is selected.
    NeedsTyping,
    /// Likewise, and it is a one-line field, in which a key stroke does no more than type.
    TakesKeys,
    /// Likewise, and it listens for each key, as a masked field does.
    NeedsKeys,
    /// Likewise, and it holds one character, so the app may pass the focus on after each.
    NeedsSlowKeys,
    /// No typing could set the field, so the script has set it.
    Done,
}

/// Values to try on a copy of a field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Trial {
    pub element: u32,
    pub values: Vec<String>,
}

/// How the wait for a selector ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Readiness {
    pub met: bool,
    /// How many frames can be seen. The selector was not looked for in those.
    pub frames: u32,
}

/// What the page is told about a file, where the file on disk cannot say it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileLabel {
    pub name: String,
    pub mime_type: String,
}

/// How the handing over of files ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
pub struct Delivered {
    /// Whether the app emptied the input afterwards.
    pub cleared: bool,
}

/// A file input that a scan may not have listed.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct AdoptedInput {
    pub element: u32,
    pub input: FileInput,
}

/// A file whose bytes the script has received in chunks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReceivedFile {
    pub name: String,
    pub mime_type: String,
    /// Its path in the folder that it came with, or else nothing.
    pub path: String,
}

/// The keys and values in an origin's `localStorage` and `sessionStorage`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct WebStorage {
    pub local: Vec<(String, String)>,
    pub session: Vec<(String, String)>,
}

/// An origin's IndexedDB databases, as Playwright's state files have them. Only the page script
/// looks inside.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Databases(#[ts(type = "unknown[]")] pub Vec<serde_json::Value>);

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fetched {
    pub text: String,
    /// Its `SourceMap` header.
    pub map_url: Option<String>,
}
