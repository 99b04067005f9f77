//! Divides the actions at one position into jobs, each in the order that needs the fewest loads.

use scout_model::action::Action;
use scout_model::control::{Control, Role};

use crate::planner::Job;
use crate::position::Position;

/// A large screen is shared among the tabs in jobs of this size, however many tabs there are.
const ACTIONS_PER_JOB: usize = 8;

/// What it takes to get back to the position after an action.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WayBack {
    /// Back, or the same switch again.
    Undo,
    Unknown,
    /// A field has been filled, which only a load takes back.
    Load,
}

pub fn jobs_at(start: &Position, actions: &[Action]) -> Vec<Job> {
    let job = |actions: &[Action]| {
        let mut actions = actions.to_vec();
        // Nothing has to be taken back after a job's last action, so the dearest comes last.
        actions.sort_by_cached_key(|action| way_back(start, action));
        Job {
            start: start.clone(),
            actions,
            wants_picture: false,
        }
    };
    actions.chunks(ACTIONS_PER_JOB).map(job).collect()
}

/// For a round that the clock may cut short: the forms of all screens, then their links, and then
/// the rest.
pub fn most_promising_first(jobs: Vec<Job>) -> Vec<Job> {
    let mut ranked: [Vec<Job>; 3] = Default::default();
    for job in jobs {
        let mut wants_picture = job.wants_picture;
        for (rank, later) in ranked.iter_mut().enumerate() {
            let own = job
                .actions
                .iter()
                .filter(|one| promise(&job.start, one) == rank);
            let actions: Vec<Action> = own.cloned().collect();
            if !actions.is_empty() || (wants_picture && job.actions.is_empty()) {
                later.push(Job {
                    start: job.start.clone(),
                    actions,
                    wants_picture: std::mem::take(&mut wants_picture),
                });
            }
        }
    }
    ranked.concat()
}

/// The lower, the more apt the action is to show something new.
fn promise(start: &Position, action: &Action) -> usize {
    let control = start.control_for(action);
    match action {
        Action::Submit { .. } | Action::Fill { .. } => 0,
        _ if control.is_none_or(|control| control.leads_to.is_some()) => 1,
        _ => 2,
    }
}

/// Has the first of a position's jobs take its picture, or a job of its own if there is none.
pub fn add_picture(jobs: &mut Vec<Job>, start: &Position) {
    match jobs.first_mut() {
        Some(first) => first.wants_picture = true,
        None => jobs.push(Job {
            start: start.clone(),
            actions: Vec::new(),
            wants_picture: true,
        }),
    }
}

fn way_back(start: &Position, action: &Action) -> WayBack {
    let is_reversible = |control: &Control| {
        control.leads_to.is_some() || control.detail.discloses || control.role == Role::Checkbox
    };
    match action {
        Action::Click { .. } if start.control_for(action).is_some_and(is_reversible) => {
            WayBack::Undo
        }
        // It has to come before a click on the same control, which would open the menu too.
        Action::Hover { .. } => WayBack::Undo,
        Action::Click { .. } => WayBack::Unknown,
        _ => WayBack::Load,
    }
}
