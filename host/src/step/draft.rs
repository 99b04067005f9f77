//! A step that is still being taken, and how it becomes a finished one.

use std::collections::HashSet;
use std::sync::Arc;

use scout_browser::{Events, SeenLog, SeenRequest};
use scout_model::action::{Action, Text};
use scout_model::control::Control;
use scout_model::event::{ConsoleEntry, Effect};
use scout_model::form::Entered;
use scout_model::network::{HoldReason, KeptAnswer, Request, RequestDetail, ResourceKind};
use scout_model::page::Page;
use scout_model::probe::Probe;
use scout_model::step::{Activity, Annotations, Look, Step, Unsettled};
use scout_model::text::{digest, shorten};
use scout_policy::dev_tools::is_dev_tool_request;
use scout_policy::forms::{Corrections, Tag};
use scout_policy::redaction::redact_body;
use scout_policy::stable::stable;
use scout_policy::writes::is_write;
use url::Url;
use vec1::Vec1;

use super::setup::StepSetup;

const MOST_NEW_TEXTS: usize = 200;
const MOST_SCRIPT_FAILURES: usize = 5;
/// A shorter text could be in any body by chance.
const SHORTEST_TELLING_TEXT: usize = 4;
const LONGEST_URL: usize = 2000;
const LONGEST_MESSAGE: usize = 300;

/// All of a step but its looks, without which it cannot be finished.
pub struct Draft {
    pub context: String,
    pub action: Action,
    /// Whether Scout itself loads another document in place of the tab's.
    pub replaces_document: bool,
    pub control: Option<Control>,
    pub probe: Option<Probe>,
    pub tag: Option<Tag>,
    pub corrections: Corrections,
    pub before: Option<Arc<Page>>,
    pub midway: Option<Arc<Page>>,
    pub activity: Activity,
}

impl Draft {
    /// Takes a finished step apart, to add a later look to it.
    pub fn reopen(step: Step) -> (Self, Vec1<Look>) {
        let draft = Self {
            context: step.context,
            replaces_document: matches!(step.action, Action::Load { .. }),
            action: step.action,
            control: step.control,
            probe: step.probe,
            tag: None,
            corrections: Corrections::default(),
            before: step.before,
            midway: step.midway,
            activity: step.activity,
        };
        (draft, step.looks)
    }

    /// Takes in what the browser saw, named and redacted.
    pub fn absorb(&mut self, setup: &StepSetup, events: Events) {
        setup.patience.note_answers(&events.requests);
        let typed = typed_texts(&self.action);
        let activity = &mut self.activity;
        let requests = events
            .requests
            .into_iter()
            .filter_map(|seen| request(setup, seen, &typed));
        activity.requests.extend(requests);
        if activity
            .requests
            .iter()
            .any(|request| request.held == Some(HoldReason::Overload))
        {
            activity.unsettled.get_or_insert(Unsettled::Overloaded);
        }
        let entries = events
            .console
            .into_iter()
            .map(|seen| console_entry(setup, seen));
        activity.console.extend(entries);
        for mut effect in events.effects {
            if let Some(text) = effect.text_mut() {
                setup.secrets.redact(text);
            }
            activity.effects.push(effect);
        }
        activity.button_was_guarded |= events.button_was_guarded;
        for failure in events.script_failures {
            let failure = message(setup, &failure);
            let failures = &mut activity.script_failures;
            if failures.len() < MOST_SCRIPT_FAILURES && !failures.contains(&failure) {
                failures.push(failure);
            }
        }
    }

    /// What the old document said as it left is no part of a load.
    pub fn forget_previous_document(&mut self) {
        let mut requests = self.activity.requests.iter();
        if let Some(arrival) = requests.find(|request| request.kind == ResourceKind::Document) {
            self.activity
                .console
                .retain(|entry| entry.order > arrival.order);
        }
    }

    pub fn finish(mut self, looks: Vec1<Look>) -> Step {
        let end = &looks.last().page;
        let has_changed = || {
            self.before
                .as_ref()
                .is_some_and(|before| !before.looks_like(end))
        };
        if self.activity.effects.is_empty() && has_changed() {
            self.activity.effects.push(Effect::Value);
        }
        Step {
            new_text: self.new_text(&looks),
            context: self.context,
            action: self.action,
            control: self.control,
            probe: self.probe,
            before: self.before,
            midway: self.midway,
            looks,
            activity: self.activity,
            annotations: Annotations::default(),
        }
    }

    fn new_text(&self, looks: &[Look]) -> Vec<String> {
        let earlier = self.before.iter().flat_map(|page| &page.live.texts);
        let mut seen: HashSet<&String> = earlier.collect();
        let mut new_text: Vec<String> = looks
            .iter()
            .flat_map(|look| &look.page.live.texts)
            .chain(&self.activity.passing_text)
            .filter(|text| seen.insert(text))
            .take(MOST_NEW_TEXTS)
            .cloned()
            .collect();
        // Announcements come first, since readers take only the first few.
        new_text.sort_by_cached_key(|text| {
            let mut messages = looks.iter().flat_map(|look| &look.page.messages);
            !messages.any(|message| message.contains(text))
        });
        new_text
    }
}

/// A beacon only reports, though it travels as a POST.
pub fn asks_for_change(request: &SeenRequest) -> bool {
    request.kind != ResourceKind::Ping && is_write(&request.method, &request.body)
}

fn typed_texts(action: &Action) -> Vec<&str> {
    match action {
        Action::Fill {
            text: Text::Chosen(text) | Text::Given(text),
            ..
        } => vec![text],
        Action::Submit { entries, .. } => {
            let texts = entries.iter().filter_map(|entry| match &entry.value {
                Entered::Text(text) => Some(text.as_str()),
                _ => None,
            });
            texts.collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a request holds a file, or one of the texts.
fn carries_input(request: &SeenRequest, typed: &[&str]) -> bool {
    let has_file = request.body.contains("; filename=")
        || (request.detail.hides_body && asks_for_change(request));
    has_file
        || typed
            .iter()
            .any(|text| text.len() >= SHORTEST_TELLING_TEXT && request.body.contains(text))
}

/// Nothing for a request of a development server's own tools.
fn request(setup: &StepSetup, seen: SeenRequest, typed: &[&str]) -> Option<Request> {
    let url = Url::parse(&setup.secrets.redacted_url(&seen.url)).ok()?;
    if is_dev_tool_request(&url) {
        return None;
    }
    let mut detail = RequestDetail {
        carries_input: carries_input(&seen, typed),
        sent: seen.body.clone(),
        ..seen.detail.clone()
    };
    if let Some(inner) = &mut detail.inner_error {
        inner.message = message(setup, &inner.message);
    }
    if let Some(KeptAnswer::Text(text)) = &mut detail.kept_answer {
        *text = setup.secrets.redacted(&redact_body(text).text).into();
    }
    Some(Request {
        url: shorten(&setup.site.relative(&url), LONGEST_URL),
        route: setup.site.route(&url),
        own_origin: setup.site.owns(&url),
        write: asks_for_change(&seen),
        body_digest: body_digest(&seen.body),
        method: seen.method,
        kind: seen.kind,
        background: seen.background,
        status: seen.status,
        failure: seen.failure,
        held: seen.held,
        order: seen.order,
        detail,
    })
}

/// A multipart body starts with its boundary, which differs each time and is left out.
fn body_digest(body: &str) -> Option<String> {
    let first_line = body.lines().next()?;
    if first_line.starts_with("--") {
        Some(digest(body.replace(first_line, "")))
    } else {
        Some(digest(body))
    }
}

fn console_entry(setup: &StepSetup, seen: SeenLog) -> ConsoleEntry {
    ConsoleEntry {
        kind: seen.kind,
        text: message(setup, &seen.text),
        own_origin: seen
            .source
            .is_none_or(|source| setup.site.owns_text(&source)),
        order: seen.order,
        while_leaving: seen.while_leaving,
        stack: seen.stack,
    }
}

/// A text from the page, in a form that is the same in every run.
fn message(setup: &StepSetup, text: &str) -> String {
    shorten(&stable(&setup.secrets.redacted(text)), LONGEST_MESSAGE)
}
