//! The seam between deciding what to walk and walking it.
//!
//! A walk goes in rounds. A round's jobs are fixed before it starts, and their outcomes are taken
//! in in that order. So the number of tabs changes only the time that a walk takes.

use scout_model::action::Action;

use crate::outcome::Outcome;
use crate::position::{Position, PositionKey};

pub trait Planner {
    /// The jobs of the next round. When there are none, the walk is over.
    fn next_round(&mut self) -> Vec<Job>;

    /// Takes in what came of one action of a job; nothing if it was never tried.
    fn absorb(&mut self, start: &Position, action: &Action, outcome: Option<Outcome>);

    /// Whether a round after the next may start a job at this position.
    fn will_return_to(&self, position: &PositionKey) -> bool;

    fn tally(&self) -> Tally;
}

/// Work for one tab: actions that are each taken from the same position.
#[derive(Debug, Clone)]
pub struct Job {
    /// Before the first load; after a step of the previous round, or that step's first half; or
    /// where the planner said that it [would return](Planner::will_return_to).
    pub start: Position,
    pub actions: Vec<Action>,
    /// Whether the report needs a picture of the page at `start`.
    pub wants_picture: bool,
}

/// How far a planner has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tally {
    pub screens: u32,
    /// The steps in all rounds so far, without first loads.
    pub planned: u32,
}

/// Takes a planner through all of its rounds, with outcomes that need no browser.
pub fn answer_all(
    planner: &mut impl Planner,
    mut outcome_of: impl FnMut(&Position, &Action) -> Option<Outcome>,
) {
    loop {
        let jobs = planner.next_round();
        if jobs.is_empty() {
            return;
        }
        for job in &jobs {
            for action in &job.actions {
                planner.absorb(&job.start, action, outcome_of(&job.start, action));
            }
        }
    }
}
