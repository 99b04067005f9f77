//! The two halves of a link's step, taken apart: the click, and the load that it would start.

use std::sync::Arc;

use scout_browser::{LinkTarget, Listeners};
use scout_model::action::Action;
use scout_model::control::{Control, Flag};
use scout_model::event::Effect;
use scout_model::mouse::Buttons;
use scout_model::network::{Request, ResourceKind};
use scout_model::page::Page;
use scout_model::step::{Activity, Step};

use super::act::control_for;
use super::driver::Driver;
use super::error::Result;
use super::manner::Manner;
use super::pointer;

/// A link on which a click does nothing but load its address.
pub struct PlainLink {
    page: Arc<Page>,
    control: Control,
    target: LinkTarget,
}

/// What came of a click that was not to leave its page.
pub enum Rehearsal {
    Plain(Box<PlainLink>),
    /// It is no link, or one that is unlikely to be plain.
    NotClicked,
    /// The page did something, and may no longer be as it was.
    Reacted,
}

impl PlainLink {
    pub fn url(&self) -> &str {
        &self.target.url
    }
}

impl Driver {
    /// Clicks a link of the page as it was last seen, and stays there.
    pub async fn rehearse(
        &mut self,
        action: &Action,
        manner: &Manner,
        listeners: Listeners,
    ) -> Result<Rehearsal> {
        let (Action::Click { .. }, Some(page)) = (action, self.page().cloned()) else {
            return Ok(Rehearsal::NotClicked);
        };
        let control = control_for(&self.setup().policy, Some(&page), action, &manner.actor);
        let is_link = |one: &Control| one.leads_to.is_some() && !one.is(Flag::Destructive);
        let Some(control) = control.ok().flatten().filter(is_link) else {
            return Ok(Rehearsal::NotClicked);
        };
        let element = self.observer.locate(&self.tab, &control)?;
        if !element.frame.hold_link(element.number, listeners).await? {
            return Ok(Rehearsal::NotClicked);
        }

        let draft = self.begin(action.clone(), Some(control.clone()), &manner.actor);
        let (mut step, _) = self.live(draft, manner.pace);
        pointer::click(&mut step, &control, 1, &Buttons::default()).await?;
        let has_more_due = step.settler.has_more_due(manner.pace);
        let mut draft = step.draft;
        let target = element.frame.release_link().await?;
        draft.absorb(self.setup(), self.tab.take_events());
        Ok(match target {
            Some(target) if !has_more_due && is_quiet(&draft.activity) => {
                Rehearsal::Plain(Box::new(PlainLink {
                    page,
                    control,
                    target,
                }))
            }
            _ => Rehearsal::Reacted,
        })
    }

    /// The rest of a rehearsed click's step, unless that ends elsewhere than the link says.
    pub async fn follow(
        &mut self,
        action: &Action,
        link: PlainLink,
        manner: &Manner,
    ) -> Result<Option<Step>> {
        let destination = link.control.leads_to.clone();
        let mut draft = self.begin_on(
            Some(link.page),
            action.clone(),
            Some(link.control),
            &manner.actor,
        );
        draft.replaces_document = true;
        draft.activity.effects.push(Effect::Navigation);
        if self.tab.follow(&link.target).await?.is_some() {
            return Ok(None);
        }
        let (mut step, _) = self.live(draft, manner.pace);
        let looks = step.take_looks().await?;
        let draft = step.draft;
        let step = self.finish(draft, looks);
        Ok(Some(step).filter(|step| destination.as_ref() == Some(&step.page().screen)))
    }
}

/// The mouse and the scrolling may bring pictures and fonts into view.
fn is_quiet(activity: &Activity) -> bool {
    let is_of_no_account = |request: &Request| {
        request.background
            || (matches!(request.kind, ResourceKind::Other(_)) && request.has_succeeded())
    };
    activity.effects.is_empty()
        && activity.console.is_empty()
        && activity.script_failures.is_empty()
        && activity.unsettled.is_none()
        && activity.requests.iter().all(is_of_no_account)
}
