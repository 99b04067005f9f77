//! One tab that takes actions from given positions, and keeps its sign-in alive meanwhile.

use std::sync::Arc;

use scout_browser::ImageFormat;
use scout_model::action::Action;
use scout_model::finding::Defect;
use scout_model::page::Page;
use scout_model::probe::Probe;
use scout_model::step::Step;
use scout_plan::outcome::{ConfirmedDefect, Ending, Outcome};
use scout_policy::sign_in::may_have_stale_token;

use super::attempt::{Judged, MOST_TRIES, Task, attempt};
use super::confirm::{Errand, take_and_confirm, take_once};
use super::error::{Result, WalkError};
use super::navigator::{Approach, Navigator};
use super::path::StepPath;
use super::shared::Walk;
use super::tab::WalkTab;
use crate::project::config::ContextConfig;
use crate::step::Driver;

pub struct Walker {
    navigator: Navigator,
}

/// What a look at the sign-in found.
#[derive(PartialEq)]
enum SignIn {
    Intact,
    Renewed,
}

impl Walker {
    pub fn new(walk: &Arc<Walk>, context: &Arc<ContextConfig>) -> Self {
        let navigator = Navigator::new(WalkTab::new(walk, context));
        Self { navigator }
    }

    pub fn context(&self) -> &Arc<ContextConfig> {
        &self.navigator.tab.context
    }

    /// A job must not depend on which one its walker had before.
    pub fn begin_job(&mut self) {
        self.navigator.forget_position();
        self.navigator.tab.is_roaming = false;
        self.expect(&[]);
    }

    /// These actions will be taken next, in this order and from one position.
    pub fn expect(&mut self, actions: &[Action]) {
        self.navigator.rehearsals.expect(actions);
    }

    /// The steps of this job are those of a hunt's walk.
    pub fn begin_roaming(&mut self) {
        self.navigator.tab.is_roaming = true;
    }

    /// Takes an action from the end of a path, where the tab is, and stays on the page that it leads
    /// to. Nothing is confirmed.
    pub async fn step_on(
        &mut self,
        path: &StepPath,
        action: &Action,
        probe: Option<&Probe>,
    ) -> Result<Judged> {
        let walk = self.navigator.tab.walk.clone();
        let _shared_turn = walk.turn.read().await;
        let task = Task { path, action };
        let judged = attempt(&mut self.navigator, task, probe, Approach::Shortcuts).await?;
        self.navigator.stay();
        Ok(judged)
    }

    pub fn into_driver(self) -> Result<Driver> {
        self.navigator.tab.into_driver()
    }

    /// Follows a way from a clean start. A server's sign-in may have expired since its last call.
    pub async fn arrive(&mut self, way: &[Action]) -> Result<StepPath> {
        match self.replay(way).await {
            Ok(path) if !self.asks_to_sign_in(path.page()) => Ok(path),
            Err(error) if error.is_app_down() || !self.navigator.tab.is_open() => Err(error),
            _ => {
                self.renew_sign_in().await?;
                self.replay(way).await
            }
        }
    }

    /// Follows a way from a clean start, with the sign-in as it is.
    pub async fn replay(&mut self, way: &[Action]) -> Result<StepPath> {
        let mut tries = 1;
        loop {
            match self.navigator.replay(way, &[]).await {
                Err(error) if error.calls_for_another_try() && tries < MOST_TRIES => tries += 1,
                ended => return ended,
            }
        }
    }

    /// A JPEG of the page at the end of a path, if it can be reached.
    pub async fn photograph(&mut self, path: &StepPath) -> Option<Vec<u8>> {
        let walk = self.navigator.tab.walk.clone();
        let _shared_turn = walk.turn.read().await;
        let mut arrival = self.navigator.go_to(path, Approach::Shortcuts).await;
        if arrival
            .as_ref()
            .is_err_and(WalkError::calls_for_another_try)
        {
            arrival = self.navigator.go_to(path, Approach::Shortcuts).await;
        }
        arrival.ok()?;
        let driver = self.navigator.tab.driver().ok()?;
        driver.tab.screenshot(ImageFormat::Jpeg, None).await.ok()
    }

    /// Takes an action from the end of a path, judges it and probes its control. An error means
    /// that the walk cannot go on.
    pub async fn take(&mut self, path: &StepPath, action: &Action) -> Result<Outcome<Arc<Step>>> {
        self.take_for(Errand::Mapping, path, action).await
    }

    /// Likewise, for any errand.
    pub async fn take_for(
        &mut self,
        errand: Errand<'_>,
        path: &StepPath,
        action: &Action,
    ) -> Result<Outcome<Arc<Step>>> {
        let mut outcome = self.take_signed_in(Task { path, action }, errand).await?;
        outcome.glimpsed = self.glimpsed_besides(&outcome.defects).await?;
        if self.navigator.tab.reset_if_due().await? {
            self.navigator.forget_position();
        }
        Ok(outcome)
    }

    /// Takes the last action of a stored finding, with no second try and no other probe.
    pub async fn take_again(
        &mut self,
        path: &StepPath,
        action: &Action,
        probe: Option<&Probe>,
    ) -> Result<Outcome<Arc<Step>>> {
        let task = Task { path, action };
        let mut outcome = take_once(&mut self.navigator, task, probe).await?;
        let is_turned_away = outcome
            .step()
            .is_some_and(|step| self.asks_to_sign_in(Some(step.page())));
        if is_turned_away && self.renew_sign_in().await? == SignIn::Renewed {
            outcome = take_once(&mut self.navigator, task, probe).await?;
        }
        self.navigator.tab.reset_if_due().await?;
        Ok(outcome)
    }

    /// The errors that have shown in passing since the last call, and that are not among `own`.
    pub async fn glimpsed_besides(&mut self, own: &[ConfirmedDefect]) -> Result<Vec<Defect>> {
        let glimpses = std::mem::take(&mut self.navigator.tab.glimpses);
        if glimpses.is_empty() {
            return Ok(Vec::new());
        }
        let walk = &self.navigator.tab.walk;
        let judge = walk.judge.clone();
        let mut errors = tokio::task::spawn_blocking(move || glimpses.errors(&judge)).await?;
        let is_own = |error: &Defect| own.iter().any(|own| own.occurrence.defect == *error);
        errors.retain(|error| !is_own(error) && !walk.is_refuted(error));
        Ok(errors)
    }

    async fn take_signed_in(
        &mut self,
        task: Task<'_>,
        errand: Errand<'_>,
    ) -> Result<Outcome<Arc<Step>>> {
        let walk = self.navigator.tab.walk.clone();
        let path = task.path;

        let shared_turn = walk.turn.read().await;
        let mut outcome = take_and_confirm(&mut self.navigator, task, errand).await?;
        let was_signed_in = self.context().auth().is_some() && !self.asks_to_sign_in(path.page());
        drop(shared_turn);
        if was_signed_in
            && outcome
                .step()
                .is_some_and(|step| may_have_stale_token(step))
        {
            // All tabs share one session, whose token another tab's form may have replaced.
            let _own_turn = walk.turn.write().await;
            self.navigator.forget_position();
            outcome = take_and_confirm(&mut self.navigator, task, errand).await?;
        }
        if !was_signed_in || !self.may_have_signed_out(&outcome) {
            return Ok(outcome);
        }

        // Either this action ends the sign-in, or another walker's just did. Taken alone and
        // freshly signed in, it shows which.
        let _own_turn = walk.turn.write().await;
        self.renew_sign_in().await?;
        let outcome = take_and_confirm(&mut self.navigator, task, errand).await?;
        if self.may_have_signed_out(&outcome) && self.renew_sign_in().await? == SignIn::Renewed {
            return Ok(Outcome::new(Ending::SignsOut));
        }
        Ok(outcome)
    }

    pub fn asks_to_sign_in(&self, page: Option<&Arc<Page>>) -> bool {
        page.is_some_and(|page| self.navigator.tab.signed_in.is_asked_for(page))
    }

    fn may_have_signed_out(&self, outcome: &Outcome<Arc<Step>>) -> bool {
        outcome
            .step()
            .is_none_or(|step| self.asks_to_sign_in(Some(step.page())))
    }

    /// Signs in again if the entry asks for that.
    async fn renew_sign_in(&mut self) -> Result<SignIn> {
        if self.entry_lets_in().await? {
            return Ok(SignIn::Intact);
        }
        let tab = &self.navigator.tab;
        tab.walk
            .app
            .signed_in(&tab.context, Some(&tab.signed_in))
            .await?;
        if !self.entry_lets_in().await? {
            let context = self.context();
            return Err(
                match context.auth().and_then(|auth| auth.storage_state.clone()) {
                    Some(file) => WalkError::SignInLapsed { file },
                    None => WalkError::SignInDoesNotLast {
                        context: context.name.clone(),
                    },
                },
            );
        }
        // An app that swaps its token on each load lets the same sign-in in only once.
        if !self.entry_lets_in().await? {
            tracing::warn!(
                "a sign-in lasts for one load only, so each clean start will sign in again"
            );
            self.navigator.tab.signed_in.use_once();
        }
        Ok(SignIn::Renewed)
    }

    async fn entry_lets_in(&mut self) -> Result<bool> {
        let entry = Action::load(self.navigator.tab.walk.app.setup.site.entry.as_str());
        let path = self.replay(&[entry]).await?;
        self.navigator.forget_position();
        Ok(!self.asks_to_sign_in(path.page()))
    }
}
