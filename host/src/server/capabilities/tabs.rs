//! The tabs and walkers that a call holds, which `page`, `attach` and `walker` all work with.

use std::sync::Arc;
use std::time::Duration;

use miette::Diagnostic;
use scout_model::action::Action;
use scout_model::error::Result;
use scout_model::event::Effect;
use scout_model::finding::{Finding, consolidate};
use scout_model::step::Step;
use scout_model::way::{Itinerary, WayStep};
use scout_plan::outcome::Attempt;
use wasmtime::component::Resource;

use crate::flow::Deed;
use crate::plugins::bindings::wit::observation::Outcome;
use crate::plugins::bindings::wit::{page, walker};
use crate::plugins::convert;
use crate::project::config::ContextConfig;
use crate::server::call::Call;
use crate::server::resources::Backed;
use crate::server::sessions::AgentTab;
use crate::server::{action_log, downloads};
use crate::step::Pace;
use crate::walk::{StepPath, Walker};

const MOST_SCRATCH_TABS: usize = 8;
const MOST_DEFECTS: usize = 100;
/// A slower download is saved once the agent lists the downloads.
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(15);

pub type TabHandle = Resource<page::Tab>;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the plugin holds {MOST_SCRATCH_TABS} scratch tabs and walks")]
#[diagnostic(help("drop those that are no longer needed"))]
struct TooManyScratchTabs;

pub enum HeldTab {
    /// The ID of one of the session's tabs, which outlives the call.
    Session(u32),
    /// It closes when the plugin drops it.
    Scratch {
        tab: Box<AgentTab>,
        /// What its forks replay, if it was reached by a way.
        origin: Option<WayInContext>,
    },
}

#[derive(Clone)]
pub struct WayInContext {
    pub context: Arc<ContextConfig>,
    pub way: Vec<Action>,
}

/// A walker that stands at the end of a path.
pub struct HeldWalker {
    pub walker: Walker,
    pub path: StepPath,
}

impl Backed for page::Tab {
    type Value = HeldTab;
}

impl Backed for walker::Walk {
    type Value = HeldWalker;
}

impl Call {
    /// The pace of an agent's steps.
    pub(super) fn pace(&self) -> Pace {
        Pace::brief(&self.project().config)
    }

    pub(super) fn tab(&mut self, handle: &TabHandle) -> Result<&mut AgentTab> {
        if let HeldTab::Session(id) = *self.resources.get(handle)? {
            let (_, tab) = self.session()?.tab(Some(id))?;
            return Ok(tab);
        }
        match self.resources.get(handle)? {
            HeldTab::Scratch { tab, .. } => Ok(tab),
            HeldTab::Session(_) => unreachable!("a session's tab has been returned"),
        }
    }

    /// Writes down, judges and logs what an agent has done in a tab.
    pub(super) async fn conclude(&mut self, handle: &TabHandle, mut deed: Deed) -> Result<Outcome> {
        let project = self.loaded.project.clone();
        // The action may have closed its tab.
        if let Ok(tab) = self.tab(handle) {
            tab.remember(&deed.action, &deed.step);
            let has_download = deed
                .step
                .activity
                .effects
                .iter()
                .any(|effect| matches!(effect, Effect::Download(_)));
            if has_download {
                deed.step.activity.saved_downloads =
                    downloads::save(&project, tab, DOWNLOAD_PATIENCE).await;
            }
        }
        if let HeldTab::Session(id) = *self.resources.get(handle)? {
            self.session()?.record(id, &deed);
        }
        let step = Arc::new(deed.step);
        let findings = self.findings_of(&step)?;
        if let Some(session) = &self.session {
            action_log::append(self.project(), session, &self.tool, &step, findings.len());
        }
        Ok(Outcome {
            step: convert::step(&step),
            findings: findings.iter().map(convert::finding).collect(),
        })
    }

    /// A walker of its own, at the end of a way.
    pub(super) async fn walker_at(&mut self, origin: &WayInContext) -> Result<HeldWalker> {
        self.check_room_for_scratch_tab()?;
        let mut walker = Walker::new(&self.walk()?, &origin.context);
        let path = walker.arrive(&origin.way).await?;
        Ok(HeldWalker { walker, path })
    }

    /// A scratch tab at the end of a way.
    pub(super) async fn tab_at(&mut self, origin: WayInContext) -> Result<TabHandle> {
        let driver = self.walker_at(&origin).await?.walker.into_driver()?;
        self.resources.keep(HeldTab::Scratch {
            tab: Box::new(AgentTab::new(driver)),
            origin: Some(origin),
        })
    }

    pub(super) fn check_room_for_scratch_tab(&mut self) -> Result<()> {
        let is_scratch = |held: &&HeldTab| matches!(held, HeldTab::Scratch { .. });
        let tabs = self.resources.all::<HeldTab>().filter(is_scratch).count();
        if tabs + self.resources.all::<HeldWalker>().count() >= MOST_SCRATCH_TABS {
            return Err(TooManyScratchTabs.into());
        }
        Ok(())
    }

    /// An agent's step stands alone: its way is its own action.
    fn findings_of(&mut self, step: &Arc<Step>) -> Result<Vec<Finding>> {
        let judgement = self.walk()?.judge.judge(std::slice::from_ref(step));
        let attempt = Attempt {
            from: step.before.as_ref().map(|before| &before.screen),
            ..Attempt::of(step)
        };
        let way = Itinerary {
            context: step.context.clone(),
            actions: vec![WayStep::new(&step.action, step.before.as_deref())],
            probe: None,
        };
        let finding = |occurrence| attempt.finding(occurrence, way.clone());
        Ok(consolidate(
            judgement
                .occurrences
                .into_iter()
                .take(MOST_DEFECTS)
                .map(finding),
        ))
    }
}
