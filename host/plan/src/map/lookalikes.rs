//! Puts off what is only more of the same, until all else has been walked.
//!
//! Six hundred posts under `/blog/` are six hundred screens, each with its "Like", and a sidebar with
//! no landmark is on all of them. Scout cannot know that they are all alike, and so walks them all if
//! its budget lasts. But past an allowance they wait, so that the checkout comes first.
//!
//! Waiting costs page loads. So a control that is merely on other screens too waits only once the
//! budget has become tight.

use std::collections::{HashMap, HashSet};

use scout_model::action::Action;
use scout_model::control::{Control, Flag, Role};
use scout_model::id::Family;

use super::arrival::Arrival;
use super::settings::MapSettings;
use crate::position::{Position, PositionKey};

/// The links under one parent may take this part of the steps before all else has had its turn.
const STEPS_PER_SIBLING: u32 = 25;
const FEWEST_SIBLINGS: u32 = 3;
const SIBLINGS_IF_TIMED: u32 = 10;
const REPEATS: u32 = 2;
const CHOICES: u32 = 8;
/// The budget is tight once this part of it is planned.
const STEPS_PER_EASY_STEP: u32 = 4;
const EASY_STEPS_IF_TIMED: u32 = 30;

pub struct Lookalikes {
    siblings: u32,
    easy_steps: u32,
    /// What each allowance is multiplied by. It doubles with each release.
    generosity: u32,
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

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Likeness {
    context: String,
    kind: Kind,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    /// Links to the screens under this route.
    Siblings(String),
    /// A control's family, and those of the fields of its form.
    RepeatedControl(Vec<Family>),
    /// Checkboxes, selects and the like, which seldom do anything until their form is sent.
    Choice,
    /// Links to one screen, which the first of them has mapped.
    RepeatedLink(Family),
}

impl Lookalikes {
    pub fn new(settings: &MapSettings) -> Self {
        let mut siblings = (settings.max_steps / STEPS_PER_SIBLING).max(FEWEST_SIBLINGS);
        let mut easy_steps = settings.max_steps / STEPS_PER_EASY_STEP;
        if !settings.policy.goes_deep() {
            (siblings, easy_steps) = (u32::MAX, u32::MAX);
        } else if settings.is_timed {
            siblings = siblings.min(SIBLINGS_IF_TIMED);
            easy_steps = easy_steps.min(EASY_STEPS_IF_TIMED);
        }
        Self {
            siblings,
            easy_steps,
            generosity: 1,
            counts: HashMap::new(),
            waiting: Vec::new(),
            positions: HashSet::new(),
        }
    }

    /// Counts a control, and gives its likeness if that has used up its allowance. `planned` is how
    /// many steps the walk has so far.
    pub fn count(
        &mut self,
        arrival: &Arrival,
        control: &Control,
        planned: u32,
    ) -> Option<Likeness> {
        let likeness = |kind| Likeness {
            context: arrival.key.context.clone(),
            kind,
        };
        let repeated = likeness(repetition_of(arrival, control));
        let is_new = !self.counts.contains_key(&repeated);
        if !self.admit(&repeated) && planned >= self.easy_steps {
            return Some(repeated);
        }
        let to = control.leads_to.as_ref().filter(|_| is_new)?;
        let (parent, _) = to.as_str().rsplit_once(['/', '='])?;
        Some(likeness(Kind::Siblings(parent.into()))).filter(|siblings| !self.admit(siblings))
    }

    pub fn postpone(&mut self, likeness: Likeness, position: &Position, actions: Vec<Action>) {
        self.positions.insert(position.key());
        self.waiting.push(Postponed {
            position: position.clone(),
            actions,
            likeness,
        });
    }

    /// Gives each likeness a larger allowance, and takes out what fits into that. Links to screens
    /// that are mapped come last of all.
    pub fn release(&mut self) -> Vec<Postponed> {
        self.generosity = self.generosity.saturating_mul(2);
        let is_link = |one: &Postponed| matches!(one.likeness.kind, Kind::RepeatedLink(_));
        if self.waiting.iter().all(is_link) {
            return std::mem::take(&mut self.waiting);
        }
        for (likeness, count) in &mut self.counts {
            if !matches!(likeness.kind, Kind::RepeatedLink(_)) {
                *count = 0;
            }
        }
        let waiting = std::mem::take(&mut self.waiting).into_iter();
        let (released, waiting) =
            waiting.partition(|one| !is_link(one) && self.admit(&one.likeness));
        self.waiting = waiting;
        released
    }

    pub fn wait_at(&self, position: &PositionKey) -> bool {
        self.positions.contains(position)
    }

    /// Counts one more, and says whether that is within the allowance.
    fn admit(&mut self, likeness: &Likeness) -> bool {
        let allowance = match likeness.kind {
            Kind::Siblings(_) => self.siblings.saturating_mul(self.generosity),
            Kind::RepeatedControl(_) => REPEATS.saturating_mul(self.generosity),
            Kind::Choice => CHOICES.saturating_mul(self.generosity - 1),
            Kind::RepeatedLink(_) => 1,
        };
        let count = self.counts.entry(likeness.clone()).or_default();
        *count += 1;
        *count <= allowance
    }
}

fn repetition_of(arrival: &Arrival, control: &Control) -> Kind {
    if control.leads_to.is_some() {
        return Kind::RepeatedLink(control.family.clone());
    }
    let mut form = arrival.page.form_of(control);
    let fields = form.clone().filter(|one| one.is(Flag::Field));
    let is_choice =
        control.is(Flag::Field) && !control.is(Flag::Text) && control.role != Role::File;
    if is_choice && form.any(|one| one.is(Flag::Submits)) {
        return Kind::Choice;
    }
    let members = fields.chain([control]);
    Kind::RepeatedControl(members.map(|one| one.family.clone()).collect())
}
