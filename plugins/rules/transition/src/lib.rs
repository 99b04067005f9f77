//! An action that leads elsewhere than in the baseline, and a context whose set-up fails.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Nature, Rule, Verdict};

struct Transition;

impl Rule for Transition {
    const ORACLE: &str = "transition";
    const NATURE: Nature = Nature::Change;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(failure) = step.setup_failure() {
            let context = &step.context;
            verdict.error(format!(
                "The set-up of context \"{context}\" failed: {failure}"
            ));
            return Ok(());
        }
        let action = &step.action;
        let reached = &step.page().screen;
        let has_landed = step.effects_of("covered").next().is_none();
        if let Some(expected) = &step.baseline_to
            && has_landed
            && expected != reached
        {
            verdict.error(format!(
                "{action} leads to {reached}; in the baseline it leads to {expected}"
            ));
        }
        Ok(())
    }
}

scout_sdk::export_rule!(Transition);
