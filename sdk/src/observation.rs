//! What Scout saw in the browser.

use std::fmt;

pub use crate::bindings::imports::observation::{
    Attachment, AxeViolation, ConsoleEntry, Control, ControlFlags, Effect, Extra, FileInfo,
    FileInput, Finding, Look, Marked, Measurement, Move, Outcome, Page, Rect, Request, Severity,
    Step,
};

impl Step {
    /// The problems that `find` sees on the page now, and did not see on the same screen before the action.
    pub fn new_problems<T: PartialEq>(&self, find: impl Fn(&Page) -> Vec<T>) -> Vec<T> {
        let known = self.before_on_same_screen().map(&find).unwrap_or_default();
        find(self.page())
            .into_iter()
            .filter(|problem| !known.contains(problem))
            .collect()
    }

    /// The page at the end of the step.
    pub fn page(&self) -> &Page {
        &self
            .looks
            .last()
            .expect("a step has at least one look")
            .page
    }

    /// The page before the action, if the action stayed on its screen.
    pub fn before_on_same_screen(&self) -> Option<&Page> {
        self.before
            .as_ref()
            .filter(|before| before.screen == self.page().screen)
    }

    /// The details of each effect of one kind.
    pub fn effects_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.effects
            .iter()
            .filter(move |effect| effect.kind == kind)
            .map(|effect| effect.detail.as_str())
    }

    /// The requests that the action caused, without those of earlier timers.
    pub fn caused_requests(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter().filter(|request| !request.background)
    }

    /// The writes that the action caused and that Scout let out.
    pub fn writes(&self) -> impl Iterator<Item = &Request> {
        self.caused_requests()
            .filter(|request| request.write && request.blocked.is_none())
    }
}

impl Page {
    /// The control with this number.
    pub fn control(&self, number: u32) -> Option<&Control> {
        self.controls
            .iter()
            .find(|control| control.number == number)
    }
}

impl Control {
    /// Whether any of these flags is set.
    pub fn is(&self, flags: ControlFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether the app hides it from screen readers.
    pub fn is_aria_hidden(&self) -> bool {
        self.extras.iter().any(|extra| extra.name == "aria-hidden")
    }

    /// `button "Save"`; for a control with no name, its role and ID.
    pub fn describe(&self) -> String {
        match self.name.as_str() {
            "" => format!("{} {}", self.role, self.id),
            name => format!("{} \"{name}\"", self.role),
        }
    }
}

impl Request {
    /// Whether the server refused it or never answered. What Scout blocked has not failed.
    pub fn failed(&self) -> bool {
        self.blocked.is_none()
            && self
                .status
                .map_or(self.failure.is_some(), |status| status >= 400)
    }

    /// Whether a script made it to fetch or send data.
    pub fn is_api(&self) -> bool {
        matches!(self.kind.as_str(), "fetch" | "xhr" | "eventsource")
    }
}

impl Severity {
    /// `error`, `warning` or `info`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.verb, self.target)?;
        self.value
            .iter()
            .try_for_each(|value| write!(out, " = {value}"))
    }
}
