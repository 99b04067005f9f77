//! Clicks a button that posts a second time, before the first click has its answer.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::probe::{Phase, Probe, Subject, Trial, Variation};
use scout_signals::chosen_file;

/// The time between the two halves of a person's double click.
const GAP_MS: u32 = 100;

struct DoubleClick;

impl Probe for DoubleClick {
    const NAME: &str = "double-click";
    const PHASE: Phase = Phase::Check;

    fn vary(Subject { step, .. }: &Subject) -> Result<Vec<Trial>> {
        if chosen_file(step).is_some() || !could_post_twice(step) {
            return Ok(Vec::new());
        }
        Ok(vec![Trial::new(Self::NAME, Variation::RepeatClick(GAP_MS))])
    }
}

fn could_post_twice(step: &Step) -> bool {
    let is_click = matches!(step.action.verb.as_str(), "click" | "submit");
    let mut controls = step.control.iter();
    let is_button = controls.any(|control| control.role == "button");
    let mut writes = step.writes();
    let has_posted =
        writes.any(|write| write.method == "POST" && write.is_api() && write.own_origin);
    is_click && is_button && has_posted && !step.button_was_guarded()
}

scout_sdk::export_probe!(DoubleClick);
