//! An action that leads elsewhere than in the baseline, or no longer saves; and a context whose
//! set-up fails.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Step};
use scout_sdk::rule::{Nature, Rule, Verdict};
use scout_signals::{REFUSALS, collects_metrics, complaint, has_typed};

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
        if !has_landed {
            return Ok(());
        }
        if let Some(loss) = lost_save(step) {
            verdict.error(format!("{action} {loss}"));
        } else if let Some(expected) = &step.baseline_to
            && expected != reached
        {
            verdict.error(format!(
                "{action} leads to {reached}; in the baseline it leads to {expected}"
            ));
        }
        Ok(())
    }
}

/// How an action that saved in the baseline now fails to, where no other oracle would say so.
fn lost_save(step: &Step) -> Option<String> {
    let saved = step
        .baseline_saved()
        .find(|request| !collects_metrics(request))?;
    let is_write = |request: &&Request| request.write && !collects_metrics(&request.route);
    let writes: Vec<&Request> = step.caused_requests().filter(is_write).collect();
    if writes.is_empty() {
        return Some(format!("no longer sends {saved}"));
    }
    // After typing, `network` takes a refusal for the app's right.
    if !has_typed(step) {
        return None;
    }
    writes.iter().find_map(|write| refusal(step, write))
}

fn refusal(step: &Step, write: &Request) -> Option<String> {
    let label = write.label();
    let mut same = step.writes().filter(|other| other.label() == label);
    if !step.baseline_saved().any(|saved| saved == label) {
        return None;
    }
    let has_redirected = step.baseline_redirected().any(|saved| saved == label);
    let answer = match write.true_status() {
        _ if write.failed() && same.any(|retry| !retry.failed()) => return None,
        Some(status) if REFUSALS.contains(&status) => status.to_string(),
        None if write.inner_error().is_some() => "an error".into(),
        Some(200) if has_redirected && complaint(step).is_some() => {
            "the form and a complaint".into()
        }
        _ => return None,
    };
    Some(format!(
        "is refused: {label} saved in the baseline, and now returns {answer}"
    ))
}

scout_sdk::export_rule!(Transition);
