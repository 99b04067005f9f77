//! Asks a project's probe plugins what else to try in place of a step.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use scout_model::finding::Defect;
use scout_model::probe::{Answer, Entry, Fault, Phase, Probe, Variation};
use scout_model::step::Step;
use scout_model::text::{one_line, shorten};
use scout_policy::Policy;
use scout_policy::mocks::LONGEST_DELAY_MS;

use super::bindings::probe_exports as wit;
use super::description::Offers;
use super::guest::{CallError, Limit};
use super::plugin::Plugin;
use super::probe_subject::subject;
use super::registry::Registry;
use super::rule::failure_of;
use super::schema::check_name;

/// From one plugin, for one step.
const MOST_TRIALS_IN_A_CHECK: usize = 8;
const MOST_TRIALS_IN_A_HUNT: usize = 5000;
const MOST_VARIATIONS: usize = 20;
const LONGEST_TEXT: usize = 100_000;
const LONGEST_REFUSAL: usize = 500;

pub struct Prober {
    plugins: Vec<ProbePlugin>,
}

struct ProbePlugin {
    plugin: Arc<Plugin>,
    phase: Phase,
    /// A plugin that ran out of time once would do so at every step.
    has_timed_out: AtomicBool,
}

/// What the plugins of one phase said about a step.
#[derive(Default)]
pub struct Proposals {
    /// Each with its rank.
    pub probes: Vec<(Probe, u32)>,
    /// The failures of the plugins themselves.
    pub failures: Vec<Defect>,
}

#[derive(Debug, thiserror::Error)]
enum BadTrials {
    #[error("{0}")]
    Refused(String),
    #[error("it gave {given} trials for one step, past the limit of {most}")]
    TooMany { given: usize, most: usize },
    #[error("a trial's name must have 1 to 64 letters, digits, _ and -")]
    BadName,
    #[error("a trial must have 1 to {MOST_VARIATIONS} variations")]
    BadCount,
    #[error("a text or a body is past the limit of {LONGEST_TEXT} bytes")]
    TooLong,
    #[error("a wait is past the limit of {LONGEST_DELAY_MS} ms")]
    TooLate,
    #[error("a made-up status must be 200 to 599")]
    BadStatus,
}

impl Prober {
    pub fn new(registry: &Registry) -> Self {
        let probe_plugin = |plugin: &Arc<Plugin>| match &plugin.description.offers {
            Offers::Probe(info) => Some(ProbePlugin {
                plugin: plugin.clone(),
                phase: info.phase,
                has_timed_out: AtomicBool::new(false),
            }),
            _ => None,
        };
        let plugins = registry.plugins.iter().filter_map(probe_plugin).collect();
        Self { plugins }
    }

    /// Blocks.
    pub fn propose(&self, policy: &Policy, phase: Phase, step: &Step) -> Proposals {
        let subject = LazyCell::new(|| subject(policy, step));
        let mut proposals = Proposals::default();
        for one in self.plugins.iter().filter(|one| one.phase == phase) {
            if one.has_timed_out.load(Ordering::Relaxed) {
                continue;
            }
            match one.ask(&subject) {
                Ok(probes) => proposals.probes.extend(probes),
                Err(error) => {
                    let has_timed_out = error.limit == Some(Limit::Time);
                    one.has_timed_out.store(has_timed_out, Ordering::Relaxed);
                    proposals.failures.push(failure_of(&error));
                }
            }
        }
        proposals
    }
}

impl ProbePlugin {
    fn ask(&self, subject: &wit::Subject) -> Result<Vec<(Probe, u32)>, CallError> {
        let Plugin { name, code, .. } = &*self.plugin;
        let options = self.plugin.options_json();
        let answer = code.call_probe(name, |probe, store| {
            probe.call_vary(store, subject, &options)
        })?;
        self.checked(answer)
            .map_err(|why| CallError::new(name, why))
    }

    fn checked(
        &self,
        answer: Result<Vec<wit::Trial>, String>,
    ) -> Result<Vec<(Probe, u32)>, BadTrials> {
        let refusal = |why: String| BadTrials::Refused(one_line(&shorten(&why, LONGEST_REFUSAL)));
        let trials = answer.map_err(refusal)?;
        let most = match self.phase {
            Phase::Check => MOST_TRIALS_IN_A_CHECK,
            Phase::Values | Phase::Faults => MOST_TRIALS_IN_A_HUNT,
        };
        if trials.len() > most {
            let given = trials.len();
            return Err(BadTrials::TooMany { given, most });
        }
        trials.into_iter().map(ranked_probe).collect()
    }
}

fn ranked_probe(trial: wit::Trial) -> Result<(Probe, u32), BadTrials> {
    check_name("trial", &trial.name).map_err(|_| BadTrials::BadName)?;
    if !(1..=MOST_VARIATIONS).contains(&trial.variations.len()) {
        return Err(BadTrials::BadCount);
    }
    let variations = trial.variations.into_iter().map(variation);
    let probe = Probe {
        name: trial.name,
        variations: variations.collect::<Result<_, _>>()?,
    };
    Ok((probe, trial.rank))
}

fn variation(given: wit::Variation) -> Result<Variation, BadTrials> {
    Ok(match given {
        wit::Variation::RepeatClick(ms) => Variation::RepeatClick {
            gap_ms: wait(ms)?.into(),
        },
        wit::Variation::MisfitFile => Variation::MisfitFile,
        wit::Variation::Enter(given) => Variation::Enter(entry(given)?),
        wit::Variation::SetParameter(given) => Variation::SetParameter(entry(given)?),
        wit::Variation::Answer(fault) => Variation::Answer(Fault {
            request: text(fault.request)?,
            answer: answer(fault.answer)?,
        }),
        wit::Variation::Reload => Variation::Reload,
    })
}

fn answer(given: wit::Answer) -> Result<Answer, BadTrials> {
    Ok(match given {
        wit::Answer::MadeUp(wit::MadeUpAnswer {
            status: status @ 200..600,
            body,
        }) => Answer::MadeUp {
            status,
            body: text(body)?,
        },
        wit::Answer::MadeUp(_) => return Err(BadTrials::BadStatus),
        wit::Answer::Broken => Answer::Broken,
        wit::Answer::Late(ms) => Answer::Late { ms: wait(ms)? },
    })
}

fn entry(given: wit::Entry) -> Result<Entry, BadTrials> {
    Ok(Entry {
        name: text(given.name)?,
        text: text(given.text)?,
    })
}

fn text(given: String) -> Result<String, BadTrials> {
    if given.len() > LONGEST_TEXT {
        return Err(BadTrials::TooLong);
    }
    Ok(given)
}

fn wait(ms: u32) -> Result<u32, BadTrials> {
    if ms > LONGEST_DELAY_MS {
        return Err(BadTrials::TooLate);
    }
    Ok(ms)
}
