//! Uploads that break the server, and files outside `accept` that the app takes.

use scout_sdk::Result;
use scout_sdk::observation::Step;
use scout_sdk::rule::{Rule, Verdict};
use scout_signals::{subject, taken_outside_accept, violates_accept, was_taken};

struct Upload;

impl Rule for Upload {
    const ORACLE: &str = "upload";
    const PROBES: bool = true;

    fn judge(step: &Step, verdict: &mut Verdict) -> Result<()> {
        for attachment in &step.attachments {
            let outside = attachment
                .files
                .iter()
                .filter(|file| violates_accept(&attachment.input, file));
            if let Some(file) = outside.into_iter().find(|file| was_taken(step, file)) {
                verdict.warning(taken_outside_accept(&attachment.input, file));
            }
        }
        // A submit that breaks may have nothing to do with its file, and is the `network` oracle's finding.
        let selected = step
            .attachments
            .iter()
            .find(|attachment| !attachment.earlier && step.action.verb != "submit");
        let Some(attachment) = selected else {
            return Ok(());
        };
        for write in step.writes().filter(|write| write.status >= Some(500)) {
            let status = write.status.unwrap_or_default();
            verdict.error(format!(
                "{}: {} {} returned {status}",
                subject(&attachment.input),
                write.method,
                write.route
            ));
        }
        Ok(())
    }
}

scout_sdk::export_rule!(Upload);
