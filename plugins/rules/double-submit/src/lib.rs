//! Finds buttons on which a double click sends the same POST twice.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};

/// A POST to a path that ends so stores nothing, and does no harm twice.
const COMPUTING_ENDS: [&str; 8] = [
    "preview", "markup", "markdown", "render", "search", "query", "validate", "check",
];

struct DoubleSubmit;

impl Rule for DoubleSubmit {
    const ORACLE: &str = "double-submit";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.probe.as_deref() == Some("double-click")
            && let Some(control) = &step.control
            && let Some(post) = repeated_post(step)
        {
            let request = post.label();
            let message = format!(
                "A double click on the {} sends {request} twice",
                control.describe()
            );
            let defect = Defect::new(Severity::Warning, message).about_request(post);
            verdict.add(defect.expecting(Expectation::RequestIsSentOnce { request }));
        }
        Ok(())
    }
}

/// The first POST to the app that has the URL and the body of an earlier one.
fn repeated_post(step: &Step) -> Option<&Request> {
    let posts = step
        .writes()
        .filter(|write| write.method == "POST" && write.own_origin && !only_computes(write));
    let mut sent = Vec::new();
    for post in posts {
        let content = (&post.url, &post.body_digest);
        // Two bodies that cannot be read may be different parts of one click's work.
        if sent.contains(&content) && (!post.hides_body() || post.follows_second_click()) {
            return Some(post);
        }
        sent.push(content);
    }
    None
}

fn only_computes(post: &Request) -> bool {
    let end = post.route.rsplit('/').next().unwrap_or_default();
    COMPUTING_ENDS.contains(&end)
}

scout_sdk::export_rule!(DoubleSubmit);
