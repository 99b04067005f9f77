//! Mixes the phases of a hunt, so that each has had its share wherever the time runs out.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use scout_model::control::Flag;
use scout_model::id::Family;
use scout_model::probe::Phase;
use scout_policy::Policy;

use super::Random;
use super::novelty::{Feature, Novelty, View};
use super::roaming::{Roamer, Strategy};
use super::tally::{HuntTally, StrategyTally};
use super::trials::{Trial, TrialEnding, TrialQueue};
use crate::position::{Context, Position};

const VALUES_OF_A_ROUND: usize = 18;
const FAULTS_OF_A_ROUND: usize = 6;
/// Beside trials, and once there are none.
const WALKS_OF_A_ROUND: (usize, usize) = (3, 6);
/// The walks end after this many in a row have met nothing new.
const MOST_IDLE_WALKS: u32 = 48;

pub struct HuntSettings {
    pub policy: Policy,
    pub seed: u32,
    pub has_walks: bool,
    /// The families that the map kept off, or found to sign the user out.
    pub avoided: HashSet<Family>,
}

pub struct HuntPlanner<'a> {
    settings: &'a HuntSettings,
    random: Random,
    values: TrialQueue,
    faults: TrialQueue,
    is_arranged: bool,
    novelty: Arc<Novelty>,
    /// By the context's name.
    starts: BTreeMap<(String, View), Start>,
    strategies: BTreeMap<Strategy, StrategyTally>,
    idle_walks: u32,
}

pub struct HuntRound<'a> {
    pub walks: Vec<Roam<'a>>,
    pub trials: Vec<(Phase, Trial)>,
}

/// A walk that is about to be made.
pub struct Roam<'a> {
    pub context: Arc<Context>,
    /// What it loads first.
    pub url: String,
    pub strategy: Strategy,
    pub roamer: Roamer<'a>,
}

/// A view that can be loaded by its address.
struct Start {
    context: Arc<Context>,
    url: String,
    /// How many families of its own it has.
    families: usize,
    walks: u32,
}

impl<'a> HuntPlanner<'a> {
    pub fn new(settings: &'a HuntSettings) -> Self {
        Self {
            settings,
            random: Random::seed_from_u64(settings.seed.into()),
            values: TrialQueue::default(),
            faults: TrialQueue::default(),
            is_arranged: false,
            novelty: Arc::default(),
            starts: BTreeMap::new(),
            strategies: BTreeMap::new(),
            idle_walks: 0,
        }
    }

    /// Takes in the last step of a position that the map or a walk has reached, and gives what was
    /// new in it.
    fn note(&mut self, position: &Position) -> Vec<Feature> {
        if let Some(page) = position.page().filter(|_| position.has_own_address()) {
            let own = page.controls.iter().filter(|one| !one.is(Flag::Shell));
            let families: HashSet<&Family> = own.map(|control| &control.family).collect();
            let key = (position.context.name.clone(), View::of(page));
            self.starts.entry(key).or_insert_with(|| Start {
                context: position.context.clone(),
                url: page.url.clone(),
                families: families.len(),
                walks: 0,
            });
        }
        Arc::make_mut(&mut self.novelty).note(position)
    }

    /// Takes in a step of the map, which is the last of `subject`, with its trials.
    pub fn add_subject(&mut self, subject: &Position, trials: Vec<(Phase, Trial)>) {
        self.note(subject);
        for (phase, trial) in trials {
            self.queue(phase).add(subject, trial);
        }
    }

    /// Nothing when there is nothing left to try.
    pub fn next_round(&mut self) -> Option<HuntRound<'a>> {
        if !std::mem::replace(&mut self.is_arranged, true) {
            self.values.arrange(&mut self.random);
            self.faults.arrange(&mut self.random);
        }
        let mut trials = Vec::new();
        for (phase, most) in [
            (Phase::Faults, FAULTS_OF_A_ROUND),
            (Phase::Values, VALUES_OF_A_ROUND),
        ] {
            let taken = self.queue(phase).take(most);
            trials.extend(taken.into_iter().map(|trial| (phase, trial)));
        }
        let count = match WALKS_OF_A_ROUND {
            _ if !self.settings.has_walks || self.idle_walks >= MOST_IDLE_WALKS => 0,
            (_, alone) if trials.is_empty() => alone,
            (beside_trials, _) => beside_trials,
        };
        let walks: Vec<Roam> = (0..count).filter_map(|_| self.plan_walk()).collect();
        (!trials.is_empty() || !walks.is_empty()).then_some(HuntRound { walks, trials })
    }

    pub fn absorb_trial(&mut self, phase: Phase, trial: &Trial, ending: TrialEnding) {
        self.queue(phase).absorb(trial, ending);
    }

    /// `end` has all the steps of the walk.
    pub fn absorb_walk(&mut self, strategy: Strategy, end: &Position) {
        let mut position = Position::start(end.context.clone());
        let mut new = Vec::new();
        for step in &end.steps {
            position.steps.push(step.clone());
            new.extend(self.note(&position));
        }
        // The hunt's own values make new rows for ever.
        new.retain(|feature| !matches!(feature, Feature::Member(..)));
        self.idle_walks = if new.is_empty() {
            self.idle_walks + 1
        } else {
            0
        };
        let tally = self.strategies.entry(strategy).or_default();
        tally.walks += 1;
        tally.steps += end.steps.len().saturating_sub(1);
        tally.discoveries += new.iter().filter(|one| one.is_discovery()).count();
    }

    pub fn tally(&self) -> HuntTally {
        HuntTally {
            seed: self.settings.seed,
            values: self.values.tally(),
            faults: self.faults.tally(),
            walks: self.strategies.clone(),
        }
    }

    fn queue(&mut self, phase: Phase) -> &mut TrialQueue {
        match phase {
            Phase::Faults => &mut self.faults,
            Phase::Values | Phase::Check => &mut self.values,
        }
    }

    fn plan_walk(&mut self) -> Option<Roam<'a>> {
        // A strategy is chosen more often while it finds more, and none is ever given up.
        let success = |strategy: &Strategy| {
            let tally = self.strategies.get(strategy).copied().unwrap_or_default();
            0.1 + (tally.discoveries + 1) as f64 / (tally.steps + 2) as f64
        };
        let strategy = *Strategy::ALL
            .choose_weighted(&mut self.random, success)
            .ok()?;

        let promise = |(_, view): &(String, View), start: &Start| {
            // One parameter is best combined with a second. Those with more are the walks' own.
            let kind = match (strategy, view.parameter_count()) {
                (Strategy::Combining, 1..=2) => 10.0,
                (_, 0) => 1.0,
                _ => 0.1,
            };
            kind * (1 + start.families) as f64 / f64::from(1 + start.walks)
        };
        let keys: Vec<_> = self.starts.keys().collect();
        let key = keys.choose_weighted(&mut self.random, |key| promise(key, &self.starts[*key]));
        let key = (*key.ok()?).clone();
        let start = self.starts.get_mut(&key)?;
        start.walks += 1;
        let seed = self.random.random();
        Some(Roam {
            context: start.context.clone(),
            url: start.url.clone(),
            strategy,
            roamer: Roamer::new(self.settings, strategy, seed, self.novelty.clone()),
        })
    }
}
