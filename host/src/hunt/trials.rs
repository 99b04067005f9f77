//! The values and the faults phase: takes a step of the map again, as a probe plugin has varied it.

use miette::Diagnostic;
use scout_model::action::Action;
use scout_model::error::{Explanation, Result};
use scout_model::finding::Defect;
use scout_model::probe::{Phase, Probe};
use scout_model::text::shorten;
use scout_plan::hunt::{Trial, TrialEnding};
use scout_plan::position::Position;

use super::catches::Catches;
use super::shrink::Case;
use crate::plugins::Proposals;
use crate::walk::{Errand, MappedStep, StepPath, Walk, Walker};

const LONGEST_SHOWN_TEXT: usize = 80;

/// What the probe plugins said about one step.
pub struct Proposed {
    /// That after the step.
    pub position: Position,
    pub trials: Vec<(Phase, Trial)>,
    pub failures: Vec<Defect>,
}

/// An odd value may well be what has brought the app down.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{why}, as Scout tried {what}")]
#[diagnostic(forward(why))]
struct BrokeOff {
    what: String,
    why: Explanation,
}

/// Blocks.
pub fn propose(walk: &Walk, phases: &[Phase], subjects: &[MappedStep]) -> Vec<Proposed> {
    let about = |(index, subject): (usize, &MappedStep)| {
        let MappedStep {
            context,
            path,
            step,
        } = subject;
        let mut proposed = Proposed {
            position: path.after(step.clone()).position(context.clone()),
            trials: Vec::new(),
            failures: Vec::new(),
        };
        let is_sound = step.activity.unsettled.is_none() && step.activity.cover().is_none();
        let is_wanted = is_sound && !walk.app.setup.policy.ignores(&step.page().screen);
        for &phase in phases.iter().filter(|_| is_wanted) {
            let Proposals { probes, failures } =
                walk.prober.propose(&walk.app.setup.policy, phase, step);
            let trial = |(probe, rank)| Trial {
                subject: index,
                probe,
                rank,
            };
            let trials = probes.into_iter().map(|ranked| (phase, trial(ranked)));
            proposed.trials.extend(trials);
            proposed.failures.extend(failures);
        }
        proposed
    };
    subjects.iter().enumerate().map(about).collect()
}

pub async fn take(
    walker: &mut Walker,
    subject: &MappedStep,
    probe: &Probe,
    catches: &Catches<'_>,
) -> Result<TrialEnding> {
    let (path, action) = match probe.parameters().next() {
        Some(_) => (StepPath::default(), Action::load(&subject.step.page().url)),
        None => (subject.path.clone(), subject.step.action.clone()),
    };
    let outcome = walker.take_for(Errand::Trial(probe), &path, &action).await;
    let outcome = outcome.map_err(|error| BrokeOff {
        what: words_for(subject, probe),
        why: Explanation::of(&error),
    })?;
    let ending = match outcome.step() {
        _ if !outcome.defects.is_empty() => TrialEnding::ShowedDefect,
        Some(step) if step.is_cut_short() => TrialEnding::Held,
        Some(step) if step.activity.unsettled.is_none() => TrialEnding::Passed,
        _ => TrialEnding::NotTaken,
    };
    let case = Case {
        context: subject.context.clone(),
        path,
        action,
        probe: Some(probe.clone()),
    };
    catches.take_in(walker, &case, &outcome).await;
    Ok(ending)
}

fn words_for(subject: &MappedStep, probe: &Probe) -> String {
    let action = &subject.step.action;
    match (probe.entry(), probe.words()) {
        (Some(entry), _) => {
            let text = shorten(&entry.text, LONGEST_SHOWN_TEXT);
            format!("{action} with {text:?} for \"{}\"", entry.name)
        }
        (None, words) => format!("{action} ({})", words.unwrap_or_default()),
    }
}
