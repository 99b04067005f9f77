//! What all walkers of one check, or of one tool call, share.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use scout_browser::{BrowserError, Tab};
use scout_model::error::{Explanation, Result};
use scout_model::finding::{Defect, Occurrence};
use scout_model::page::Page;
use scout_model::step::{AxeViolation, Step};
use scout_plan::run::Run;
use scout_policy::NetworkMode;

use crate::app::{App, reset};
use crate::plugins::{Judge, Registry};
use crate::project::Project;
use crate::project::config::Config;

const AXE_PATH: &str = "node_modules/axe-core/axe.min.js";
const LARGEST_AXE: u64 = 8 << 20;

pub struct Walk {
    pub app: Arc<App>,
    pub registry: Arc<Registry>,
    pub judge: Arc<Judge>,
    /// What the walk is compared with.
    pub baseline: Option<Arc<Run>>,
    /// Held for reading by each step, and for writing while one walker finds out what ended the
    /// sign-in.
    pub(super) turn: tokio::sync::RwLock<()>,
    /// Whether the data has been put back once, as it is before the first load.
    has_reset: tokio::sync::Mutex<bool>,
    /// Defects that have shown again from a clean start.
    confirmed: Mutex<HashSet<Defect>>,
    /// The project's copy of axe-core.
    axe: Option<String>,
    /// By the page's fingerprint.
    axe_results: Mutex<HashMap<u64, Vec<AxeViolation>>>,
}

impl Walk {
    /// Blocks while the rules are read.
    pub fn new(
        app: Arc<App>,
        registry: Arc<Registry>,
        baseline: Option<Arc<Run>>,
    ) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            judge: Arc::new(Judge::prepare(&app.project, &registry)?),
            axe: read_axe(&app.project),
            app,
            registry,
            baseline,
            turn: Default::default(),
            has_reset: Default::default(),
            confirmed: Mutex::default(),
            axe_results: Mutex::default(),
        }))
    }

    pub fn config(&self) -> &Config {
        &self.app.project.config
    }

    /// Whether a step has changed data that is to be put back before the next.
    pub(super) fn is_reset_due(&self) -> bool {
        self.app.writes().has_altered() && self.config().resets_between_steps()
    }

    /// Puts the data back if the walk has not begun yet, or if that is due. Says whether it did.
    pub(super) async fn reset_if_due(&self) -> Result<bool, Explanation> {
        let config = self.config();
        // A replay sends the app no write.
        let how = config
            .reset
            .as_ref()
            .filter(|_| config.network != NetworkMode::Replay);
        let Some(how) = how else {
            return Ok(false);
        };
        let mut has_reset = self.has_reset.lock().await;
        if *has_reset && !self.is_reset_due() {
            return Ok(false);
        }
        reset(&self.app.project, &self.app.setup.site.entry, how).await?;
        self.app.writes().note_reset();
        *has_reset = true;
        Ok(true)
    }

    pub(super) fn is_confirmed(&self, defect: &Defect) -> bool {
        self.confirmed.lock().contains(defect)
    }

    pub(super) fn confirm<'a>(&self, occurrences: impl IntoIterator<Item = &'a Occurrence>) {
        let defects = occurrences
            .into_iter()
            .map(|occurrence| occurrence.defect.clone());
        self.confirmed.lock().extend(defects);
    }

    /// Adds what the baseline and axe-core say to the step that a tab has just taken.
    pub(super) async fn annotate(&self, tab: &Tab, step: &mut Step) {
        let page = step.page().clone();
        let from = step.before.as_ref().map(|before| &before.screen);
        let known_edge = match (&self.baseline, from) {
            (Some(baseline), Some(from)) => {
                baseline.graph.edge(from, &step.context, &step.action.key())
            }
            _ => None,
        };
        // Where other writes were held than in the baseline, the two cannot be compared.
        let held = step.held_writes();
        let known_edge = known_edge.filter(|edge| edge.held.iter().eq(&held));
        step.annotations.baseline_to = known_edge.map(|edge| edge.to.clone());

        let has_arrived = from != Some(&page.screen) && step.probe.is_none() && page.is_html;
        if has_arrived && !step.is_cut_short() {
            match self.run_axe(tab, &page).await {
                Ok(violations) => step.annotations.axe = violations,
                Err(error) => {
                    let failure = format!("axe-core did not run: {error}");
                    let failure = self.app.setup.secrets.redacted(&failure);
                    step.activity.script_failures.push(failure);
                }
            }
        }
    }

    async fn run_axe(&self, tab: &Tab, page: &Page) -> Result<Vec<AxeViolation>, BrowserError> {
        let Some(source) = &self.axe else {
            return Ok(Vec::new());
        };
        let fingerprint = page.fingerprint();
        if let Some(known) = self.axe_results.lock().get(&fingerprint) {
            return Ok(known.clone());
        }
        let violations = tab.main_frame()?.run_axe(source).await?;
        self.axe_results
            .lock()
            .insert(fingerprint, violations.clone());
        Ok(violations)
    }
}

/// A package manager may link it in from outside the project, and then Scout does without.
fn read_axe(project: &Project) -> Option<String> {
    if !project.config.a11y {
        return None;
    }
    String::from_utf8(project.files.read(AXE_PATH, LARGEST_AXE).ok()??).ok()
}
