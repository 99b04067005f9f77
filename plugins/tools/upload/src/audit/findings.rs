//! Decides which trials of an audit show defects.

use std::cmp::Reverse;

use scout_sdk::observation::{Finding, Severity, Step};
use scout_sdk::rule::Defect;
use scout_signals::{subject, taken_outside_accept, violates_accept};

use super::probe::Probe;
use super::reading::Verdict;
use super::trial::Trial;

/// The findings of an audit. A defect that several trials show is one finding with several places.
#[derive(Default)]
pub struct Findings(Vec<Finding>);

/// What the file that the probes start from is to this app.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    Valid,
    /// It is generated, and the app has said that it wants other content.
    Unsuited,
}

impl Findings {
    /// Adds the defects that a trial shows.
    pub fn add(&mut self, trial: &Trial, base: Base) {
        for defect in defects(trial, base) {
            match self
                .0
                .iter_mut()
                .find(|known| known.message == defect.message)
            {
                Some(known) => known.at.push(place(trial)),
                None => self.0.push(new_finding(defect, trial)),
            }
        }
    }

    pub fn worst_first(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|finding| Reverse(finding.severity));
        self.0
    }
}

fn new_finding(defect: Defect, trial: &Trial) -> Finding {
    let steps = trial.steps.iter().map(|step| step.action.to_string());
    Finding {
        oracle: "upload".into(),
        severity: defect.severity,
        message: defect.message,
        at: vec![place(trial)],
        steps: steps.collect(),
        extras: Vec::new(),
    }
}

/// Where a trial attached its file, as `SCREEN → ACTION (PROBE)`.
fn place(trial: &Trial) -> String {
    let attaching = &trial.steps[0];
    let screen = attaching.before.as_ref().map_or("", |page| &page.screen);
    format!("{screen} → {} ({})", attaching.action, trial.probe)
}

fn defects(trial: &Trial, base: Base) -> Vec<Defect> {
    let input = &trial.attachment.input;
    let subject = subject(input);
    let verdict = trial.reading.verdict;
    let files = &trial.attachment.files;
    let outside_accept = files.iter().find(|file| violates_accept(input, file));
    let messages = &trial.reading.messages;
    let is_silent = messages.iter().all(|message| message.trim().is_empty());

    let mut defects = Vec::new();
    if let Some(error) = first_server_error(&trial.steps) {
        defects.push(Defect::new(Severity::Error, format!("{subject}: {error}")));
    }
    if verdict.is_rejection()
        && trial.probe == Probe::Valid
        && base == Base::Valid
        && outside_accept.is_none()
    {
        let message = format!("{subject} refused a valid file");
        defects.push(Defect::new(Severity::Error, message));
    }
    if verdict.is_rejection() && is_silent && trial.probe != Probe::SameFileTwice {
        let message = format!("{subject} refused a file and showed no message");
        defects.push(Defect::new(Severity::Warning, message));
    }
    if verdict == Verdict::Accepted
        && let Some(file) = outside_accept
    {
        let message = taken_outside_accept(input, file);
        defects.push(Defect::new(Severity::Warning, message));
    }
    if trial.rendered_markup {
        let message = format!("{subject} renders a file's name as markup");
        defects.push(Defect::new(Severity::Error, message));
    }
    defects
}

/// The first write that broke the server, as `METHOD ROUTE returned STATUS`.
fn first_server_error(steps: &[Step]) -> Option<String> {
    for write in steps.iter().flat_map(Step::writes) {
        if let Some(status @ 500..) = write.status {
            return Some(format!(
                "{} {} returned {status}",
                write.method, write.route
            ));
        }
    }
    None
}
