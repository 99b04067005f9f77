//! An action that leads elsewhere than in the baseline, or no longer saves; and a context whose
//! set-up fails.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Nature, Rule, Verdict};
use scout_signals::{REFUSALS, collects_metrics, complaint, has_typed};

struct Transition;

impl Rule for Transition {
    const ORACLE: &str = "transition";
    const NATURE: Nature = Nature::Change;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if let Some(failure) = step.setup_failure() {
            let context = &step.context;
            let message = format!("The set-up of context \"{context}\" failed: {failure}");
            verdict.add(error(
                message,
                Expectation::untestable("it is about the config's steps"),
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
            verdict.add(loss);
        } else if let Some(expected) = &step.baseline_to
            && expected != reached
        {
            let message =
                format!("{action} leads to {reached}; in the baseline it leads to {expected}");
            let screen = expected.clone();
            verdict.add(error(message, Expectation::ScreenIs { screen }));
        }
        Ok(())
    }
}

/// How an action that saved in the baseline now fails to, where no other oracle would say so.
fn lost_save(step: &Step) -> Option<Defect> {
    let saved = step
        .baseline_saved()
        .find(|request| !collects_metrics(request))?;
    let is_write = |request: &&Request| request.write && !collects_metrics(&request.route);
    let writes: Vec<&Request> = step.caused_requests().filter(is_write).collect();
    if writes.is_empty() {
        return Some(error(
            format!("{} no longer sends {saved}", step.action),
            succeeds(saved, None),
        ));
    }
    // After typing, `network` takes a refusal for the app's right.
    if !has_typed(step) {
        return None;
    }
    writes.iter().find_map(|write| refusal(step, write))
}

fn refusal(step: &Step, write: &Request) -> Option<Defect> {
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
    let action = &step.action;
    let message =
        format!("{action} is refused: {label} saved in the baseline, and now returns {answer}");
    let expectation = match &step.baseline_to {
        Some(screen) if screen != &step.page().screen => Expectation::ScreenIs {
            screen: screen.clone(),
        },
        _ => succeeds(&label, write.inner_error().or_else(|| complaint(step))),
    };
    Some(error(message, expectation).about_request(write))
}

fn succeeds(request: &str, without: Option<&str>) -> Expectation {
    Expectation::RequestSucceeds {
        request: request.into(),
        without: without.map(str::to_owned),
    }
}

fn error(message: String, expectation: Expectation) -> Defect {
    Defect::new(Severity::Error, message).expecting(expectation)
}

scout_sdk::export_rule!(Transition);
