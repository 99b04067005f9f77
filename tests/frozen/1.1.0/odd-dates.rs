//! Something that `scout fuzz` tries in place of each step. The rules judge what comes of it.

use scout_sdk::Result;
use scout_sdk::probe::{Phase, Probe, Subject, Trial};

struct Dates;

impl Probe for Dates {
    const NAME: &str = "odd-dates";
    const PHASE: Phase = Phase::Values;

    fn vary(subject: &Subject) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        for input in &subject.inputs {
            if input.name.to_lowercase().contains("date") {
                trials.push(Trial::new(Self::NAME, input.given("2030-13-45")));
            }
        }
        Ok(trials)
    }
}

scout_sdk::export_probe!(Dates);
