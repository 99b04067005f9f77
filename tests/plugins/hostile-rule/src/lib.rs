//! A rule that panics at every step.

use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};

struct Panics;

impl Rule for Panics {
    const ORACLE: &str = "panics";

    fn judge(_: &Step, _: &mut Verdict) -> scout_sdk::Result<()> {
        panic!("the rule fell over")
    }
}

scout_sdk::export_rule!(Panics);
