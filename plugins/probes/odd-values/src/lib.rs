//! Gives one input at a time a value that apps are apt to trip over.

mod catalogue;

use scout_sdk::Result;
use scout_sdk::probe::{Phase, Probe, Subject, Trial};

struct OddValues;

impl Probe for OddValues {
    const NAME: &str = "odd-values";
    const PHASE: Phase = Phase::Values;

    fn vary(subject: &Subject) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        if subject.step.is_cut_short() {
            return Ok(trials);
        }
        // What only reads is quick to try, and leaves nothing behind.
        let values_per_rank = if subject.step.writes().next().is_some() {
            1
        } else {
            3
        };
        for input in &subject.inputs {
            let values = catalogue::values_for(input, &subject.usual_text).into_iter();
            let others = values.filter(|value| *value != input.value);
            for (value, place) in others.zip(0_u32..) {
                let rank = place.div_ceil(values_per_rank);
                trials.push(Trial::new("odd-value", input.given(value)).ranked(rank));
            }
        }
        Ok(trials)
    }
}

scout_sdk::export_probe!(OddValues);
