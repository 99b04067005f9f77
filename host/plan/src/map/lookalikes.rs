//! Puts off what is only more of the same, until all else has been walked.
//!
//! Six hundred posts under `/blog/` are six hundred screens, each with its "Like". Scout cannot know
//! that they are all alike, and so walks them all if its budget lasts. But past an allowance, the
//! links to them and the controls that they share wait, so that the checkout comes first.

use std::collections::{HashMap, HashSet};

use scout_model::action::Action;
use scout_model::control::Control;
use scout_model::id::Family;

use super::arrival::Arrival;
use super::settings::MapSettings;
use crate::position::{Position, PositionKey};

/// One likeness may take this part of the steps before the others have had their turn.
const STEPS_PER_ALLOWANCE: u32 = 25;
const LEAST_ALLOWANCE: u32 = 3;
const TIMED_ALLOWANCE: u32 = 10;

pub struct Lookalikes {
    allowance: u32,
    counts: HashMap<Likeness, u32>,
    waiting: Vec<Postponed>,
    positions: HashSet<PositionKey>,
}

/// The actions on one control, which wait.
pub struct Postponed {
    pub position: Position,
    pub actions: Vec<Action>,
    likeness: Likeness,
}

/// Links to the screens under one parent, or the controls of one family on those screens.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Likeness {
    context: String,
    parent: String,
    family: Option<Family>,
}

impl Lookalikes {
    pub fn new(settings: &MapSettings) -> Self {
        let by_steps = (settings.max_steps / STEPS_PER_ALLOWANCE).max(LEAST_ALLOWANCE);
        let allowance = match (settings.policy.goes_deep(), settings.is_timed) {
            (false, _) => u32::MAX,
            (true, false) => by_steps,
            (true, true) => by_steps.min(TIMED_ALLOWANCE),
        };
        Self {
            allowance,
            counts: HashMap::new(),
            waiting: Vec::new(),
            positions: HashSet::new(),
        }
    }

    /// Counts a control, and gives its likeness if that has used up its allowance.
    pub fn count(&mut self, arrival: &Arrival, control: &Control) -> Option<Likeness> {
        let (route, family) = match &control.leads_to {
            Some(to) if *to != arrival.page.screen => (to.as_str(), None),
            _ => (&*arrival.page.route, Some(control.family.clone())),
        };
        let likeness = Likeness {
            context: arrival.key.context.clone(),
            parent: parent_of(route).into(),
            family,
        };
        let count = self.counts.entry(likeness.clone()).or_default();
        *count += 1;
        (*count > self.allowance).then_some(likeness)
    }

    pub fn postpone(&mut self, likeness: Likeness, position: &Position, actions: Vec<Action>) {
        self.positions.insert(position.key());
        self.waiting.push(Postponed {
            position: position.clone(),
            actions,
            likeness,
        });
    }

    /// Gives each likeness another allowance, and takes out what fits into that.
    pub fn release(&mut self) -> Vec<Postponed> {
        self.counts.clear();
        let fits = |postponed: &mut Postponed| {
            let count = self.counts.entry(postponed.likeness.clone()).or_default();
            *count += 1;
            *count <= self.allowance
        };
        self.waiting.extract_if(.., fits).collect()
    }

    pub fn wait_at(&self, position: &PositionKey) -> bool {
        self.positions.contains(position)
    }
}

fn parent_of(route: &str) -> &str {
    route
        .rsplit_once(['/', '='])
        .map_or("", |(parent, _)| parent)
}
