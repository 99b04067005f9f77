//! What Scout saw in the browser.

use std::fmt;

use crate::bindings::imports::atlas::KnownControl;
pub use crate::bindings::imports::observation::{
    Attachment, AxeViolation, ConsoleEntry, Control, ControlFlags, Effect, Extra, FileInfo,
    FileInput, Finding, Look, Marked, Measurement, Move, Outcome, Page, Rect, Request, Severity,
    Step,
};

impl Step {
    /// The problems that `find` sees on the page now, and did not see on the same screen before
    /// the action.
    pub fn new_problems<T: PartialEq>(&self, find: impl Fn(&Page) -> Vec<T>) -> Vec<T> {
        let known = self.before_on_same_screen().map(&find).unwrap_or_default();
        find(self.page())
            .into_iter()
            .filter(|problem| !known.contains(problem))
            .collect()
    }

    /// The page at the end of the step.
    pub fn page(&self) -> &Page {
        let last = self.looks.last().expect("a step has at least one look");
        &last.page
    }

    /// The page before the action, if the action stayed on its screen.
    pub fn before_on_same_screen(&self) -> Option<&Page> {
        self.before
            .as_ref()
            .filter(|before| before.screen == self.page().screen)
    }

    /// Which step of the context's set-up failed after this load, and why.
    pub fn setup_failure(&self) -> Option<&str> {
        values(&self.extras, "setup-failure").next()
    }

    /// Errors in the script that Scout runs in the page, because of which it may have missed
    /// something.
    pub fn script_failures(&self) -> impl Iterator<Item = &str> {
        values(&self.extras, "script-failure")
    }

    /// The part of its new text that was gone again by its end.
    pub fn passing_text(&self) -> impl Iterator<Item = &str> {
        values(&self.extras, "passing-text")
    }

    /// How a flow broke on this page, if one did.
    pub fn flow_failure(&self) -> Option<&str> {
        values(&self.extras, "flow-failure").next()
    }

    /// How far a scroll went, and how far it could go, in pixels.
    pub fn scroll_position(&self) -> Option<(i32, i32)> {
        let number = |name| values(&self.extras, name).next()?.parse().ok();
        number("scroll-top").zip(number("scroll-end"))
    }

    /// The project's paths of the files that the page downloaded.
    pub fn saved_downloads(&self) -> impl Iterator<Item = &str> {
        values(&self.extras, "saved-download")
    }

    /// Why the step is inconclusive, if it is.
    pub fn why_unsettled(&self) -> Option<&str> {
        values(&self.extras, "unsettled").next()
    }

    /// `METHOD ROUTE` of each write that the app took from this action in the baseline.
    pub fn baseline_saved(&self) -> impl Iterator<Item = &str> {
        values(&self.extras, "baseline-saved").chain(self.baseline_redirected())
    }

    /// Those of them that the app answered with a redirect.
    pub fn baseline_redirected(&self) -> impl Iterator<Item = &str> {
        values(&self.extras, "baseline-saved-and-redirected")
    }

    /// Whether Scout held the write that the action was for.
    pub fn is_cut_short(&self) -> bool {
        has(&self.extras, "cut-short")
    }

    /// Whether the clicked button stayed disabled until its write was answered.
    pub fn button_was_guarded(&self) -> bool {
        has(&self.extras, "button-was-guarded")
    }

    /// The name of the input to which a probe gave a text of its own, and that text.
    pub fn varied_input(&self) -> Option<(&str, &str)> {
        let first = |name| values(&self.extras, name).next();
        first("varied-input").zip(first("varied-text"))
    }

    /// `METHOD ROUTE` of the request whose answer a probe staged, and `fails`, `late` or `altered`.
    pub fn fault(&self) -> Option<(&str, &str)> {
        let first = |name| values(&self.extras, name).next();
        first("fault-request").zip(first("fault"))
    }

    /// Whether its last look follows a fresh load of the page on which it began.
    pub fn was_reloaded(&self) -> bool {
        has(&self.extras, "reloaded")
    }

    /// Whether it is part of a hunt's walk, which leaves pages in states that nobody designed.
    pub fn is_roaming(&self) -> bool {
        has(&self.extras, "roaming")
    }

    /// In a hunt, the words by which the page says at the end that it is still loading.
    pub fn waiting_text(&self) -> Option<&str> {
        values(&self.extras, "waiting-text").next()
    }

    /// Likewise, a CSS selector for the spinner or the skeleton that it shows.
    pub fn waiting_selector(&self) -> Option<&str> {
        values(&self.extras, "waiting-selector").next()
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
    /// What a development server's error overlay says, if one is open.
    pub fn dev_error(&self) -> Option<&str> {
        values(&self.extras, "dev-error").next()
    }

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
        values(&self.extras, "aria-hidden").next().is_some()
    }

    /// Whether its class or its cursor says that it is switched off, though it takes clicks.
    pub fn looks_disabled(&self) -> bool {
        has(&self.extras, "looks-disabled")
    }

    /// Whether it is in the navigation, header or footer.
    pub fn is_in_shell(&self) -> bool {
        has(&self.extras, "shell")
    }

    /// Whether it looks as if it can be dragged. Only an agent's tabs say so.
    pub fn is_draggable(&self) -> bool {
        has(&self.extras, "draggable")
    }

    /// Whether it is listed because it reacts to the mouse lying over it, or to a right or double
    /// click.
    pub fn is_hoverable(&self) -> bool {
        has(&self.extras, "hoverable")
    }

    /// A link's absolute URL, without a fragment that names an element of its page.
    pub fn href(&self) -> Option<&str> {
        values(&self.extras, "href").next()
    }

    /// What to call a control with no name: its ID without its screen, which is the same on every
    /// screen that shows it. Any other control gives its whole ID.
    pub fn short_id(&self) -> &str {
        values(&self.extras, "short-id").next().unwrap_or(&self.id)
    }

    /// `button "Save"`; for a control with no name, its role and ID.
    pub fn describe(&self) -> String {
        match self.name.as_str() {
            "" => format!("{} {}", self.role, self.id),
            name => format!("{} \"{name}\"", self.role),
        }
    }
}

impl KnownControl {
    /// Whether it stands for the rows of a list, whose names and places change with their data.
    pub fn is_row(&self) -> bool {
        values(&self.extras, "row").next().is_some()
    }
}

impl Request {
    /// Whether the server refused it or never answered. What Scout blocked has not failed.
    pub fn failed(&self) -> bool {
        let went_wrong = match self.status {
            Some(status) => status >= 400 || self.inner_error().is_some(),
            None => self.failure.is_some(),
        };
        went_wrong && self.blocked.is_none()
    }

    /// The failure that GraphQL, tRPC or JSON-RPC reports inside an answer that HTTP calls a
    /// success.
    pub fn inner_error(&self) -> Option<&str> {
        values(&self.extras, "inner-error").next()
    }

    /// The status, or for an inner error the one that its code stands for, if that is known.
    pub fn true_status(&self) -> Option<u16> {
        match self.inner_error() {
            Some(_) => values(&self.extras, "inner-status").next()?.parse().ok(),
            None => self.status,
        }
    }

    /// Whether the app or a navigation called it off.
    pub fn was_cancelled(&self) -> bool {
        has(&self.extras, "cancelled")
    }

    /// Whether Scout made up its answer or its failure, as an agent or a flow asked.
    pub fn is_mocked(&self) -> bool {
        has(&self.extras, "mocked")
    }

    /// Whether it has a body that the browser does not show, such as a file or a stream.
    pub fn hides_body(&self) -> bool {
        has(&self.extras, "hides-body")
    }

    /// Whether it holds a file, or a text that the step typed.
    pub fn carries_input(&self) -> bool {
        has(&self.extras, "carries-input")
    }

    /// Whether it began with the second half of a double click.
    pub fn follows_second_click(&self) -> bool {
        has(&self.extras, "follows-second-click")
    }

    /// In a hunt, the JSON that a read was answered with.
    pub fn answer(&self) -> Option<crate::Value> {
        serde_json::from_str(values(&self.extras, "answer").next()?).ok()
    }

    /// `METHOD ROUTE`
    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.route)
    }

    /// Whether a script made it to fetch or send data.
    pub fn is_api(&self) -> bool {
        matches!(self.kind.as_str(), "fetch" | "xhr" | "eventsource")
    }
}

impl ConsoleEntry {
    /// Whether the tab was on its way to another document, which cancels the requests of this one.
    pub fn came_while_leaving(&self) -> bool {
        has(&self.extras, "while-leaving")
    }
}

impl Finding {
    /// Its name in every run.
    pub fn id(&self) -> Option<&str> {
        values(&self.extras, "id").next()
    }

    /// Whether the team has accepted it, so that it fails nothing.
    pub fn is_known(&self) -> bool {
        has(&self.extras, "known")
    }

    /// The screen where it shows.
    pub fn screen(&self) -> Option<&str> {
        values(&self.extras, "screen").next()
    }

    /// As `scout check --format json` gives it, if there is any.
    pub fn evidence(&self) -> Option<crate::Value> {
        serde_json::from_str(values(&self.extras, "evidence").next()?).ok()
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
        if let Some(value) = &self.value {
            write!(out, " = {value}")?;
        }
        Ok(())
    }
}

fn has(extras: &[Extra], name: &str) -> bool {
    values(extras, name).next().is_some()
}

/// The value of each extra with this name.
fn values<'a>(extras: &'a [Extra], name: &'a str) -> impl Iterator<Item = &'a str> {
    extras
        .iter()
        .filter(move |extra| extra.name == name)
        .map(|extra| extra.value.as_str())
}
