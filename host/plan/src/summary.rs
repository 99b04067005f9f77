//! All that a planner learns of a step.
//!
//! A live run and a merge both plan from summaries, and a journal stores every field of one. So
//! whatever a planner comes to need is added here once, and the two cannot drift apart.

use std::collections::BTreeSet;
use std::sync::Arc;

use scout_model::action::Action;
use scout_model::control::{Control, Detail};
use scout_model::is_default;
use scout_model::network::{Request, Saved};
use scout_model::page::{LiveContent, Page};
use scout_model::step::{FIRST_LOOK_MS, Step, Unsettled};
use serde::{Deserialize, Serialize};
use vec1::Vec1;

/// Stands for whatever text a field holds. Only whether it is empty matters to a plan.
const SOME_TEXT: &str = "…";

/// `P` is a page, or in a journal its index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepSummary<P = Arc<Page>> {
    pub action: Action,
    /// The time and the page of each look.
    pub looks: Vec1<(u64, P)>,
    /// The page between the typing and the Enter or the submit.
    pub midway: Option<P>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traffic: Traffic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mishaps: Mishaps,
}

/// The requests that an action caused. The default is none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    /// `METHOD ROUTE` of each API call and each write.
    pub calls: BTreeSet<String>,
    /// Those of them that were held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: BTreeSet<String>,
    /// Those of them that the app took.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saved: BTreeSet<Saved>,
    pub writes: bool,
    pub deletes: bool,
    /// Whether the page is itself the answer to a form, and so has no address to be loaded by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_on_posted_page: bool,
}

/// What kept a step from being all that it should. The default is nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mishaps {
    /// Whether something lay over the control, so that the click could not land.
    pub covered: bool,
    /// Whether the write that the action was for was held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut_short: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unsettled: Option<Unsettled>,
    /// `METHOD ROUTE` of each request that was taken for a long poll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub long_polls: BTreeSet<String>,
    pub setup_failed: bool,
    pub script_failures: Vec<String>,
}

impl StepSummary {
    pub fn of(step: &Step) -> Self {
        // A look at a page on which nothing has happened shares the page of the look before it.
        let mut latest: Option<(Arc<Page>, Arc<Page>)> = None;
        let looks = step.looks.mapped_ref(|look| {
            let same = latest
                .take()
                .filter(|(page, _)| Arc::ptr_eq(page, &look.page));
            let pair = same.unwrap_or_else(|| (look.page.clone(), summarise_page(&look.page)));
            let (_, summary) = latest.insert(pair);
            (look.after_ms, summary.clone())
        });
        let activity = &step.activity;
        Self {
            action: step.action.clone(),
            looks,
            midway: step.midway.as_deref().map(summarise_page),
            traffic: Traffic::of(step),
            mishaps: Mishaps {
                covered: activity.cover().is_some(),
                cut_short: step.is_cut_short(),
                unsettled: activity.unsettled.clone(),
                long_polls: activity.long_polls.clone(),
                setup_failed: activity.setup_failure.is_some(),
                script_failures: activity.script_failures.clone(),
            },
        }
    }

    /// A step that did nothing but lead to a page.
    pub fn quiet(action: Action, page: Arc<Page>) -> Self {
        Self {
            action,
            looks: Vec1::new((FIRST_LOOK_MS, page)),
            midway: None,
            traffic: Traffic::default(),
            mishaps: Mishaps::default(),
        }
    }

    /// The page at the end.
    pub fn page(&self) -> &Arc<Page> {
        &self.looks.last().1
    }

    /// The typing that came before the Enter or the submit, as a step of its own.
    pub fn first_half(&self) -> Option<Self> {
        Some(Self::quiet(self.action.first_half()?, self.midway.clone()?))
    }
}

impl<P> StepSummary<P> {
    /// The same step with each page in another form, if all of them have one.
    pub fn map_pages<Q>(&self, mut change: impl FnMut(&P) -> Option<Q>) -> Option<StepSummary<Q>> {
        let looks = self
            .looks
            .iter()
            .map(|(after_ms, page)| Some((*after_ms, change(page)?)));
        let looks: Vec<(u64, Q)> = looks.collect::<Option<_>>()?;
        let midway = match &self.midway {
            Some(page) => Some(change(page)?),
            None => None,
        };
        Some(StepSummary {
            action: self.action.clone(),
            looks: looks.try_into().ok()?,
            midway,
            traffic: self.traffic.clone(),
            mishaps: self.mishaps.clone(),
        })
    }
}

impl Traffic {
    fn of(step: &Step) -> Self {
        let calls = step
            .caused_requests()
            .filter(|request| request.kind.is_api() || request.write || request.is_held_write())
            .map(Request::label);
        Self {
            calls: calls.collect(),
            held: step.held_writes(),
            saved: step.saved(),
            writes: step.wrote(),
            deletes: step.caused_requests().any(Request::deletes),
            ends_on_posted_page: step.ends_on_posted_page(),
        }
    }
}

/// The page without its text, without what its fields hold, and without what differs from one tab
/// to another.
fn summarise_page(page: &Page) -> Arc<Page> {
    let controls = page.controls.iter().zip(1..);
    Arc::new(Page {
        screen: page.screen.clone(),
        route: page.route.clone(),
        overlay: page.overlay.clone(),
        url: page.url.clone(),
        title: page.title.clone(),
        lang: page.lang.clone(),
        is_html: page.is_html,
        modal: page.modal,
        may_load_more: page.may_load_more,
        headings: page.headings.clone(),
        messages: page.messages.clone(),
        controls: controls
            .map(|(control, number)| summarise_control(control, number))
            .collect(),
        marked: page.marked.clone(),
        exposed: page.exposed.clone(),
        live: LiveContent::default(),
    })
}

fn summarise_control(control: &Control, number: u32) -> Control {
    let detail = &control.detail;
    let value = match detail.value.as_deref() {
        Some(text) if !text.is_empty() && !control.is_native_select() => Some(SOME_TEXT),
        value => value,
    };
    Control {
        number,
        id: control.id.clone(),
        short_id: None,
        family: control.family.clone(),
        test_id: control.test_id.clone(),
        role: control.role,
        name: control.name.clone(),
        flags: control.flags,
        leads_to: control.leads_to.clone(),
        detail: Detail {
            tag: detail.tag.clone(),
            bounds: detail.bounds,
            value: value.map(str::to_owned),
            options: detail.options.clone(),
            form: detail.form,
            discloses: detail.discloses,
            ..Detail::default()
        },
    }
}
