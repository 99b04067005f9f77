//! Gets a walker's tab to a spot: by the cheapest means that gives the same page, or by the whole way.

use std::sync::Arc;

use anyhow::Result;

use super::Walker;
use crate::model::page::{Flags, Page};
use crate::model::step::{Move, Step, Verb};
use crate::project::config::Network;
use crate::refuse;
use crate::step::{Driver, Pace};
use crate::walk::Spot;

impl Walker {
    pub(super) async fn restore(&mut self, spot: &Spot) -> Result<()> {
        if !spot.is_placed() {
            return Ok(());
        }
        // A recording is served in the order since the last clean start, so there each step takes the whole way.
        let is_live = self.course.app.project.config.network == Network::Live;
        let (home, last) = (self.home.clone(), self.last.take());
        if let Some(home) = home.as_ref().filter(|_| is_live || last.is_none())
            && self.stay_or_undo(spot, home, last).await
        {
            return Ok(());
        }

        let target = home.as_ref().unwrap_or(spot.page());
        let is_quick = is_live && self.persona.setup.is_empty() && self.may_hurry;
        let mut known: Vec<&Page> = spot.path.iter().map(|step| &**step.page()).collect();
        *known.last_mut().expect("the spot is placed") = target;
        // Links change nothing but the URL, so the page that they led to can be loaded directly.
        let is_link = |step: &&Arc<Step>| {
            !step.wrote()
                && step.control.as_ref().is_some_and(|control| {
                    control.detail.leads_to.as_ref() == Some(&step.page().screen)
                })
        };
        let links = spot.path[1..].iter().take_while(is_link).count();
        if links > 0 && is_quick {
            let way = [
                &[Move::new(Verb::Load, &spot.path[links].page().url)],
                &spot.way[links + 1..],
            ]
            .concat();
            if self
                .replay(&way, &known[links..])
                .await
                .is_ok_and(|reached| is_same(reached.page(), target))
            {
                return Ok(());
            }
        }
        let reached = self
            .replay(&spot.way, if is_quick { &known } else { &[] })
            .await?;
        if reached.page().screen != spot.page().screen {
            self.home = None;
            refuse!("the way to {} now ends on {}", spot.page().screen, reached.page().screen; "the app's state has changed; run the check again");
        }
        Ok(())
    }

    /// Whether the tab is at `home` again without a load.
    async fn stay_or_undo(&mut self, spot: &Spot, home: &Page, last: Option<Arc<Step>>) -> bool {
        let pace = self.pace();
        let is_usable = |driver: &&mut Driver| {
            driver.tab.fault().is_none() && last.as_deref().is_none_or(is_harmless)
        };
        let Some(driver) = self.driver.as_mut().filter(is_usable) else {
            return false;
        };
        if driver.page().is_some_and(|page| is_same(page, home)) {
            return true;
        }
        driver.pace = pace;
        let undone = match last
            .as_deref()
            .and_then(|last| reversal(last).or_else(|| reopening(spot, last.page())))
        {
            Some(action) if action.verb == Verb::History => driver.travel(-1).await,
            Some(action) => self.perform(&action, None, pace).await,
            None => return false,
        };
        undone.is_ok_and(|step| is_harmless(&step) && !step.wrote() && is_same(step.page(), home))
    }

    /// Follows a way from a clean start. `known` may give the page that each action led to before. Where that is
    /// showing, the app's polls have nothing to add, and are not fired.
    pub(super) async fn replay(&mut self, way: &[Move], known: &[&Page]) -> Result<Spot> {
        let start = way
            .iter()
            .rposition(|action| action.verb == Verb::Load)
            .unwrap_or(0);
        self.forget_position();
        let mut spot = Spot::start(self.persona.clone());
        for (index, action) in way.iter().enumerate().skip(start) {
            let known = known.get(index);
            let mut step = self
                .perform(
                    action,
                    None,
                    Pace {
                        intervals: known.is_none(),
                        ..self.pace()
                    },
                )
                .await?;
            if known.is_some_and(|known| !is_same(step.page(), known)) {
                self.tab()?.run_intervals(&mut step).await?;
            }
            spot = spot.after(Arc::new(step));
        }
        self.home = spot.is_placed().then(|| spot.page().clone());
        Ok(spot)
    }
}

fn is_same(one: &Page, other: &Page) -> bool {
    one.fingerprint() == other.fingerprint()
}

/// Whether the step gave no sign of having left something behind that the page does not show.
fn is_harmless(step: &Step) -> bool {
    step.attachments.is_empty() && step.console.is_empty() && step.settled
}

/// What a person would do to take a step back: Back, Escape, or the same switch again.
fn reversal(step: &Step) -> Option<Move> {
    let (before, after) = (step.before.as_ref()?, step.page());
    if step.wrote() || before.document != after.document {
        return None;
    }
    let has_flipped = || {
        let control = step
            .control
            .as_ref()
            .filter(|control| step.action.verb == Verb::Click && control.role != "radio")?;
        let changed = control.flags ^ after.control_by_id(&control.id)?.flags;
        changed
            .intersects(Flags::CHECKED | Flags::EXPANDED | Flags::PRESSED)
            .then(|| step.action.clone())
    };
    if before.url != after.url {
        Some(Move::new(Verb::History, "back"))
    } else if before.screen != after.screen {
        after
            .screen
            .ends_with(']')
            .then(|| Move::new(Verb::Press, "key").with("Escape"))
    } else {
        has_flipped()
    }
}

/// The click that led to the spot, if the tab is back where that was made, as after a dialog's Cancel.
fn reopening(spot: &Spot, now: &Page) -> Option<Move> {
    let opener = spot
        .path
        .last()
        .filter(|step| step.action.verb == Verb::Click && !step.wrote())?;
    let before = opener.before.as_ref()?;
    (before.document == opener.page().document && is_same(before, now))
        .then(|| opener.action.clone())
}
