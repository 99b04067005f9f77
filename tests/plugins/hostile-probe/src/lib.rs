//! A probe that asks too much of each step.

use scout_sdk::probe::{Phase, Probe, Subject, Trial, Variation};

struct Greedy;

impl Probe for Greedy {
    const NAME: &str = "greedy";
    const PHASE: Phase = Phase::Check;

    fn vary(_: &Subject) -> scout_sdk::Result<Vec<Trial>> {
        let trial = |_| Trial::new(Self::NAME, Variation::MisfitFile);
        Ok((0..100).map(trial).collect())
    }
}

scout_sdk::export_probe!(Greedy);
