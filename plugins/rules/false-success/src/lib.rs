//! Finds pages that announce success after a write failed.

use scout_sdk::Result;
use scout_sdk::observation::{Request, Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_signals::{announced_success, collects_metrics, complaint, without_numbers};

struct FalseSuccess;

impl Rule for FalseSuccess {
    const ORACLE: &str = "false-success";

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        if step.settled
            && let Some(write) = failed_write(step)
            && let Some(announcement) = announced_success(step)
            && complaint(step).is_none()
        {
            let text = without_numbers(announcement);
            let request = write.label();
            let message = format!("The page says \"{text}\" though {request} failed");
            let defect = Defect::new(Severity::Error, message).about_request(write);
            verdict.add(defect.expecting(Expectation::FailureIsNotHidden { request, text }));
        }
        Ok(())
    }
}

/// The first of the writes that the page could be speaking of, if all of them failed.
///
/// Those are the ones that carried what the step entered, to whichever origin, or else all writes
/// to the app. A single one that worked, such as a retry, may be what the page announces.
fn failed_write(step: &Step) -> Option<&Request> {
    let all = || {
        step.writes()
            .filter(|write| !collects_metrics(&write.route))
    };
    // A page may send a file's name to its server first, and then the file to a store.
    let mut writes: Vec<&Request> = all()
        .filter(|write| write.carries_input() && (write.own_origin || !step.attachments.is_empty()))
        .collect();
    if writes.iter().any(|write| !write.own_origin) {
        writes.retain(|write| !write.own_origin);
    }
    if writes.is_empty() {
        writes = all().filter(|write| write.own_origin).collect();
    }
    if !writes.iter().all(|write| write.failed()) {
        return None;
    }
    writes.first().copied()
}

scout_sdk::export_rule!(FalseSuccess);
