//! Controls that overlap, text that is cut off, and pages that scroll sideways.

mod overflow;
mod overlap;

use scout_sdk::Result;
use scout_sdk::layout::Moment;
use scout_sdk::observation::{Page, Step};
use scout_sdk::rule::{Defect, Rule, Subject, Verdict};

const DEPENDS_ON_FONTS: &str = "it depends on fonts, and so suits a screenshot test";

struct Layout;

impl Rule for Layout {
    const ORACLE: &str = "layout";
    const SUBJECT: Subject = Subject::Page;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        // A walk opens what no person would have open at once, and meets the odd values of its hunt.
        if step.is_roaming() {
            return Ok(());
        }
        verdict.defects.extend(step.new_defects(defects));
        Ok(())
    }
}

fn defects(page: &Page, at: Moment) -> Vec<Defect> {
    let mut defects = overlap::defects(page);
    defects.extend(overflow::defects(at));
    defects
}

scout_sdk::export_rule!(Layout);
