//! Finds uploads that break the server, and files outside `accept` that the app takes.

use scout_sdk::Result;
use scout_sdk::observation::{Severity, Step};
use scout_sdk::rule::{Defect, Expectation, Rule, Verdict};
use scout_signals::{subject, taken_outside_accept, violates_accept, was_taken};

const HOW_TO_REFUSE: &str = "only the team knows how the app should refuse a file";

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
            let defect = Defect::new(Severity::Warning, taken_outside_accept(input, file));
            verdict.add(defect.expecting(Expectation::untestable(HOW_TO_REFUSE)));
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
    for write in step.writes().filter(|write| !write.is_mocked()) {
        if let Some(status @ 500..) = write.status {
            let request = write.label();
            let message = format!(
                "{}: {request} returned {status}",
                subject(&attachment.input)
            );
            let expectation = match step.probe {
                Some(_) => Expectation::untestable(HOW_TO_REFUSE),
                None => Expectation::RequestSucceeds {
                    request,
                    without: None,
                },
            };
            verdict.add(
                Defect::new(Severity::Error, message)
                    .about_request(write)
                    .expecting(expectation),
            );
        }
    }
}

scout_sdk::export_rule!(Upload);
