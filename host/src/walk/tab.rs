//! A walker's tab. Each load in it is a clean start, signed in; one that has died is replaced.

use std::sync::Arc;

use scout_browser::{BrowserError, Counting, Listeners, ScriptRun};
use scout_model::action::Action;
use scout_model::page::Page;
use scout_model::probe::Probe;
use scout_model::step::{Step, Unsettled};
use scout_policy::forms::{Tag, may_be_taken};
use scout_policy::{NetworkMode, Writes};

use super::error::{Result, WalkError};
use super::glimpses::Glimpses;
use super::shared::Walk;
use crate::app::{OpenContext, SignedIn, enter_app};
use crate::evidence::Visitor;
use crate::project::config::ContextConfig;
use crate::step::{Actor, Dialogs, Driver, Manner, Pace, PlainLink, Rehearsal};

pub struct WalkTab {
    pub walk: Arc<Walk>,
    pub context: Arc<ContextConfig>,
    /// The sign-in of the latest clean start.
    pub signed_in: Arc<SignedIn>,
    pub glimpses: Glimpses,
    /// Whether its steps are those of a hunt's walk, which no baseline knows.
    pub is_roaming: bool,
    /// Whether the data was put back since the last load, and the sign-in perhaps with it.
    follows_reset: bool,
    open: Option<OpenTab>,
}

struct OpenTab {
    driver: Driver,
    context: OpenContext,
}

impl WalkTab {
    /// Opens nothing until the first load.
    pub fn new(walk: &Arc<Walk>, context: &Arc<ContextConfig>) -> Self {
        Self {
            walk: walk.clone(),
            context: context.clone(),
            signed_in: Arc::default(),
            glimpses: Glimpses::default(),
            is_roaming: false,
            follows_reset: false,
            open: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn driver(&mut self) -> Result<&mut Driver> {
        Ok(&mut self.open.as_mut().ok_or(BrowserError::Gone)?.driver)
    }

    pub fn into_driver(self) -> Result<Driver> {
        Ok(self.open.ok_or(BrowserError::Gone)?.driver)
    }

    /// The page as it was last seen, if the tab can still be used.
    pub fn page(&self) -> Option<&Arc<Page>> {
        let driver = &self.open.as_ref()?.driver;
        driver.page().filter(|_| driver.tab.fault().is_none())
    }

    /// The pace of a check.
    pub fn pace(&self) -> Pace {
        Pace::thorough(self.walk.config())
    }

    pub async fn perform(
        &mut self,
        action: &Action,
        probe: Option<&Probe>,
        pace: Pace,
    ) -> Result<Step> {
        self.walk.throttle.wait().await;
        let performed = match action {
            Action::Load { url } => self.start_at(url, probe, pace).await,
            _ => self.act(action, probe, pace).await,
        };
        self.review(performed)
    }

    pub async fn rehearse(&mut self, action: &Action, listeners: Listeners) -> Result<Rehearsal> {
        let manner = self.manner(self.pace());
        Ok(self.driver()?.rehearse(action, &manner, listeners).await?)
    }

    /// The cookies and the web storage as they are now. There is none for an app that stores more.
    pub async fn state(&self) -> Option<SignedIn> {
        let OpenTab { driver, context } = self.open.as_ref()?;
        if driver.tab.context().browser().uses_deep_storage() {
            return None;
        }
        context.state_of(driver, &self.signed_in).await.ok()
    }

    /// The step of a link that was rehearsed in this state, if it goes as the link says.
    pub async fn follow(
        &mut self,
        action: &Action,
        link: PlainLink,
        state: &SignedIn,
        pace: Pace,
    ) -> Option<Step> {
        self.walk.throttle.wait().await;
        let manner = self.manner(pace);
        let OpenTab { driver, context } = self.open.as_mut()?;
        context.start_over(driver, state, link.url()).await.ok()?;
        let followed = driver.follow(action, link, &manner).await.transpose()?;
        let mut step = self.review(followed.map_err(WalkError::from)).ok()?;
        self.walk.compare_with_baseline(&mut step);
        Some(step)
    }

    /// What comes after every action.
    fn review(&mut self, performed: Result<Step>) -> Result<Step> {
        if performed
            .as_ref()
            .is_err_and(|error| error.is_dead_page() || error.is_lost_browser())
        {
            self.open = None;
        }
        // A check does not follow popups, and dropping them closes them.
        if let Some(open) = &self.open {
            open.driver.tab.take_popups();
        }
        let mut step = performed?;
        if let Some(recorder) = self.walk.recorder.get() {
            recorder.note_requests(&step);
        }
        self.glimpses.note(&step);
        if let Some(refusal) = self.walk.throttle.review(&step) {
            if refusal.is_worth_waiting {
                return Err(WalkError::RateLimited(refusal.request));
            }
            step.activity.unsettled = Some(Unsettled::RateLimited(refusal.request));
        }
        Ok(step)
    }

    /// Lets the page run on after its latest step, and gives that step with one more look.
    pub async fn extend(&mut self, step: Step, after_ms: u64, pace: Pace) -> Result<Step> {
        let step = self.driver()?.extend(step, after_ms, pace).await?;
        self.glimpses.note(&step);
        Ok(step)
    }

    /// Whether the functions that run are put down to steps.
    fn records_steps(&self) -> bool {
        let recorder = self.walk.recorder.get();
        recorder.is_some_and(|recorder| recorder.counting == Counting::EachTime)
    }

    /// The functions that have run since the last call, if they are counted.
    pub async fn take_functions(&self) -> Vec<ScriptRun> {
        match (self.walk.recorder.get(), &self.open) {
            (Some(_), Some(open)) => open.driver.tab.take_functions().await.unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// Records functions as those of `step`, if there is one and steps are recorded.
    pub fn record_functions(&self, scripts: Vec<ScriptRun>, step: Option<&Step>) {
        if let Some(recorder) = self.walk.recorder.get() {
            let visitor = Visitor {
                context: self.context.clone(),
                signed_in: self.signed_in.clone(),
            };
            recorder.note(&visitor, scripts, step.filter(|_| self.records_steps()));
        }
    }

    /// What has run so far is not the next step's doing.
    pub async fn set_functions_aside(&self) {
        if self.records_steps() {
            self.record_functions(self.take_functions().await, None);
        }
    }

    /// Says whether the data was put back.
    pub async fn reset_if_due(&mut self) -> Result<bool> {
        let has_reset = self.walk.reset_if_due().await.map_err(WalkError::Reset)?;
        self.follows_reset |= has_reset;
        Ok(has_reset)
    }

    fn manner(&self, pace: Pace) -> Manner {
        let fixtures = self.walk.registry.clone();
        let mut manner = Manner::new(Actor::Scout { fixtures }, pace);
        // Many a delete waits behind "Are you sure?".
        let config = self.walk.config();
        if config.writes == Writes::All && config.reset.is_some() {
            manner.dialogs = Dialogs::Accept;
        }
        manner
    }

    async fn act(&mut self, action: &Action, probe: Option<&Probe>, pace: Pace) -> Result<Step> {
        let needs_unique_values = self.walk.forms.needs_unique_values(action);
        let manner = Manner {
            probe: probe.cloned(),
            tag: needs_unique_values.then(Tag::random),
            corrections: self.walk.forms.corrections(action),
            ..self.manner(pace)
        };
        let mut step = self.driver()?.perform(action, &manner).await?;
        self.walk.compare_with_baseline(&mut step);
        // Such a probe means its form to be refused.
        if probe.is_some_and(|probe| probe.entry().is_some() || probe.fault().is_some()) {
            return Ok(step);
        }
        let forms = &self.walk.forms;
        if !self.is_roaming {
            forms.note_if_unsent(&step);
        }
        if forms.learn(&self.walk.app.setup.policy, &step) {
            self.glimpses.note(&step);
            return Err(WalkError::ValuesRefused);
        }
        // A recording knows a form by its usual values.
        let can_vary = self.walk.config().network == NetworkMode::Live;
        if can_vary && !needs_unique_values && may_be_taken(&step) {
            self.glimpses.note(&step);
            forms.note_taken_values(action);
            return Err(WalkError::ValuesRefused);
        }
        Ok(step)
    }

    async fn start_at(&mut self, address: &str, probe: Option<&Probe>, pace: Pace) -> Result<Step> {
        self.reset_if_due().await?;
        let step = self.load(address, probe, pace).await?;
        if std::mem::take(&mut self.follows_reset) && self.signed_in.is_asked_for(step.page()) {
            self.walk
                .app
                .signed_in(&self.context, Some(&self.signed_in))
                .await?;
            return self.load(address, probe, pace).await;
        }
        Ok(step)
    }

    async fn load(&mut self, address: &str, probe: Option<&Probe>, pace: Pace) -> Result<Step> {
        let manner = Manner {
            probe: probe.cloned(),
            ..self.manner(pace)
        };
        let app = &self.walk.app;
        self.signed_in = app.signed_in(&self.context, None).await?;
        let mut open = match self
            .open
            .take()
            .filter(|open| open.driver.tab.fault().is_none())
        {
            Some(open) => open,
            None => {
                let context = app.open_context(&self.context).await?;
                let driver = context.new_tab().await?;
                if let Some(recorder) = self.walk.recorder.get() {
                    driver.tab.count_functions(recorder.counting);
                }
                OpenTab { driver, context }
            }
        };
        open.context
            .start_over(&mut open.driver, &self.signed_in, address)
            .await?;
        let driver = &mut self.open.insert(open).driver;
        Ok(enter_app(driver, address, &self.context, &manner).await?)
    }
}
