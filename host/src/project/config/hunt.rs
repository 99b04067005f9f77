//! What `scout fuzz` and `run_fuzz` add to a check. No config file sets it.

use std::hash::{BuildHasher, RandomState};

#[derive(Debug, Clone, PartialEq)]
pub struct HuntOptions {
    pub seed: u32,
    phases: Vec<HuntPhase>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum HuntPhase {
    Values,
    Faults,
    Walks,
}

impl HuntOptions {
    /// Without a seed it takes a new one, and without any phases all of them.
    pub fn new(seed: Option<u32>, phases: Vec<HuntPhase>) -> Self {
        // It has to be typed to be used again.
        let short_random = || (RandomState::new().hash_one(()) % 1_000_000) as u32;
        let seed = seed.unwrap_or_else(short_random);
        Self { seed, phases }
    }

    pub fn has(&self, phase: HuntPhase) -> bool {
        self.phases.is_empty() || self.phases.contains(&phase)
    }
}
