//! Sets walkers to work on a hunt, round by round.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use futures::future::try_join_all;
use miette::IntoDiagnostic;
use scout_model::error::{Explanation, Result};
use scout_model::id::Family;
use scout_model::probe::Phase;
use scout_plan::graph::SkipReason;
use scout_plan::hunt::{HuntPlanner, HuntRound, HuntSettings, Roam, Strategy, Trial, TrialEnding};
use scout_plan::position::Position;
use scout_plan::run::Run;

use super::catches::Catches;
use super::{trials, walks};
use crate::project::config::{HuntOptions, HuntPhase};
use crate::walk::{
    CrawlEnd, Limits, MappedStep, Progress, Walk, Walker, ready_walker, walker_count,
};

struct Hunt<'a> {
    walk: &'a Arc<Walk>,
    /// The steps of the map.
    subjects: Arc<Vec<MappedStep>>,
    catches: Catches<'a>,
    progress: &'a Progress,
}

enum Work<'a> {
    Walk(Box<Roam<'a>>),
    Trial(Phase, Trial),
}

enum Done {
    Walk(Strategy, Position),
    Trial(Phase, Trial, TrialEnding),
}

/// Hunts until there is nothing left to try or a limit is reached, and adds what came of it to the
/// run of the map.
pub async fn hunt(
    walk: &Arc<Walk>,
    options: &HuntOptions,
    subjects: Vec<MappedStep>,
    run: &mut Run,
    progress: &Progress,
    limits: Limits<'_>,
) {
    let settings = HuntSettings {
        policy: walk.app.setup.policy.clone(),
        seed: options.seed,
        has_walks: options.has(HuntPhase::Walks),
        avoided: kept_off(run),
    };
    let mut planner = HuntPlanner::new(&settings);
    let hunt = Hunt {
        walk,
        subjects: Arc::new(subjects),
        catches: Catches::new(walk, run),
        progress,
    };
    let done = RefCell::default();
    let ending = limits.run(hunt.run(options, &mut planner, &done)).await;
    absorb(&mut planner, done.take());
    match ending {
        Ok(Ok(())) | Err(CrawlEnd::Finished | CrawlEnd::OutOfTime) => {}
        Ok(Err(error)) => run.partial = Some(Explanation::from(error).to_text()),
        Err(CrawlEnd::Partial(why)) => run.partial = Some(why),
    }
    hunt.catches.add_to(run);
    run.hunt = Some(planner.tally());
    run.writes = walk.app.writes().all(&walk.app.project.secrets);
}

impl Hunt<'_> {
    /// `done` has what is finished of the current round, each with its place in that.
    async fn run(
        &self,
        options: &HuntOptions,
        planner: &mut HuntPlanner<'_>,
        done: &RefCell<Vec<(usize, Done)>>,
    ) -> Result<()> {
        self.plan_trials(options, planner).await?;
        let count = walker_count(self.walk.config());
        let mut walkers: Vec<Option<Walker>> = (0..count).map(|_| None).collect();
        while let Some(HuntRound { walks, trials }) = planner.next_round() {
            let size = (walks.len() + trials.len()) as u32;
            self.progress
                .update(|counts| counts.planned = counts.done + size);
            // The walks take longest, and so begin first.
            let walks = walks.into_iter().map(|roam| Work::Walk(Box::new(roam)));
            let trials = trials
                .into_iter()
                .map(|(phase, one)| Work::Trial(phase, one));
            let queue = RefCell::new(walks.chain(trials).enumerate());
            let next = || queue.borrow_mut().next();
            let work_on = async |slot: &mut Option<Walker>| -> Result<()> {
                while let Some((place, work)) = next() {
                    let result = self.take(slot, work).await?;
                    done.borrow_mut().push((place, result));
                    self.progress.update(|counts| counts.done += 1);
                }
                Ok(())
            };
            try_join_all(walkers.iter_mut().map(work_on)).await?;
            absorb(planner, done.take());
        }
        Ok(())
    }

    async fn plan_trials(
        &self,
        options: &HuntOptions,
        planner: &mut HuntPlanner<'_>,
    ) -> Result<()> {
        let phases = [
            (HuntPhase::Values, Phase::Values),
            (HuntPhase::Faults, Phase::Faults),
        ];
        let phases = phases
            .into_iter()
            .filter(|&(chosen, _)| options.has(chosen));
        let phases: Vec<Phase> = phases.map(|(_, phase)| phase).collect();
        let (walk, subjects) = (self.walk.clone(), self.subjects.clone());
        let asking = move || trials::propose(&walk, &phases, &subjects);
        let proposed = tokio::task::spawn_blocking(asking)
            .await
            .into_diagnostic()?;
        for (subject, proposed) in self.subjects.iter().zip(proposed) {
            self.catches.note_failures(subject, proposed.failures);
            planner.add_subject(&proposed.position, proposed.trials);
        }
        Ok(())
    }

    async fn take(&self, slot: &mut Option<Walker>, work: Work<'_>) -> Result<Done> {
        match work {
            Work::Walk(roam) => {
                let walker = ready_walker(self.walk, slot, &roam.context.name)?;
                let strategy = roam.strategy;
                let end = walks::roam(walker, *roam, &self.catches).await?;
                Ok(Done::Walk(strategy, end))
            }
            Work::Trial(phase, trial) => {
                let subject = &self.subjects[trial.subject];
                let walker = ready_walker(self.walk, slot, &subject.context.name)?;
                let ending = trials::take(walker, subject, &trial.probe, &self.catches).await?;
                Ok(Done::Trial(phase, trial, ending))
            }
        }
    }
}

fn absorb(planner: &mut HuntPlanner, mut done: Vec<(usize, Done)>) {
    done.sort_by_key(|&(place, _)| place);
    for (_, result) in done {
        match result {
            Done::Walk(strategy, end) => planner.absorb_walk(strategy, &end),
            Done::Trial(phase, trial, ending) => planner.absorb_trial(phase, &trial, ending),
        }
    }
}

/// The families that the map kept off, among them those that it found to sign out.
fn kept_off(run: &Run) -> HashSet<Family> {
    let controls = run.graph.screens.iter().flat_map(|screen| &screen.controls);
    let avoided = controls.filter(|control| control.skipped == Some(SkipReason::Destructive));
    avoided.map(|control| control.family.clone()).collect()
}
