//! An action that leads elsewhere than in the baseline, and a context whose set-up fails.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};

struct Transition;

impl Rule for Transition {
    const ORACLE: &str = "transition";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(failure) = step
            .extras
            .iter()
            .find(|extra| extra.name == "setup-failure")
        {
            verdict.error(format!(
                "The set-up of context \"{}\" failed: {}",
                step.context, failure.value
            ));
            return Ok(());
        }
        let reached = &step.page().screen;
        let landed = step.effects_of("covered").next().is_none();
        if let Some(expected) = step
            .baseline_to
            .as_ref()
            .filter(|expected| landed && *expected != reached)
        {
            verdict.error(format!(
                "{} leads to {reached}; in the baseline it leads to {expected}",
                step.action
            ));
        }
        Ok(())
    }
}

scout_sdk::export_rule!(Transition);
