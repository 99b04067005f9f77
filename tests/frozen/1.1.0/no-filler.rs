//! A rule that Scout applies to every step.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};

struct Check;

impl Rule for Check {
    const ORACLE: &str = "no-filler";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.new_text.iter().any(|text| text.contains("Lorem ipsum")) {
            verdict.error("Placeholder text is showing");
        }
        Ok(())
    }
}

scout_sdk::export_rule!(Check);
