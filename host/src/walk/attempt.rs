//! One try at an action: go to its position, take it, and look as often as the rules ask.

use std::sync::Arc;

use scout_browser::ClockMode;
use scout_model::action::Action;
use scout_model::finding::{Defect, Nature};
use scout_model::probe::Probe;
use scout_model::step::{Annotations, FIRST_LOOK_MS, Step};

use super::error::Result;
use super::navigator::{Approach, Departure, Navigator};
use super::path::StepPath;
use super::rehearsal::PageIs;
use super::shared::Walk;
use super::tab::WalkTab;
use crate::plugins::Judgement;
use crate::step::Pace;

/// The furthest that a rule's deadline moves the page's clock.
const LONGEST_JUMP_MS: u64 = 3_600_000;
/// The longest that Scout waits for a rule's deadline in real time.
pub const LONGEST_REAL_WAIT_MS: u64 = 15_000;
/// By then an app's own time limit for a request has passed.
const LOOK_AFTER_FAULT_MS: u64 = 14_000;
pub const MOST_TRIES: u32 = 8;
const MOST_LOOKS: usize = 20;

/// An action, and the path from whose end it is taken.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub path: &'a StepPath,
    pub action: &'a Action,
}

/// A step, with what the rules made of it.
pub struct Judged {
    pub step: Arc<Step>,
    pub judgement: Judgement,
}

impl Judged {
    pub fn defects(&self) -> impl Iterator<Item = &Defect> {
        self.judgement
            .occurrences
            .iter()
            .map(|occurrence| &occurrence.defect)
    }

    pub fn shows(&self, defect: &Defect) -> bool {
        self.defects().any(|shown| shown == defect)
    }
}

/// A try that fails through Scout's own doing is not counted.
pub async fn attempt(
    navigator: &mut Navigator,
    task: Task<'_>,
    probe: Option<&Probe>,
    approach: Approach,
) -> Result<Judged> {
    let mut tries = 1;
    loop {
        match try_once(navigator, task, probe, approach).await {
            Err(error) if error.calls_for_another_try() && tries < MOST_TRIES => tries += 1,
            ended => return ended,
        }
    }
}

async fn try_once(
    navigator: &mut Navigator,
    task: Task<'_>,
    probe: Option<&Probe>,
    approach: Approach,
) -> Result<Judged> {
    let tab = &navigator.tab;
    let mut pace = tab.pace();
    if probe.and_then(Probe::fault).is_some() {
        pace.last_look_ms = pace.last_look_ms.max(LOOK_AFTER_FAULT_MS);
    }

    // A rule that follows time may want a look before the last one, and says so after the first.
    let follows_time = probe.is_none() && tab.walk.judge.follows_time();
    let last_look_ms = if follows_time {
        FIRST_LOOK_MS
    } else {
        pace.last_look_ms
    };
    let first_pace = Pace {
        last_look_ms,
        ..pace
    };
    let (departure, step) = go_and_act(navigator, task, probe, approach, first_pace).await?;
    let tab = &mut navigator.tab;
    let mut judged = annotate_and_judge(tab, task.path, step).await?;
    while let Some(after_ms) = next_look(&judged, pace) {
        let step = Arc::unwrap_or_clone(judged.step);
        let step = tab.extend(step, after_ms, pace).await?;
        judged = annotate_and_judge(tab, task.path, step).await?;
    }
    tab.record_functions(tab.take_functions().await, Some(&judged.step));
    navigator.note_step(departure, judged.step.clone());
    Ok(judged)
}

async fn go_and_act(
    navigator: &mut Navigator,
    task: Task<'_>,
    probe: Option<&Probe>,
    approach: Approach,
    pace: Pace,
) -> Result<(Departure, Step)> {
    let may_be_rehearsed = probe.is_none() && approach == Approach::Shortcuts;
    if may_be_rehearsed && navigator.rehearsals.has_ready(task.action) {
        let departure = navigator.depart();
        let Navigator {
            rehearsals, tab, ..
        } = navigator;
        if let Some(step) = rehearsals.finish(tab, task.action, pace).await {
            return Ok((departure, step));
        }
    }

    navigator.go_to(task.path, approach).await?;
    let Navigator {
        rehearsals, tab, ..
    } = navigator;
    if may_be_rehearsed && rehearsals.rehearse_after(tab, task).await == PageIs::Spoilt {
        navigator.forget_position();
        navigator.go_to(task.path, approach).await?;
    }
    let departure = navigator.depart();
    navigator.tab.set_functions_aside().await;
    let step = navigator.tab.perform(task.action, probe, pace).await?;
    Ok((departure, step))
}

/// Judges the step that a tab has just taken at the end of `path`.
pub async fn annotate_and_judge(
    tab: &mut WalkTab,
    path: &StepPath,
    mut step: Step,
) -> Result<Judged> {
    let walk = tab.walk.clone();
    if tab.is_roaming {
        step.annotations = Annotations {
            is_roaming: true,
            ..Annotations::default()
        };
    } else {
        walk.annotate(&tab.driver()?.tab, &mut step).await;
    }
    judge(&walk, path, step).await
}

pub async fn judge(walk: &Walk, path: &StepPath, step: Step) -> Result<Judged> {
    let step = Arc::new(step);
    let whole_path = path.after(step.clone());
    let uncut = step.before_the_cut();
    let judge = walk.judge.clone();
    let judging = tokio::task::spawn_blocking(move || match uncut {
        Some(part) => judge.judge_part(&part),
        None => judge.judge(&whole_path.steps),
    });
    let judgement = judging.await?;
    // A plugin's own failure needs no second look, and one that timed out is not run again.
    let occurrences = judgement.occurrences.iter();
    walk.confirm(occurrences.filter(|one| one.defect.nature == Nature::PluginFailure));
    Ok(Judged { step, judgement })
}

/// The time of the next look, if the step needs another.
fn next_look(judged: &Judged, pace: Pace) -> Option<u64> {
    let longest_ms = match pace.clock {
        ClockMode::Fast => LONGEST_JUMP_MS,
        ClockMode::Real => LONGEST_REAL_WAIT_MS,
    };
    let is_granted =
        |&deadline: &u64| deadline <= longest_ms && judged.step.looks.len() < MOST_LOOKS;
    let deadline = judged.judgement.deadline_ms.filter(is_granted);
    let times = deadline.into_iter().chain([pace.last_look_ms]);
    times.filter(|&time| time > judged.step.duration_ms()).min()
}
