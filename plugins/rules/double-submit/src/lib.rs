//! Finds buttons on which a double click sends the same POST twice.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Step};
use scout_sdk::rule::{Rule, Verdict};

struct DoubleSubmit;

impl Rule for DoubleSubmit {
    const ORACLE: &str = "double-submit";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.probe.as_deref() == Some("double-click")
            && let Some(control) = &step.control
            && let Some(post) = repeated_post(step)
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

/// The first POST to the app that has the URL and the body of an earlier one.
fn repeated_post(step: &Step) -> Option<&Request> {
    let posts = step
        .writes()
        .filter(|write| write.method == "POST" && write.own_origin);
    let mut sent = Vec::new();
    for post in posts {
        let content = (&post.url, &post.body_digest);
        if sent.contains(&content) {
            return Some(post);
        }
        sent.push(content);
    }
    None
}

scout_sdk::export_rule!(DoubleSubmit);
