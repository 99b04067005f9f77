//! What a tab has done since its step began.

use scout_model::event::{ConsoleKind, Effect};
use scout_model::evidence::StackFrame;
use scout_model::network::{HoldReason, RequestDetail, ResourceKind};
use scout_model::text::shorten;
use scout_model::upload::FileInfo;

/// The most entries in any one list, which bounds what a long-lived or noisy page can make Scout
/// hold.
pub const MOST_EVENTS: usize = 2000;
const MOST_SCRIPT_FAILURES: usize = 20;
const LONGEST_DETAIL: usize = 600;

/// Nothing in it has been redacted yet.
#[derive(Debug, Default)]
pub struct Events {
    pub requests: Vec<SeenRequest>,
    pub console: Vec<SeenLog>,
    /// Each different effect, once.
    pub effects: Vec<Effect>,
    /// The files that the page was seen to receive.
    pub files: Vec<FileInfo>,
    /// Whether the clicked button stayed disabled until its write was answered.
    pub button_was_guarded: bool,
    /// Whether the latest click was kept from the page, because its control had moved away.
    pub has_missed: bool,
    pub has_asked_for_download: bool,
    /// Each different error in the page script's hooks, or in a call that nobody awaited.
    pub script_failures: Vec<String>,
}

/// A request as the browser reported it. Each hop of a redirect is one.
#[derive(Debug, Clone, PartialEq)]
pub struct SeenRequest {
    pub method: String,
    /// Absolute, and without its fragment.
    pub url: String,
    pub kind: ResourceKind,
    /// Empty if it is too long for the browser to report.
    pub body: String,
    /// Whether a timer from before the step made it.
    pub background: bool,
    pub status: Option<u16>,
    /// Why it got no answer, unless it was cancelled or held.
    pub failure: Option<String>,
    pub held: Option<HoldReason>,
    /// When it was answered, failed or else began, on one scale with the `order` of logs.
    /// Where the page may hear of the end first, it keeps its beginning: if it is cancelled, or is
    /// held and is no `fetch` or document.
    pub order: u32,
    /// How many calls to the same path had been answered in this step when it began.
    pub repeats: usize,
    /// Whether it began after the tab had come to another page in this step.
    pub follows_arrival: bool,
    pub detail: RequestDetail,
}

/// An error or a warning in the console.
#[derive(Debug, Clone, PartialEq)]
pub struct SeenLog {
    pub kind: ConsoleKind,
    pub text: String,
    /// The URL of the script that it came from.
    pub source: Option<String>,
    pub stack: Vec<StackFrame>,
    pub order: u32,
    /// Whether its document was being left.
    pub while_leaving: bool,
}

impl Events {
    pub(crate) fn add_effect(&mut self, mut effect: Effect) {
        if let Some(text) = effect.text_mut() {
            *text = shorten(text, LONGEST_DETAIL);
        }
        if !self.effects.contains(&effect) {
            push_bounded(&mut self.effects, effect);
        }
    }

    pub(crate) fn add_script_failure(&mut self, message: &str) {
        let message = shorten(message, LONGEST_DETAIL);
        let failures = &mut self.script_failures;
        if failures.len() < MOST_SCRIPT_FAILURES && !failures.contains(&message) {
            failures.push(message);
        }
    }
}

/// Adds an item to a list, unless that is full.
pub fn push_bounded<T>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_EVENTS {
        list.push(item);
    }
}
