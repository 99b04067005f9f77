//! One action and all that followed from it.
//!
//! `wit/observation.wit` documents the fields that plugins see.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vec1::Vec1;

use crate::action::Action;
use crate::control::Control;
use crate::event::{ConsoleEntry, Effect};
use crate::evidence::Clue;
use crate::form::Field;
use crate::id::ScreenId;
use crate::mouse::ScrollPosition;
use crate::network::{HoldReason, Request, ResourceKind, Saved};
use crate::page::Page;
use crate::probe::Probe;
use crate::upload::{Attachment, FileInput};

/// When a step first looks at the page. By then debounces and transitions are over, and a toast
/// still shows.
pub const FIRST_LOOK_MS: u64 = 1000;

/// A step that has ended. It always has a page to show for it.
#[derive(Debug, Clone)]
pub struct Step {
    /// The name of the context that it was taken in.
    pub context: String,
    pub action: Action,
    /// The control that was acted on, as it was before.
    pub control: Option<Control>,
    /// How Scout took the action differently on purpose, if it did.
    pub probe: Option<Probe>,
    /// Nothing for a tab's first load.
    pub before: Option<Arc<Page>>,
    /// The page between the typing and the Enter or the submit.
    pub midway: Option<Arc<Page>>,
    pub looks: Vec1<Look>,
    /// Text that was not there before.
    pub new_text: Vec<String>,
    pub activity: Activity,
    pub annotations: Annotations,
}

#[derive(Debug, Clone)]
pub struct Look {
    /// The page's clock, counted from the step's action.
    pub after_ms: u64,
    pub page: Arc<Page>,
}

/// What happened during a step. The default is that nothing did.
#[derive(Debug, Clone, Default)]
pub struct Activity {
    pub requests: Vec<Request>,
    pub console: Vec<ConsoleEntry>,
    pub effects: Vec<Effect>,
    pub attachments: Vec<Attachment>,
    /// What the page showed between its looks.
    pub passing_text: Vec<String>,
    /// Why the page was not at rest when Scout stopped waiting, if it was not.
    pub unsettled: Option<Unsettled>,
    /// `METHOD ROUTE` of each request that Scout left open because it looked like a long poll.
    pub long_polls: BTreeSet<String>,
    /// When the page's clock was first moved on, which a finding could be due to. It is on one
    /// scale with the `order` of requests.
    pub first_jump: Option<u32>,
    /// Whether the clicked button stayed disabled until its write was answered, so that no second
    /// click could have landed.
    pub button_was_guarded: bool,
    /// Errors in Scout's own page script, because of which it may have missed something.
    pub script_failures: Vec<String>,
    /// Which step of the context's set-up failed after this load, and why.
    pub setup_failure: Option<String>,
    /// How a flow broke on this page, as a sentence.
    pub flow_failure: Option<String>,
    pub scrolled_to: Option<ScrollPosition>,
    /// A file input that no kind of fixture fits.
    pub unfit_input: Option<FileInput>,
    /// The fields that the action could fill, as they were before it did.
    pub fields: Vec<Field>,
    /// Those of a form that is still there after it was sent, as they are then.
    pub fields_afterwards: Vec<Field>,
    /// What kept a filled form's button from being clicked.
    pub lingering_popup: Option<String>,
    /// The project's paths of the files that the page downloaded.
    pub saved_downloads: Vec<String>,
}

/// Why a step says too little to pass or to fail. A request is `METHOD ROUTE`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum Unsettled {
    #[error("{0} had no answer within settleTimeoutMs")]
    Unanswered(String),
    #[error("the page was still busy when Scout stopped waiting")]
    Restless,
    #[error("{0} kept answering 429, though Scout slowed down")]
    RateLimited(String),
    #[error("the page made more requests at once than the browser can hold for Scout")]
    Overloaded,
}

/// What is known about a step from elsewhere than its own tab's events.
#[derive(Debug, Clone, Default)]
pub struct Annotations {
    /// Where the same action leads in the baseline.
    pub baseline_to: Option<ScreenId>,
    /// What the same action saves in the baseline.
    pub baseline_saved: Vec<Saved>,
    pub axe: Vec<AxeViolation>,
    /// Whether it is a step of a hunt's walk.
    pub is_roaming: bool,
    /// What makes its last page look as if it were loading. Only a hunt asks.
    pub waiting: Option<Clue>,
}

/// What the project's copy of axe-core found.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct AxeViolation {
    pub rule: String,
    pub help: String,
    /// `minor`, `moderate`, `serious` or `critical`.
    pub impact: Option<String>,
    pub targets: Vec<String>,
}

impl Step {
    /// A step of which only the action and the looks are known.
    pub fn quiet(context: impl Into<String>, action: Action, looks: Vec1<Look>) -> Self {
        Self {
            context: context.into(),
            action,
            control: None,
            probe: None,
            before: None,
            midway: None,
            looks,
            new_text: Vec::new(),
            activity: Activity::default(),
            annotations: Annotations::default(),
        }
    }

    /// The typing that came before the Enter or the submit, as a step of its own.
    pub fn first_half(&self) -> Option<Self> {
        let look = Look {
            after_ms: FIRST_LOOK_MS,
            page: self.midway.clone()?,
        };
        Some(Self {
            control: self.control.clone(),
            ..Self::quiet(&self.context, self.action.first_half()?, Vec1::new(look))
        })
    }

    /// The page at the end.
    pub fn page(&self) -> &Arc<Page> {
        &self.looks.last().page
    }

    /// How much of the page's time it covers.
    pub fn duration_ms(&self) -> u64 {
        self.looks.last().after_ms
    }

    /// The requests that the action caused, without those of earlier timers.
    pub fn caused_requests(&self) -> impl Iterator<Item = &Request> {
        let requests = self.activity.requests.iter();
        requests.filter(|request| !request.background)
    }

    pub fn wrote(&self) -> bool {
        self.caused_requests().any(|request| request.write)
    }

    /// Whether it only went where its control, a link, leads.
    pub fn followed_link(&self) -> bool {
        let destination = self
            .control
            .as_ref()
            .and_then(|link| link.leads_to.as_ref());
        !self.wrote() && destination == Some(&self.page().screen)
    }

    /// Whether it ends in another document than it began in, if it began in any.
    pub fn has_new_document(&self) -> bool {
        let document = &self.page().live.document;
        let before = self.before.as_ref();
        before.is_none_or(|before| before.live.document != *document)
    }

    /// Whether its page is itself the answer to a form.
    pub fn ends_on_posted_page(&self) -> bool {
        let requests = self.caused_requests();
        let documents = requests.filter(|request| request.kind == ResourceKind::Document);
        documents.last().is_some_and(|last| last.method != "GET")
    }

    /// The writes to the app that the action caused, and that the app took.
    pub fn saved(&self) -> BTreeSet<Saved> {
        let taken = self
            .caused_requests()
            .filter(|request| request.write && request.own_origin && request.has_succeeded());
        let saved = |request: &Request| {
            Some(Saved {
                request: request.label(),
                status: request.status?,
            })
        };
        taken.filter_map(saved).collect()
    }

    /// `METHOD ROUTE` of each write that was held.
    pub fn held_writes(&self) -> BTreeSet<String> {
        let held = self.caused_requests().filter(|one| one.is_held_write());
        held.map(Request::label).collect()
    }

    /// Whether the write that the action was for was held. The page then shows how it takes a
    /// failure that Scout made up, which says nothing about where the action leads.
    pub fn is_cut_short(&self) -> bool {
        self.activity.requests.iter().any(cuts_short)
    }

    /// The part of a step that came before it was cut short. It ends on the page that it began on.
    pub fn before_the_cut(&self) -> Option<Self> {
        let requests = &self.activity.requests;
        let cut = requests.iter().position(cuts_short)?;
        let look = Look {
            after_ms: self.duration_ms(),
            page: self.before.as_ref().unwrap_or(self.page()).clone(),
        };
        let mut part = Self {
            looks: Vec1::new(look),
            new_text: Vec::new(),
            annotations: Annotations::default(),
            ..self.clone()
        };
        let activity = &mut part.activity;
        activity.requests.truncate(cut + 1);
        activity
            .console
            .retain(|entry| entry.order < requests[cut].order);
        activity.attachments.clear();
        Some(part)
    }
}

fn cuts_short(request: &Request) -> bool {
    !request.background && matches!(request.held, Some(HoldReason::Delete | HoldReason::Write))
}

impl Activity {
    /// Forgets that a click could not land, and gives what kept it from that.
    pub fn take_cover(&mut self) -> Option<String> {
        let cover = self.cover().map(Into::into);
        self.effects
            .retain(|effect| !matches!(effect, Effect::Covered(_)));
        cover
    }

    /// What kept the click from landing, if anything did.
    pub fn cover(&self) -> Option<&str> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Covered(cover) => Some(cover.as_str()),
            _ => None,
        })
    }
}
