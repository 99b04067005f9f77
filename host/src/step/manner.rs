//! How an action is taken. It is given with each call, so none of it outlasts one.

use std::sync::Arc;

use scout_browser::ClockMode;
use scout_model::probe::{Probe, Variation};
use scout_model::step::FIRST_LOOK_MS;
use scout_policy::forms::{Corrections, Tag};

use crate::plugins::Registry;
use crate::project::config::{Clock, Config};

#[derive(Clone)]
pub struct Manner {
    pub actor: Actor,
    pub pace: Pace,
    pub dialogs: Dialogs,
    /// What an accepted `prompt` is answered with, in place of its default.
    pub prompt_text: Option<String>,
    pub probe: Option<Probe>,
    /// What makes the typed values unique, where the app has refused the usual ones.
    pub tag: Option<Tag>,
    /// What the app has said about the values of this form before.
    pub corrections: Corrections,
}

/// Who chose the action.
#[derive(Clone)]
pub enum Actor {
    /// Scout did. It keeps off what looks destructive, and gives fixtures to whatever takes files.
    Scout { fixtures: Arc<Registry> },
    /// An agent did, or the person who wrote the config's steps.
    Agent,
}

/// What becomes of a `confirm` or `prompt` dialog.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialogs {
    Dismiss,
    Accept,
}

/// When a step looks at the page, and by which clock.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    pub first_look_ms: u64,
    /// There is no second look unless this is later than the first.
    pub last_look_ms: u64,
    pub clock: ClockMode,
    pub polls: Polls,
}

/// Whether the last look is worth taking if nothing but `setInterval` timers is due before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Polls {
    Run,
    Skip,
}

impl Manner {
    pub fn new(actor: Actor, pace: Pace) -> Self {
        Self {
            actor,
            pace,
            dialogs: Dialogs::Dismiss,
            prompt_text: None,
            probe: None,
            tag: None,
            corrections: Corrections::default(),
        }
    }

    pub(super) fn has(&self, variation: &Variation) -> bool {
        self.probe
            .as_ref()
            .is_some_and(|probe| probe.has(variation))
    }
}

impl Pace {
    /// One look, as soon as the page has settled. An agent is waiting.
    pub fn brief(config: &Config) -> Self {
        Self {
            first_look_ms: FIRST_LOOK_MS,
            last_look_ms: FIRST_LOOK_MS,
            clock: match config.clock {
                Clock::Fast => ClockMode::Fast,
                Clock::Real => ClockMode::Real,
            },
            polls: Polls::Run,
        }
    }

    /// A second look too, once the page's clock has moved on as far as the config says.
    pub fn thorough(config: &Config) -> Self {
        Self {
            last_look_ms: config.fast_forward_ms.into(),
            ..Self::brief(config)
        }
    }
}
