//! How much a hunt has tried.

use std::collections::BTreeMap;
use std::fmt;

use scout_model::text::count;
use serde::{Deserialize, Serialize};

use super::roaming::Strategy;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct HuntTally {
    pub seed: u32,
    pub values: TrialTally,
    pub faults: TrialTally,
    pub walks: BTreeMap<Strategy, StrategyTally>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TrialTally {
    pub tried: usize,
    /// Those that could not be taken, or whose form's write is held.
    pub skipped: usize,
    /// Those for which there was no time.
    pub left: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct StrategyTally {
    pub walks: usize,
    pub steps: usize,
    /// The controls, screens and kinds of request that its walks were the first to meet.
    pub discoveries: usize,
}

impl fmt::Display for HuntTally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walks = count(self.walks.values().map(|one| one.walks).sum(), "walk");
        let steps = count(self.walks.values().map(|one| one.steps).sum(), "step");
        let values = count(self.values.tried, "value");
        let faults = count(self.faults.tried, "fault");
        write!(
            out,
            "Tried with seed {}: {values}, {faults}, {walks} of {steps}",
            self.seed
        )?;
        if let skipped @ 1.. = self.values.skipped + self.faults.skipped {
            write!(out, "; {skipped} skipped, held or out of reach")?;
        }
        if let left @ 1.. = self.values.left + self.faults.left {
            write!(out, "; {left} left, for which --time was too short")?;
        }
        Ok(())
    }
}
