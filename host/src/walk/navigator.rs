//! Gets a walker's tab to the end of a path, by the cheapest means that gives the same page.
//!
//! In order: staying where it is; undoing the last step; loading the URL that links led to; and
//! replaying the whole way from a clean start. "The same" is [`Page::looks_like`].

use std::sync::Arc;

use scout_model::action::Action;
use scout_model::event::Effect;
use scout_model::network::ResourceKind;
use scout_model::page::Page;
use scout_model::step::Step;
use scout_policy::NetworkMode;

use super::error::{Result, WalkError};
use super::path::StepPath;
use super::rehearsal::Rehearsals;
use super::tab::WalkTab;
use super::undo::{is_harmless, way_back};
use crate::step::{Pace, Polls};

/// How much care getting to a position takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    Shortcuts,
    /// From a clean start and by every action, as a person who repeats a finding would.
    WholeWay,
}

pub struct Navigator {
    pub tab: WalkTab,
    pub rehearsals: Rehearsals,
    /// The page at the current job's position, once this tab has been there. Whenever the tab
    /// looks the same again, it is there again.
    home: Option<Arc<Page>>,
    /// The step that was taken from there, if nothing has been done since.
    last_step: Option<Arc<Step>>,
}

/// Where a tab was before it took an action. If the action fails halfway, the tab is nowhere.
pub struct Departure(Option<Arc<Page>>);

impl Navigator {
    pub fn new(tab: WalkTab) -> Self {
        Self {
            tab,
            rehearsals: Rehearsals::new(),
            home: None,
            last_step: None,
        }
    }

    pub fn forget_position(&mut self) {
        self.home = None;
        self.last_step = None;
    }

    pub fn depart(&mut self) -> Departure {
        self.last_step = None;
        Departure(self.home.take())
    }

    /// Notes the step that followed a departure, which may then be undone.
    pub fn note_step(&mut self, departure: Departure, step: Arc<Step>) {
        self.home = departure.0;
        self.rehearsals.learn_from(&step);
        self.last_step = Some(step);
    }

    /// Takes the page that the tab shows now for the position of its next action.
    pub fn stay(&mut self) {
        self.home = self.tab.page().cloned();
        self.last_step = None;
    }

    pub async fn go_to(&mut self, path: &StepPath, approach: Approach) -> Result<()> {
        if approach == Approach::WholeWay {
            self.forget_position();
        }
        let Some(end) = path.page() else {
            return Ok(());
        };
        if !self.tab.walk.is_reset_due() && self.stay_or_undo(path).await {
            return Ok(());
        }

        let mut known_pages = Vec::new();
        if approach == Approach::Shortcuts && self.is_live() && self.tab.context.setup.is_empty() {
            known_pages = self.known_pages(path);
            if self.skip_links(path, &known_pages).await {
                return Ok(());
            }
        }
        let reached = self.replay(&path.way(), &known_pages).await?;
        if let Some(page) = reached.page().filter(|page| page.screen != end.screen) {
            self.forget_position();
            return Err(WalkError::WayEndsElsewhere {
                wanted: end.screen.clone(),
                reached: page.screen.clone(),
            });
        }
        Ok(())
    }

    /// Follows a way from its last load. `known_pages` may give the page that each action led to
    /// before. Where that is showing, the app's polls have nothing to add, and are not fired.
    pub async fn replay(&mut self, way: &[Action], known_pages: &[Arc<Page>]) -> Result<StepPath> {
        self.forget_position();
        let start = way
            .iter()
            .rposition(|action| matches!(action, Action::Load { .. }));
        let pace = self.tab.pace();
        let mut path = StepPath::default();
        for (index, action) in way.iter().enumerate().skip(start.unwrap_or(0)) {
            let known = known_pages.get(index);
            let polls = if known.is_some() {
                Polls::Skip
            } else {
                Polls::Run
            };
            let mut step = self
                .tab
                .perform(action, None, Pace { polls, ..pace })
                .await?;
            if known.is_some_and(|known| !step.page().looks_like(known)) {
                step = self.tab.extend(step, pace.last_look_ms, pace).await?;
            }
            path.steps.push(Arc::new(step));
        }
        self.home = path.page().cloned();
        Ok(path)
    }

    /// A recording is served in the order since the last clean start, which leaves no shortcuts.
    fn is_live(&self) -> bool {
        self.tab.walk.config().network == NetworkMode::Live
    }

    /// Says whether the tab is at home, with no load.
    async fn stay_or_undo(&mut self, path: &StepPath) -> bool {
        let last_step = self.last_step.take();
        let (Some(home), Some(page)) = (self.home.clone(), self.tab.page()) else {
            return false;
        };
        if last_step
            .as_ref()
            .is_some_and(|step| !self.is_live() || !is_harmless(step))
        {
            return false;
        }
        if page.looks_like(&home) {
            return true;
        }
        let Some(action) = last_step.and_then(|step| way_back(path, &step)) else {
            return false;
        };
        let undone = self.tab.perform(&action, None, self.tab.pace()).await;
        undone
            .is_ok_and(|step| is_harmless(&step) && !step.wrote() && step.page().looks_like(&home))
    }

    /// The page after each step of a path. This tab's own latest view of the last is the better.
    fn known_pages(&self, path: &StepPath) -> Vec<Arc<Page>> {
        let mut pages: Vec<Arc<Page>> = path.steps.iter().map(|step| step.page().clone()).collect();
        if let (Some(last), Some(home)) = (pages.last_mut(), &self.home) {
            *last = home.clone();
        }
        pages
    }

    /// A link changes nothing but the URL, so the page that the last one led to can be loaded
    /// directly. Says whether that gave the page at the path's end.
    async fn skip_links(&mut self, path: &StepPath, known_pages: &[Arc<Page>]) -> bool {
        let Some(link) = last_link(path) else {
            return false;
        };
        let mut way = path.way().split_off(link);
        way[0] = Action::load(&path.steps[link].page().url);
        let Ok(reached) = self.replay(&way, &known_pages[link..]).await else {
            return false;
        };
        // A new document knows nothing of the way to it, so there only the data can differ.
        let is_like = |(page, end): (&Arc<Page>, &Arc<Page>)| {
            page.looks_like(end)
                || (path.steps[link].has_new_document() && page.offers_the_same(end))
        };
        reached.page().zip(known_pages.last()).is_some_and(is_like)
    }
}

/// The index of the last step that followed a link, after nothing that its page could remember.
fn last_link(path: &StepPath) -> Option<usize> {
    let mut last = None;
    let mut has_only_links = true;
    for (index, step) in path.steps.iter().enumerate().skip(1) {
        if step.wrote() {
            break;
        }
        has_only_links &= step.followed_link();
        if step.followed_link() && (has_only_links || step.has_new_document()) {
            last = Some(index);
        } else if !step.followed_link() && !only_showed_more(step) {
            break;
        }
    }
    last
}

/// As opening a menu does.
fn only_showed_more(step: &Step) -> bool {
    let has_stored = step.activity.effects.contains(&Effect::Storage);
    !has_stored
        && step
            .caused_requests()
            .all(|request| !request.kind.is_api() && request.kind != ResourceKind::Document)
}
