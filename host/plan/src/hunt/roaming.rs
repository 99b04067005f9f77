//! Chooses the actions of one walk.
//!
//! No one way of choosing finds most on every app, so there are several. Each of them now and then goes
//! back, reloads, or does the same again, as people do.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use scout_model::action::{Action, Direction};
use scout_model::control::{Control, Flag};
use scout_model::id::Family;
use scout_model::page::Page;
use scout_policy::actions::actions_for;
use serde::{Deserialize, Serialize};

use super::Random;
use super::novelty::{Feature, Move, Novelty, View};
use super::rounds::HuntSettings;
use crate::map::{Arrival, would_save_a_change};
use crate::position::Position;

const STEPS_OF_A_WALK: usize = 12;
const MOST_REPEATS: u32 = 4;
/// Whoever has opened a menu is apt to choose from it.
const PULL_OF_THE_REVEALED: f64 = 20.0;
/// Of a larger family, the rest are not even weighed.
const MOST_MEMBERS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Goes for the controls that have been used least.
    Novel,
    /// Stays on its screen, and goes for the pairs of actions that have been taken least.
    Local,
    /// Goes for what changes a list's query, in the views in which that has been used least.
    Combining,
    /// Takes any family of controls as readily as any other.
    Uniform,
}

pub struct Roamer<'a> {
    settings: &'a HuntSettings,
    strategy: Strategy,
    random: Random,
    /// What the hunt had seen when this round began.
    earlier: Arc<Novelty>,
    own: Novelty,
    repeats_due: u32,
    /// How many entries of the history lie before and after the current one.
    behind: u32,
    ahead: u32,
    /// Whether the history has a page that only sending its form again would bring back.
    has_posted_page: bool,
}

impl Strategy {
    pub const ALL: [Self; 4] = [Self::Novel, Self::Local, Self::Combining, Self::Uniform];
}

impl<'a> Roamer<'a> {
    pub(super) fn new(
        settings: &'a HuntSettings,
        strategy: Strategy,
        seed: u64,
        earlier: Arc<Novelty>,
    ) -> Self {
        Self {
            settings,
            strategy,
            random: Random::seed_from_u64(seed),
            earlier,
            own: Novelty::default(),
            repeats_due: 0,
            behind: 0,
            ahead: 0,
            has_posted_page: false,
        }
    }

    /// Call it once after each step. Nothing means that the walk is over.
    pub fn next(&mut self, position: &Position) -> Option<Action> {
        let last = position.steps.last()?;
        let mishaps = &last.mishaps;
        let is_over = position.steps.len() > STEPS_OF_A_WALK
            || mishaps.cut_short
            || mishaps.unsettled.is_some()
            || !last.page().is_html
            || self.settings.policy.ignores(&last.page().screen);
        if is_over {
            return None;
        }
        self.own.note(position);
        self.follow_history(position);
        self.repetition(position)
            .or_else(|| self.travel())
            .or_else(|| self.choose(position))
            .or_else(|| self.can_go_back().then_some(history(Direction::Back)))
    }

    fn follow_history(&mut self, position: &Position) {
        let [.., before, last] = &position.steps[..] else {
            return;
        };
        self.has_posted_page |= last.traffic.ends_on_posted_page;
        match last.action {
            Action::History {
                direction: Direction::Back,
            } => {
                self.behind = self.behind.saturating_sub(1);
                self.ahead += 1;
            }
            Action::History {
                direction: Direction::Forward,
            } => {
                self.behind += 1;
                self.ahead = self.ahead.saturating_sub(1);
            }
            _ if before.page().url != last.page().url => {
                self.behind += 1;
                self.ahead = 0;
            }
            _ => {}
        }
    }

    fn can_go_back(&self) -> bool {
        self.behind > 0 && !self.has_posted_page
    }

    fn repetition(&mut self, position: &Position) -> Option<Action> {
        let last = position.steps.last()?;
        let chance = match self.strategy {
            Strategy::Novel | Strategy::Combining => 0.03,
            Strategy::Local | Strategy::Uniform => 0.12,
        };
        if self.repeats_due == 0 && self.random.random_bool(chance) {
            self.repeats_due = self.random.random_range(1..=MOST_REPEATS);
        }
        self.repeats_due = self.repeats_due.checked_sub(1)?;
        let control = position.control_for(&last.action);
        let actions = control.map(|control| self.actions_on(position, control));
        let mut actions = actions.into_iter().flatten();
        let same = actions.find(|action| action.key() == last.action.key());
        if same.is_none() || last.mishaps.covered {
            self.repeats_due = 0;
            return None;
        }
        same
    }

    fn travel(&mut self) -> Option<Action> {
        let chances = [
            (Direction::Back, self.can_go_back(), 0.15),
            (Direction::Forward, self.ahead > 0, 0.2),
            (Direction::Reload, true, 0.05),
        ];
        let mut possible = chances
            .into_iter()
            .filter(|&(_, can, _)| can && !self.has_posted_page);
        let (direction, ..) = possible.find(|&(.., chance)| self.random.random_bool(chance))?;
        Some(history(direction))
    }

    fn choose(&mut self, position: &Position) -> Option<Action> {
        let page = position.page()?;
        let mut sizes: HashMap<&Family, usize> = HashMap::new();
        let mut members = Vec::new();
        for control in page.controls.iter().filter(|one| !one.is(Flag::Behind)) {
            let size = sizes.entry(&control.family).or_default();
            if *size < MOST_MEMBERS {
                *size += 1;
                members.push(control);
            }
        }
        let previous = Move::before(position);
        let view = View::of(page);
        let unrevealed = unrevealed_families(position);
        let mut weighed = Vec::new();
        for control in members {
            let actions = self.actions_on(position, control);
            let rivals = (sizes[&control.family] * actions.len()) as f64;
            for action in actions {
                let mut weight = self.weight(page, &view, control, &action, previous.as_ref());
                if unrevealed
                    .as_ref()
                    .is_some_and(|old| !old.contains(&control.family))
                {
                    weight *= PULL_OF_THE_REVEALED;
                }
                weighed.push((action, weight / rivals));
            }
        }
        let chosen = weighed.choose_weighted(&mut self.random, |(_, weight)| *weight);
        chosen.ok().map(|(action, _)| action.clone())
    }

    /// What a check would do with the control. That keeps off all that a check keeps off.
    fn actions_on(&self, position: &Position, control: &Control) -> Vec<Action> {
        let HuntSettings {
            policy, avoided, ..
        } = self.settings;
        let Some(arrival) = Arrival::at(position).filter(|_| !avoided.contains(&control.family))
        else {
            return Vec::new();
        };
        let visitor = position.context.visitor;
        let actions = actions_for(policy, visitor, arrival.page, control).unwrap_or_default();
        if !policy.lets_data_change() && would_save_a_change(&arrival, control, &actions) {
            return Vec::new();
        }
        actions
    }

    fn weight(
        &self,
        page: &Page,
        view: &View,
        control: &Control,
        action: &Action,
        previous: Option<&Move>,
    ) -> f64 {
        let own = Move::of(page, action);
        let rarity = |feature: Feature| {
            let times = self.earlier.count(&feature) + self.own.count(&feature);
            f64::from(1 + times).powi(-2)
        };
        let of_move = rarity(Feature::Move(own.clone()));
        let of_member = rarity(Feature::Member(own.clone(), control.name.clone()));
        let in_view = rarity(Feature::MoveInView(own.clone(), view.clone()));
        let of_pair = previous.map_or(1.0, |first| rarity(Feature::Pair(first.clone(), own)));
        let leaves = control
            .leads_to
            .as_ref()
            .is_some_and(|to| *to != page.screen);
        match self.strategy {
            Strategy::Novel => 30.0 * of_move + 4.0 * of_member + 0.1 * of_pair,
            Strategy::Local if leaves => 0.03,
            // What has been set on a screen comes to something only once its form is sent.
            Strategy::Local if control.is(Flag::Submits) => 0.5 + 2.0 * of_pair,
            Strategy::Local => 0.1 + of_pair,
            Strategy::Combining if leaves => 0.01,
            // Of the links that stay on their screen, only those with a query count as rows.
            Strategy::Combining if control.leads_to.is_some() && control.is(Flag::Row) => {
                3.0 * in_view
            }
            Strategy::Combining if control.is(Flag::Field) => 0.1 * in_view,
            Strategy::Combining => in_view,
            Strategy::Uniform if control.is(Flag::Shell) => 0.3,
            Strategy::Uniform => 1.0,
        }
    }
}

/// The families that were there before the last step, if that stayed at its address.
fn unrevealed_families(position: &Position) -> Option<HashSet<&Family>> {
    let [.., before, last] = &position.steps[..] else {
        return None;
    };
    let has_stayed = before.page().url == last.page().url;
    let families = before.page().controls.iter().map(|control| &control.family);
    has_stayed.then(|| families.collect())
}

fn history(direction: Direction) -> Action {
    Action::History { direction }
}
