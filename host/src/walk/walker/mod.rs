//! One tab that gets to a spot, takes an action there, and makes sure of what it finds.

mod confirm;
mod restore;

use std::sync::Arc;

use anyhow::Result;

use super::{Course, Spot, Taken};
use crate::browser::{Fault, fault_of};

use crate::model::page::{Flags, Page};
use crate::model::step::{Move, Probe, Step, Verb};
use crate::project::config::{Clock, Persona};
use crate::refuse;
use crate::sandbox::judge::{Judgement, TRAP_ORACLE};
use crate::step::sign_in::SignedIn;
use crate::step::{AppDown, Driver, FIRST_LOOK_MS, Pace};

/// The furthest that a rule's deadline moves the page's clock, and the longest that Scout waits for one in real time.
const LONGEST_JUMP_MS: u64 = 3_600_000;
const LONGEST_REAL_WAIT_MS: u64 = 15_000;

pub struct Walker {
    course: Arc<Course>,
    persona: Arc<Persona>,
    driver: Option<Driver>,
    signed_in: Arc<SignedIn>,
    /// The page at the current job's spot, once this walker has been there. Whenever the tab looks the same again,
    /// it is there again.
    home: Option<Arc<Page>>,
    /// The last action, if nothing has been done since.
    last: Option<Arc<Step>>,
    /// False while a finding is being confirmed, which takes the whole way.
    may_hurry: bool,
}

impl Walker {
    pub fn new(course: &Arc<Course>, persona: &Arc<Persona>) -> Self {
        Self {
            course: course.clone(),
            persona: persona.clone(),
            driver: None,
            signed_in: Arc::default(),
            home: None,
            last: None,
            may_hurry: true,
        }
    }

    pub fn persona(&self) -> &Persona {
        &self.persona
    }

    /// A job must not depend on which one its worker had before.
    pub fn forget_position(&mut self) {
        (self.home, self.last) = (None, None);
    }

    pub fn into_driver(self) -> Option<Driver> {
        self.driver
    }

    /// Follows a way from a clean start, for a server whose sign-in may have expired since its last call.
    pub async fn arrive(&mut self, way: &[Move]) -> Result<Spot> {
        match self.replay(way, &[]).await {
            Ok(spot) if !self.signed_in.is_asked_for(spot.page()) => Ok(spot),
            Err(error) if error.is::<AppDown>() || self.driver.is_none() => Err(error),
            _ => {
                self.renew_sign_in().await?;
                self.replay(way, &[]).await
            }
        }
    }

    pub async fn photograph(&mut self, spot: &Spot) -> Option<Vec<u8>> {
        self.restore(spot).await.ok()?;
        self.driver.as_ref()?.tab.screenshot(false, None).await.ok()
    }

    /// Takes an action from a spot, judges it and probes its control. An error means that the walk cannot go on.
    pub async fn take(&mut self, spot: &Spot, action: &Move) -> Result<Taken> {
        let course = self.course.clone();
        let shared_turn = course.turn.read().await;
        let taken = self.take_and_confirm(spot, action).await?;
        let asks = |walker: &Self, taken: &Taken| {
            taken
                .step
                .as_ref()
                .is_none_or(|step| walker.signed_in.is_asked_for(step.page()))
        };
        let was_asked = spot.is_placed() && self.signed_in.is_asked_for(spot.page());
        if self.persona.auth().is_none() || was_asked || !asks(self, &taken) {
            return Ok(taken);
        }
        // Either this action ends the sign-in or another walker's just did. Alone and freshly signed in, it shows which.
        drop(shared_turn);
        let _own_turn = course.turn.write().await;
        self.renew_sign_in().await?;
        let taken = self.take_and_confirm(spot, action).await?;
        let ends_sign_in = asks(self, &taken) && self.renew_sign_in().await?;
        Ok(if ends_sign_in {
            Taken {
                ends_sign_in,
                ..Taken::default()
            }
        } else {
            taken
        })
    }

    /// Signs in again if the entry asks for that, and says whether it did.
    async fn renew_sign_in(&mut self) -> Result<bool> {
        if self.is_signed_in().await? {
            return Ok(false);
        }
        self.course
            .app
            .signed_in(&self.persona, Some(&self.signed_in))
            .await?;
        if self.is_signed_in().await? {
            if !self.is_signed_in().await? {
                tracing::warn!(
                    "a sign-in lasts for one load only, so each clean start will sign in again"
                );
                self.signed_in.use_once();
            }
            return Ok(true);
        }
        refuse!("the sign-in of context \"{}\" does not last: the app asks for it again at once", self.persona.name;
            "`url` should be a page behind the sign-in; Scout carries over cookies and web storage, not IndexedDB")
    }

    async fn is_signed_in(&mut self) -> Result<bool> {
        let entry = Move::new(Verb::Load, self.course.app.site.entry.as_str());
        self.forget_position();
        let step = self.perform(&entry, None, self.pace()).await?;
        Ok(!self.signed_in.is_asked_for(step.page()))
    }

    fn pace(&self) -> Pace {
        let config = &self.course.app.project.config;
        Pace {
            first_ms: FIRST_LOOK_MS,
            last_ms: config.fast_forward_ms.into(),
            real: config.clock == Clock::Real,
            intervals: true,
        }
    }

    /// Goes to the spot, acts, and looks as often as the rules ask.
    async fn attempt(
        &mut self,
        spot: &Spot,
        action: &Move,
        probe: Option<Probe>,
    ) -> Result<(Arc<Step>, Judgement)> {
        self.restore(spot).await?;
        // If the action fails halfway, the tab is nowhere.
        let home = self.home.take();
        let pace = self.pace();
        let is_temporal = probe.is_none()
            && self
                .course
                .judge
                .rules
                .iter()
                .any(|rule| rule.is_temporal());
        let mut step = self
            .perform(
                action,
                probe,
                Pace {
                    last_ms: if is_temporal {
                        FIRST_LOOK_MS
                    } else {
                        pace.last_ms
                    },
                    ..pace
                },
            )
            .await?;
        self.annotate(&mut step).await;
        let mut judgement = self.judge(spot, &step).await?;
        while let Some(next) = next_look(
            &step,
            &judgement,
            pace.last_ms,
            if pace.real {
                LONGEST_REAL_WAIT_MS
            } else {
                LONGEST_JUMP_MS
            },
        ) {
            self.tab()?.extend(&mut step, next).await?;
            self.annotate(&mut step).await;
            judgement = self.judge(spot, &step).await?;
        }
        let step = Arc::new(step);
        (self.home, self.last) = (home, Some(step.clone()));
        Ok((step, judgement))
    }

    /// Adds what the baseline and axe-core say.
    async fn annotate(&self, step: &mut Step) {
        let (course, page) = (&self.course, step.page().clone());
        let known = course.baseline.as_ref().zip(step.before.as_ref());
        step.baseline_to = known
            .and_then(|(baseline, before)| {
                baseline
                    .graph
                    .edge(&before.screen, &step.context, &step.action)
            })
            .map(|edge| edge.to.clone());
        let is_new = step
            .before
            .as_ref()
            .is_none_or(|before| before.screen != page.screen)
            && step.probe.is_none()
            && page.is_html;
        let (Some(source), Some(driver), true) = (&course.axe, &self.driver, is_new) else {
            return;
        };
        let known = course.axe_results.lock().get(&page.fingerprint()).cloned();
        step.axe = match known {
            Some(violations) => violations,
            None => driver
                .run_axe(source)
                .await
                .inspect_err(|error| {
                    tracing::warn!("axe-core did not run on {}: {error}", page.screen)
                })
                .unwrap_or_default(),
        };
        course
            .axe_results
            .lock()
            .insert(page.fingerprint(), step.axe.clone());
    }

    async fn judge(&self, spot: &Spot, step: &Step) -> Result<Judgement> {
        let (judge, path) = (
            self.course.judge.clone(),
            spot.after(Arc::new(step.clone())).path,
        );
        let judgement = tokio::task::spawn_blocking(move || judge.judge(&path)).await?;
        // A plugin's own failure needs no second look, and one that timed out is not run again.
        self.course.confirmed.lock().extend(
            judgement
                .defects
                .iter()
                .filter(|defect| defect.oracle == TRAP_ORACLE)
                .cloned(),
        );
        Ok(judgement)
    }

    async fn perform(&mut self, action: &Move, probe: Option<Probe>, pace: Pace) -> Result<Step> {
        let (course, persona) = (self.course.clone(), self.persona.clone());
        let performed = async {
            if action.verb != Verb::Load {
                // A stored way or a plugin may name a control that has become destructive.
                let control = self
                    .tab()?
                    .page()
                    .and_then(|page| page.control_by_id(&action.target));
                if control.is_some_and(|control| control.is(Flags::DESTRUCTIVE))
                    && !course.app.project.config.walks_destructive()
                {
                    refuse!("{} looks destructive", action.target; "walk it with --mode replay, or list its name under `safe` in the config");
                }
                self.tab()?.pace = pace;
                return self.tab()?.perform(action, probe, &course.registry).await;
            }
            self.signed_in = course.app.signed_in(&persona, None).await?;
            let mut driver = match self
                .driver
                .take()
                .filter(|driver| driver.tab.fault().is_none())
            {
                Some(driver) => driver,
                None => {
                    Driver::open(
                        &course.app,
                        &course.app.new_context(&persona.name).await?,
                        &persona.name,
                    )
                    .await?
                }
            };
            driver.pace = pace;
            driver.start_over(&self.signed_in, &action.target).await?;
            self.driver
                .insert(driver)
                .enter_app(&action.target, &persona)
                .await
        };
        let performed = performed.await;
        if performed.as_ref().is_err_and(|error| {
            matches!(
                fault_of(error),
                Some(Fault::Hung | Fault::Crashed | Fault::BrowserGone)
            )
        }) {
            self.driver = None;
        }
        self.driver
            .iter()
            .for_each(|driver| drop(driver.tab.take_popups()));
        performed
    }

    fn tab(&mut self) -> Result<&mut Driver> {
        Ok(self.driver.as_mut().ok_or(Fault::Gone)?)
    }
}

/// The time of the next look, if the step needs another.
fn next_look(step: &Step, judgement: &Judgement, last_ms: u64, longest_ms: u64) -> Option<u64> {
    let now = step.looks.last()?.after_ms;
    let deadline = judgement
        .deadline_ms
        .filter(|&deadline| deadline <= longest_ms && step.looks.len() < 20);
    deadline
        .into_iter()
        .chain([last_ms])
        .filter(|&time| time > now)
        .min()
}
