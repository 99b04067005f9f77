//! Takes the links of one page with one load of that page.
//!
//! Where a link loads a document, the page that it is on has to be loaded again for the next one.
//! So before the first of a job's links is followed, each of the others is *rehearsed*: it gets a
//! real click, which the browser is kept from following. If the page does nothing at that click,
//! the link's step is later finished by loading its address, with the cookies, the storage and the
//! referrer of the rehearsal. Eight links then take nine loads, and not sixteen.
//!
//! A link is clicked in the usual way if the page reacts, or if its load ends on another screen
//! than it names. So is the first, which shows what the page does as it is left. A defect has to
//! show again by the whole way in any case.

use std::sync::Arc;

use scout_browser::{Listeners, ScriptRun};
use scout_model::action::Action;
use scout_model::step::Step;
use scout_policy::NetworkMode;

use super::attempt::Task;
use super::tab::WalkTab;
use crate::app::SignedIn;
use crate::step::{Pace, PlainLink, Rehearsal};

/// A reaction costs a load, and a plain link saves one. A tab gives up at this loss.
const MOST_WASTED_LOADS: i32 = 2;

pub struct Rehearsals {
    /// The actions of the job that have been neither taken nor rehearsed.
    upcoming: Vec<Action>,
    ready: Vec<(Action, PlainLink, Arc<Stage>)>,
    listeners: Listeners,
    saved_loads: i32,
}

/// What the links that were rehearsed together have in common.
struct Stage {
    state: SignedIn,
    /// The listeners that ran at their clicks.
    functions: Vec<ScriptRun>,
}

/// Whether the page can still be acted on after the rehearsals.
#[derive(PartialEq)]
pub enum PageIs {
    Intact,
    Spoilt,
}

impl Rehearsals {
    pub fn new() -> Self {
        Self {
            upcoming: Vec::new(),
            ready: Vec::new(),
            listeners: Listeners::MayRoute,
            saved_loads: 0,
        }
    }

    /// `actions` are all to be taken from one position.
    pub fn expect(&mut self, actions: &[Action]) {
        self.upcoming = actions.to_vec();
        self.ready.clear();
    }

    pub fn learn_from(&mut self, step: &Step) {
        if step.followed_link() && step.has_new_document() {
            self.listeners = Listeners::LetLoad;
        }
    }

    /// Rehearses the links that come after the task's, if that is one. The tab is at its position.
    pub async fn rehearse_after(&mut self, tab: &mut WalkTab, task: Task<'_>) -> PageIs {
        self.upcoming.retain(|action| action != task.action);
        if !self.is_worth_trying(tab, task) {
            return PageIs::Intact;
        }
        for step in &task.path.steps {
            self.learn_from(step);
        }
        tab.set_functions_aside().await;

        let mut page_is = PageIs::Intact;
        let mut plain = Vec::new();
        for action in self.upcoming.clone() {
            match tab.rehearse(&action, self.listeners).await {
                Ok(Rehearsal::NotClicked) => continue,
                Ok(Rehearsal::Plain(link)) => plain.push((action.clone(), *link)),
                Ok(Rehearsal::Reacted) | Err(_) => page_is = PageIs::Spoilt,
            }
            self.upcoming.retain(|other| *other != action);
            if page_is == PageIs::Spoilt {
                self.saved_loads -= 1;
                // The state is no longer that in which the others were clicked.
                return page_is;
            }
        }
        if !plain.is_empty()
            && let Some(state) = tab.state().await
        {
            let functions = tab.take_functions().await;
            let stage = Arc::new(Stage { state, functions });
            for (action, link) in plain {
                self.ready.push((action, link, stage.clone()));
            }
        }
        page_is
    }

    pub fn has_ready(&self, action: &Action) -> bool {
        self.ready.iter().any(|(ready, ..)| ready == action)
    }

    /// The step of a link that is ready. If there is none, the tab may be anywhere.
    pub async fn finish(&mut self, tab: &mut WalkTab, action: &Action, pace: Pace) -> Option<Step> {
        let index = self.ready.iter().position(|(ready, ..)| ready == action)?;
        let (_, link, stage) = self.ready.remove(index);
        let Some(step) = tab.follow(action, link, &stage.state, pace).await else {
            self.saved_loads -= 1;
            return None;
        };
        self.saved_loads += 1;
        tab.record_functions(stage.functions.clone(), Some(&step));
        Some(step)
    }

    fn is_worth_trying(&self, tab: &WalkTab, Task { path, action }: Task<'_>) -> bool {
        let walk = &tab.walk;
        let control = path.page().zip(action.target());
        let control = control.and_then(|(page, target)| page.control(target));
        // A recording needs its calls in order. A click that turns out to write is made twice, and
        // a clean start forgets which records are Scout's own.
        let can_be_split = walk.config().network == NetworkMode::Live
            && !walk.app.setup.policy.lets_data_change()
            && !path.steps.iter().any(|step| step.wrote());
        // A menu that is open under the mouse closes when that moves on.
        let needs_mouse = |step: &Arc<Step>| matches!(step.action, Action::Hover { .. });
        can_be_split
            && !path.steps.iter().any(needs_mouse)
            && control.is_some_and(|control| control.leads_to.is_some())
            && !self.upcoming.is_empty()
            && self.saved_loads > -MOST_WASTED_LOADS
    }
}
