//! A double click that sends the same POST twice.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Step};
use scout_sdk::rule::{Rule, Verdict};

struct DoubleSubmit;

impl Rule for DoubleSubmit {
    const ORACLE: &str = "double-submit";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        let Some(control) = step
            .control
            .as_ref()
            .filter(|_| step.probe.as_deref() == Some("double-click"))
        else {
            return Ok(());
        };
        let posts: Vec<&Request> = step
            .writes()
            .filter(|write| write.method == "POST" && write.own_origin)
            .collect();
        let same = |one: &Request, other: &Request| {
            one.url == other.url && one.body_digest == other.body_digest
        };
        if let Some((_, post)) = posts
            .iter()
            .enumerate()
            .find(|(index, post)| posts[..*index].iter().any(|earlier| same(earlier, post)))
        {
            verdict.warning(format!(
                "A double click on the {} sends POST {} twice",
                control.describe(),
                post.route
            ));
        }
        Ok(())
    }
}

scout_sdk::export_rule!(DoubleSubmit);
