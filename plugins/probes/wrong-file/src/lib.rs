//! Gives an upload control a file that its `accept` rules out.

use scout_sdk::Result;
use scout_sdk::probe::{Phase, Probe, Subject, Trial, Variation};
use scout_signals::chosen_file;

struct WrongFile;

impl Probe for WrongFile {
    const NAME: &str = "wrong-file";
    const PHASE: Phase = Phase::Check;

    fn vary(Subject { step, .. }: &Subject) -> Result<Vec<Trial>> {
        if chosen_file(step).is_none_or(|chosen| chosen.input.accept.is_none()) {
            return Ok(Vec::new());
        }
        Ok(vec![Trial::new("wrong-type", Variation::MisfitFile)])
    }
}

scout_sdk::export_probe!(WrongFile);
