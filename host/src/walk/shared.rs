//! What all walkers of one check, or of one tool call, share.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use scout_browser::{BrowserError, Tab};
use scout_model::error::{Explanation, Result};
use scout_model::evidence::Clue;
use scout_model::finding::{Defect, Occurrence};
use scout_model::id::ScreenId;
use scout_model::page::Page;
use scout_model::probe::Probe;
use scout_model::step::{AxeViolation, Step};
use scout_model::way::{Itinerary, Rank};
use scout_plan::known::KnownFindings;
use scout_plan::outcome::Attempt;
use scout_plan::run::Run;
use scout_plan::times::Times;
use scout_policy::NetworkMode;

use super::form_memory::FormMemory;
use super::throttle::Throttle;
use crate::app::{App, reset};
use crate::evidence::Tracer;
use crate::plugins::{Judge, Prober, Registry};
use crate::project::Project;
use crate::project::config::Config;
use crate::store;
use crate::usage::Recorder;

const AXE_FILE: &str = "axe-core/axe.min.js";
const LARGEST_AXE: u64 = 8 << 20;

pub struct Walk {
    pub app: Arc<App>,
    pub registry: Arc<Registry>,
    pub judge: Arc<Judge>,
    pub prober: Prober,
    /// What the walk is compared with.
    pub baseline: Option<Arc<Run>>,
    pub known: KnownFindings,
    pub tracer: Tracer,
    /// Only a check sets it, before the first step.
    pub recorder: OnceLock<Recorder>,
    pub times: Mutex<Times>,
    /// The shortest way by which each finding has shown so far.
    shortest_ways: Mutex<HashMap<FindingKey, Rank>>,
    /// Held for reading by each step, and for writing while one walker takes a step that the
    /// others may have disturbed.
    pub(super) turn: tokio::sync::RwLock<()>,
    /// Whether the data has been put back once, as it is before the first load.
    has_reset: tokio::sync::Mutex<bool>,
    /// Whether a flow has written since then.
    follows_flow: AtomicBool,
    pub forms: FormMemory,
    /// Defects that have shown again from a clean start.
    confirmed: Mutex<HashSet<Defect>>,
    /// Defects that have shown on the real clock too, each with the screen where it did.
    confirmed_in_real_time: Mutex<HashSet<(Defect, ScreenId)>>,
    /// Defects that only a jump of the clock brought about.
    refuted: Mutex<HashSet<Defect>>,
    pub(super) throttle: Throttle,
    /// The project's copy of axe-core.
    axe: Option<String>,
    /// By the page's fingerprint.
    axe_results: Mutex<HashMap<u64, Vec<AxeViolation>>>,
}

/// An oracle, a message, and whether that is known where it shows.
type FindingKey = (String, String, bool);

impl Walk {
    /// Blocks while the rules are read.
    pub fn new(
        app: Arc<App>,
        registry: Arc<Registry>,
        baseline: Option<Arc<Run>>,
    ) -> Result<Arc<Self>> {
        let judge = Arc::new(Judge::prepare(&app.project, &registry)?);
        let keeps_bodies = &app.setup.keeps_bodies;
        keeps_bodies.store(judge.reads_answers(), Ordering::Relaxed);
        Ok(Arc::new(Self {
            judge,
            prober: Prober::new(&registry),
            axe: read_axe(&app.project),
            known: store::known::load(&app.project)?,
            tracer: Tracer::new(&app),
            recorder: OnceLock::new(),
            times: Mutex::default(),
            shortest_ways: Mutex::default(),
            app,
            registry,
            baseline,
            turn: Default::default(),
            has_reset: Default::default(),
            follows_flow: AtomicBool::new(false),
            forms: FormMemory::default(),
            confirmed: Mutex::default(),
            confirmed_in_real_time: Mutex::default(),
            refuted: Mutex::default(),
            throttle: Throttle::default(),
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
    pub async fn reset_if_due(&self) -> Result<bool, Explanation> {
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
        let follows_flow = self.follows_flow.swap(false, Ordering::Relaxed);
        if *has_reset && !follows_flow && !self.is_reset_due() {
            return Ok(false);
        }
        reset(&self.app.project, &self.app.setup.site.entry, how).await?;
        self.app.writes().note_reset();
        *has_reset = true;
        Ok(true)
    }

    /// Nothing says what a flow's writes did, so the data is put back before the next load.
    pub fn note_unjudged_writes(&self) {
        self.follows_flow.store(true, Ordering::Relaxed);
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

    pub(super) fn has_shown_in_real_time(&self, defect: &Defect, screen: &ScreenId) -> bool {
        self.confirmed_in_real_time
            .lock()
            .contains(&(defect.clone(), screen.clone()))
    }

    pub(super) fn note_shown_in_real_time(&self, defects: &[Defect], screen: &ScreenId) {
        let placed = defects
            .iter()
            .map(|defect| (defect.clone(), screen.clone()));
        self.confirmed_in_real_time.lock().extend(placed);
    }

    pub(super) fn refute(&self, defects: impl IntoIterator<Item = Defect>) {
        self.refuted.lock().extend(defects);
    }

    pub(super) fn is_refuted(&self, defect: &Defect) -> bool {
        self.refuted.lock().contains(defect)
    }

    /// For a walk whose outcomes are thrown away, and with them their evidence.
    pub fn forget_showings(&self) {
        self.shortest_ways.lock().clear();
    }

    /// For a defect whose way has been made simpler, though perhaps no shorter.
    pub fn forget_showing(&self, defect: &Defect) {
        let mut ways = self.shortest_ways.lock();
        ways.retain(|(oracle, message, _), _| {
            (oracle, message) != (&defect.oracle, &defect.message)
        });
    }

    /// Whether this is the showing that its finding would keep, of those so far.
    pub(super) fn is_shortest_showing(
        &self,
        occurrence: &Occurrence,
        step: &Step,
        way: &Itinerary,
    ) -> bool {
        self.finding_key(occurrence, step).is_some_and(|key| {
            let shortest = self.shortest_ways.lock();
            shortest.get(&key).is_none_or(|rank| way.rank() < *rank)
        })
    }

    pub(super) fn note_showing(&self, occurrence: &Occurrence, step: &Step, way: &Itinerary) {
        if self.is_shortest_showing(occurrence, step, way) {
            let entry = self
                .finding_key(occurrence, step)
                .map(|key| (key, way.rank()));
            self.shortest_ways.lock().extend(entry);
        }
    }

    /// Nothing on a screen that the config ignores.
    fn finding_key(&self, occurrence: &Occurrence, step: &Step) -> Option<FindingKey> {
        let finding = Attempt::of(step).finding(occurrence.clone(), Itinerary::default());
        let is_known = self.known.covers(&finding);
        let is_ignored = finding
            .screen
            .is_some_and(|screen| self.app.setup.policy.ignores(&screen));
        (!is_ignored).then_some((finding.oracle, finding.message, is_known))
    }

    /// Notes in a step what its action did in the baseline, if the two can be compared.
    pub(super) fn compare_with_baseline(&self, step: &mut Step) {
        let known_edge =
            self.baseline
                .as_ref()
                .zip(step.before.as_ref())
                .and_then(|(baseline, before)| {
                    let action = step.action.key();
                    baseline.graph.edge_towards(
                        &before.screen,
                        &step.context,
                        &action,
                        &step.page().screen,
                    )
                });
        let held = step.held_writes();
        let is_settled = step.activity.unsettled.is_none();
        // Scout's own records and their screens come and go.
        let is_own = |screen: &ScreenId| self.app.setup.policy.is_own_text(screen.as_str());
        let known_edge = known_edge
            .filter(|edge| is_settled && !edge.unsteady && edge.held.iter().eq(&held))
            .filter(|edge| !is_own(&edge.from));
        step.annotations.baseline_to = known_edge.map(|edge| edge.to.clone());
        step.annotations.baseline_saved = known_edge
            .map(|edge| edge.saved.clone())
            .unwrap_or_default();
    }

    /// Adds what the baseline and axe-core say to the step that a tab has just taken.
    pub(super) async fn annotate(&self, tab: &Tab, step: &mut Step) {
        self.compare_with_baseline(step);
        let may_get_fault = self.app.setup.keeps_answers
            && step.probe.is_none()
            && step.caused_requests().any(|request| request.kind.is_call());
        if may_get_fault || step.probe.as_ref().and_then(Probe::fault).is_some() {
            step.annotations.waiting = self.sign_of_waiting(tab).await;
        }
        let page = step.page().clone();
        let from = step.before.as_ref().map(|before| &before.screen);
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

    async fn sign_of_waiting(&self, tab: &Tab) -> Option<Clue> {
        let mut sign = tab.tolerate(tab.main_frame().ok()?.find_waiting().await)??;
        if let Clue::Text(text) = &mut sign {
            self.app.setup.secrets.redact(text);
        }
        Some(sign)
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

/// Where the project's copy of axe-core is, if it has one.
pub fn find_axe(project: &Project) -> Option<PathBuf> {
    project.find_in_packages(AXE_FILE)
}

fn read_axe(project: &Project) -> Option<String> {
    let path = find_axe(project).filter(|_| project.config.a11y)?;
    String::from_utf8(project.read_shared(path.to_str()?, LARGEST_AXE).ok()??).ok()
}
