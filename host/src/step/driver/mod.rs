//! A tab that takes steps.

mod files;
mod fresh_start;

use std::sync::Arc;
use std::time::Duration;

use scout_browser::{BrowserContext, Frame, ImageFormat, Readiness, Sight, Tab};
use scout_model::action::{Action, Target};
use scout_model::control::Control;
use scout_model::page::Page;
use scout_model::probe::{Probe, Variation};
use scout_model::step::{Activity, Look, Step};
use scout_policy::forms::Corrections;
use scout_policy::redaction::shown_body;
use scout_policy::secrets::Secrets;
use scout_policy::writes::Gesture;
use url::Url;
use vec1::Vec1;

use super::act::{act, control_for, load_again, read_refusal};
use super::draft::Draft;
use super::error::{Result, StepError};
use super::exhibit::Exhibit;
use super::exploration::Exploration;
use super::live::LiveStep;
use super::manner::{Actor, Dialogs, Manner, Pace};
use super::observe::Observer;
use super::settle::{Horizon, LATE_HORIZON_MS, Network, Settler};
use super::setup::StepSetup;
use super::upload::Uploader;
use super::{inspect, storage};

/// How long the browser may take to begin a download that the page has asked for.
const DOWNLOAD_START: Duration = Duration::from_secs(5);

pub struct Driver {
    pub tab: Tab,
    setup: Arc<StepSetup>,
    /// The name of the config's context that the tab is in.
    context: String,
    exploration: Arc<Exploration>,
    pub(super) observer: Observer,
    settler: Settler,
    uploader: Uploader,
}

/// Opening tabs.
impl Driver {
    pub async fn open(
        setup: &Arc<StepSetup>,
        browser_context: &Arc<BrowserContext>,
        context: &str,
        exploration: &Arc<Exploration>,
    ) -> Result<Self> {
        let tab = browser_context.new_tab().await?;
        Ok(Self::new(setup, tab, context, exploration))
    }

    /// An empty tab with the same cookies.
    pub async fn open_sibling(&self) -> Result<Self> {
        let mut sibling = Self::open(
            &self.setup,
            self.tab.context(),
            &self.context,
            &self.exploration,
        )
        .await?;
        sibling.observer.sight = self.observer.sight;
        Ok(sibling)
    }

    /// From now on its pages list what can only be dragged, hovered over, scrolled or dropped on.
    #[must_use]
    pub fn for_agent(mut self) -> Self {
        self.observer.sight = Sight::Agent;
        self
    }

    /// The tabs that the page has opened since the last call.
    pub fn take_popups(&self) -> Vec<Self> {
        let popups = self.tab.take_popups().into_iter();
        popups
            .map(|tab| Self::new(&self.setup, tab, &self.context, &self.exploration))
            .collect()
    }

    pub fn setup(&self) -> &StepSetup {
        &self.setup
    }

    pub fn context_name(&self) -> &str {
        &self.context
    }

    pub fn secrets(&self) -> &Secrets {
        &self.setup.secrets
    }

    fn new(
        setup: &Arc<StepSetup>,
        tab: Tab,
        context: &str,
        exploration: &Arc<Exploration>,
    ) -> Self {
        Self {
            tab,
            setup: setup.clone(),
            context: context.into(),
            exploration: exploration.clone(),
            observer: Observer::new(setup.clone(), exploration.clone()),
            settler: Settler::new(),
            uploader: Uploader::default(),
        }
    }
}

/// Looking.
impl Driver {
    /// The page as it was last seen.
    pub fn page(&self) -> Option<&Arc<Page>> {
        self.observer.latest()
    }

    /// Observes the page as it is now.
    pub async fn look(&mut self) -> Result<Arc<Page>> {
        self.observer.look(&self.tab).await
    }

    /// Likewise, with its outline.
    pub async fn read(&mut self) -> Result<Arc<Page>> {
        self.observer.read(&self.tab).await
    }

    /// Looks at the page for the control that an agent knows by this number.
    pub async fn find(&mut self, number: u32) -> Result<(Control, Target)> {
        let page = self.look().await?;
        let control = page
            .control_by_number(number)
            .ok_or(StepError::Stale(number))?;
        Ok((control.clone(), page.target_of(control)))
    }

    pub async fn wait_for(&self, selector: &str, timeout: Duration) -> Result<Readiness> {
        inspect::wait_for(&self.tab, selector, timeout).await
    }

    pub fn exhibit(&self) -> Exhibit<'_> {
        Exhibit {
            tab: &self.tab,
            observer: &self.observer,
            secrets: self.secrets(),
        }
    }

    /// The main frame of an empty page on one of the app's origins, for which the app is not asked.
    pub async fn blank_frame(&self, origin: &str) -> Result<Frame> {
        if !self
            .tab
            .main_frame()
            .is_ok_and(|frame| frame.origin == origin)
        {
            storage::open_blank_page(&self.setup, &self.tab, origin).await?;
        }
        Ok(self.tab.main_frame()?)
    }

    /// A PNG of the viewport, or of the control with this number.
    pub async fn screenshot(&mut self, number: Option<u32>) -> Result<Vec<u8>> {
        let Some(number) = number else {
            return Ok(self.tab.screenshot(ImageFormat::Png, None).await?);
        };
        let (control, _) = self.find(number).await?;
        inspect::picture_of(&self.tab, &mut self.observer, &control).await
    }
}

/// Taking steps.
impl Driver {
    /// Takes an action on the page as it was last seen.
    pub async fn perform(&mut self, action: &Action, manner: &Manner) -> Result<Step> {
        // Nobody has looked for a control, and the page may have changed. A key goes wherever the
        // focus is by now.
        if let Action::Press { .. } | Action::Emulate { .. } | Action::Scroll { target: None, .. } =
            action
        {
            self.look().await?;
        }
        let page = self.page().map(Arc::as_ref);
        let control = control_for(&self.setup.policy, page, action, &manner.actor)?;
        let _dialogs = (manner.dialogs == Dialogs::Accept)
            .then(|| self.tab.accept_dialogs(manner.prompt_text.clone()));

        let mut draft = self.begin(action.clone(), control, &manner.actor);
        draft.probe = manner.probe.clone();
        let fault = manner.probe.as_ref().and_then(Probe::fault);
        self.exploration.with_mocks(|mocks| mocks.stage(fault));
        draft.tag = manner.tag.clone();
        draft.corrections = manner.corrections.clone();
        let (mut step, uploader) = self.live(draft, manner.pace);
        act(&mut step, uploader, manner).await?;
        let mut looks = step.take_looks().await?;
        read_refusal(&mut step, &looks.last().page).await;
        if manner.has(&Variation::Reload) {
            load_again(&mut step).await?;
            let (_, mut look) = step.take_looks().await?.split_off_last();
            look.after_ms += looks.last().after_ms;
            looks.push(look);
        }
        let draft = step.draft;
        if self.tab.with_events(|events| events.has_asked_for_download) {
            self.tab.await_download(DOWNLOAD_START).await;
        }
        Ok(self.finish(draft, looks))
    }

    /// Lets the page run on after the latest step, and gives that step with one more look.
    pub async fn extend(&mut self, step: Step, after_ms: u64, pace: Pace) -> Result<Step> {
        let (draft, mut looks) = Draft::reopen(step);
        let (mut step, _) = self.live(draft, pace);
        let look = step.look_later(looks.last(), after_ms).await?;
        // A look at the moment of the action was only a glimpse of a page that had not settled.
        if looks.last().after_ms == 0 {
            looks = Vec1::new(look);
        } else {
            looks.push(look);
        }
        let draft = step.draft;
        Ok(self.finish(draft, looks))
    }

    /// Lets the timers of the latest step run on, without that being a step.
    pub async fn run_on(&mut self, pace: Pace) -> Result<()> {
        let horizon = Horizon {
            ms: LATE_HORIZON_MS,
            clock: pace.clock,
            network: Network::Await,
        };
        let unnoted = &mut Activity::default();
        self.settler
            .settle(&self.setup, &self.tab, horizon, unnoted)
            .await
    }

    /// Starts a step: whatever happens from now on is its doing.
    pub(super) fn begin(
        &mut self,
        action: Action,
        control: Option<Control>,
        actor: &Actor,
    ) -> Draft {
        self.begin_on(self.page().cloned(), action, control, actor)
    }

    /// Likewise, for an action on a page that the tab need not show any more.
    pub(super) fn begin_on(
        &mut self,
        before: Option<Arc<Page>>,
        action: Action,
        control: Option<Control>,
        actor: &Actor,
    ) -> Draft {
        self.tab.take_events();
        self.tab.take_chooser();
        self.uploader.begin_step();
        self.exploration.begin(|previous| {
            let on = before.as_deref().zip(control.as_ref());
            let is_scouts_choice = matches!(actor, Actor::Scout { .. });
            is_scouts_choice.then(|| Gesture::of(&self.setup.policy, &action, on, previous))
        });
        // A document that has been retired takes no part in the step. What is expected may well
        // be the doing of the last step's timers.
        if self.page().is_some() && !matches!(action, Action::Expect { .. }) {
            self.tab.begin_step();
        }
        Draft {
            context: self.context.clone(),
            replaces_document: matches!(action, Action::Load { .. }),
            action,
            control,
            probe: None,
            tag: None,
            corrections: Corrections::default(),
            before,
            midway: None,
            activity: Activity::default(),
        }
    }

    pub(super) fn live(&mut self, draft: Draft, pace: Pace) -> (LiveStep<'_>, &mut Uploader) {
        let step = LiveStep {
            setup: &self.setup,
            tab: &self.tab,
            exploration: &self.exploration,
            observer: &mut self.observer,
            settler: &mut self.settler,
            pace,
            draft,
            is_at_rest: false,
        };
        (step, &mut self.uploader)
    }

    pub(super) fn finish(&mut self, mut draft: Draft, looks: Vec1<Look>) -> Step {
        let mut events = self.tab.take_events();
        self.exploration.with_mocks(|mocks| {
            for request in &mut events.requests {
                let url = Url::parse(&request.url);
                request.detail.mocked = url.is_ok_and(|url| mocks.makes_up(&request.method, &url));
            }
        });
        let answers = self.exploration.take_answers();
        for request in &mut events.requests {
            let answer = answers
                .get(&request.url)
                .filter(|_| request.method == "GET");
            request.detail.answer = answer.map(|json| shown_body(self.secrets(), json));
        }
        draft.absorb(&self.setup, events);
        if draft.replaces_document {
            draft.forget_previous_document();
        }
        // Attachments go with their document, but a form that sends them replaces that document in
        // the same step. So the step keeps them, also when it is extended.
        if !self.uploader.attachments().is_empty() {
            draft.activity.attachments = self.uploader.attachments().to_vec();
        }
        let document = &looks.last().page.live.document;
        if draft
            .before
            .as_ref()
            .is_some_and(|before| before.live.document != *document)
        {
            self.uploader.forget_attachments();
            self.settler.allow_for_upload(0);
        }
        draft.finish(looks)
    }
}
