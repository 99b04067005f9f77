//! The order in which the trials of one phase are taken: the best of every input first.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use scout_model::id::ScreenId;
use scout_model::probe::{Probe, Variation};

use super::Random;
use super::tally::TrialTally;
use crate::position::Position;

/// A trial that was tried on other screens falls behind by at most this many ranks.
const MOST_DEMOTION: u32 = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct Trial {
    /// Which of the map's steps it varies.
    pub subject: usize,
    pub probe: Probe,
    pub rank: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrialEnding {
    Passed,
    ShowedDefect,
    /// Its write was held, as that of any other value in its form would be.
    Held,
    NotTaken,
}

#[derive(Default)]
pub struct TrialQueue {
    /// The next comes last.
    waiting: Vec<Trial>,
    known: HashSet<(Setting, Vec<Variation>)>,
    repeats: HashMap<Vec<Variation>, u32>,
    tally: TrialTally,
}

/// Where a trial is taken. Two buttons that do the same, or two links to one page, have the same.
#[derive(PartialEq, Eq, Hash)]
struct Setting {
    context: String,
    screen: ScreenId,
    /// What the form sends.
    calls: Vec<String>,
    /// Where its values then show.
    result: ScreenId,
}

impl TrialQueue {
    /// `subject` is the position after the step that the trial varies.
    pub fn add(&mut self, subject: &Position, mut trial: Trial) {
        let variations = trial.probe.variations.clone();
        let Some(setting) = Setting::of(subject, &trial.probe) else {
            return;
        };
        if self.known.insert((setting, variations.clone())) {
            let repeats = self.repeats.entry(variations).or_default();
            trial.rank = trial.rank.saturating_add(MOST_DEMOTION.min(*repeats));
            *repeats += 1;
            self.waiting.push(trial);
            self.tally.left += 1;
        }
    }

    /// Among those of one rank, the seed decides.
    pub fn arrange(&mut self, random: &mut Random) {
        self.waiting.shuffle(random);
        self.waiting
            .sort_by_key(|trial| std::cmp::Reverse(trial.rank));
    }

    /// A request gets one fault in a round, since what comes of that may settle the others.
    pub fn take(&mut self, most: usize) -> Vec<Trial> {
        let mut taken: Vec<Trial> = Vec::new();
        for index in (0..self.waiting.len()).rev() {
            if taken.len() == most {
                break;
            }
            let next = &self.waiting[index];
            if !taken.iter().any(|other| other.strikes_same_request(next)) {
                taken.push(self.waiting.remove(index));
            }
        }
        taken
    }

    pub fn absorb(&mut self, trial: &Trial, ending: TrialEnding) {
        let is_pointless = |other: &Trial| match ending {
            TrialEnding::Held => other.probe.field_entries().next().is_some(),
            // A page that mishandles one fault of a request has had its finding.
            TrialEnding::ShowedDefect => trial.strikes_same_request(other),
            TrialEnding::Passed | TrialEnding::NotTaken => false,
        };
        let before = self.waiting.len();
        self.waiting
            .retain(|other| other.subject != trial.subject || !is_pointless(other));
        let dropped = before - self.waiting.len();
        self.tally.left -= dropped + 1;
        match ending {
            TrialEnding::Passed | TrialEnding::ShowedDefect => self.tally.tried += 1,
            TrialEnding::Held | TrialEnding::NotTaken => self.tally.skipped += dropped + 1,
        }
    }

    pub fn tally(&self) -> TrialTally {
        self.tally
    }
}

impl Trial {
    fn strikes_same_request(&self, other: &Self) -> bool {
        let faults = self.probe.fault().zip(other.probe.fault());
        self.subject == other.subject
            && faults.is_some_and(|(one, other)| one.request == other.request)
    }
}

impl Setting {
    fn of(subject: &Position, probe: &Probe) -> Option<Self> {
        let (step, earlier) = subject.steps.split_last()?;
        let (page, calls) = match earlier.last() {
            Some(before) if probe.field_entries().next().is_some() => {
                (before.page(), Vec::from_iter(step.traffic.calls.clone()))
            }
            _ => (step.page(), Vec::new()),
        };
        Some(Self {
            context: subject.context.name.clone(),
            screen: page.screen.clone(),
            calls,
            result: step.page().screen.clone(),
        })
    }
}
