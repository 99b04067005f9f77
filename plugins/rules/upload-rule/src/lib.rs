//! Finds uploads that break the server, and files outside `accept` that the app takes.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};
use scout_signals::{subject, taken_outside_accept, violates_accept, was_taken};

struct Upload;

impl Rule for Upload {
    const ORACLE: &str = "upload";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        report_files_outside_accept(step, verdict);
        report_server_errors(step, verdict);
        Ok(())
    }
}

fn report_files_outside_accept(step: &Step, verdict: &mut Verdict) {
    for attachment in &step.attachments {
        let input = &attachment.input;
        let wrongly_taken = attachment
            .files
            .iter()
            .find(|file| violates_accept(input, file) && was_taken(step, file));
        if let Some(file) = wrongly_taken {
            verdict.warning(taken_outside_accept(input, file));
        }
    }
}

fn report_server_errors(step: &Step, verdict: &mut Verdict) {
    // A submit that breaks the server may have nothing to do with its file, and is the `network`
    // oracle's finding.
    if step.action.verb == "submit" {
        return;
    }
    let Some(attachment) = step
        .attachments
        .iter()
        .find(|attachment| !attachment.earlier)
    else {
        return;
    };
    for write in step.writes() {
        if let Some(status @ 500..) = write.status {
            verdict.error(format!(
                "{}: {} {} returned {status}",
                subject(&attachment.input),
                write.method,
                write.route
            ));
        }
    }
}

scout_sdk::export_rule!(Upload);
