//! A saved flow that can no longer be taken to its end.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};

struct Flow;

impl Rule for Flow {
    const ORACLE: &str = "flow";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(failure) = step.flow_failure() {
            verdict.error(failure);
        }
        Ok(())
    }
}

scout_sdk::export_rule!(Flow);
