//! Small reports for tests.

use scout_model::action::Action;
use scout_model::finding::{Finding, Nature, Place, Severity};
use scout_model::id::FindingId;
use scout_model::way::{Itinerary, Way};
use scout_plan::run::Run;

use super::contents::Report;

/// An error at the load of `/`.
pub fn finding(message: &str) -> Finding {
    Finding {
        id: FindingId::of(&[message]),
        known: false,
        follows: None,
        screen: Some("/".into()),
        oracle: "test".into(),
        severity: Severity::Error,
        message: message.into(),
        nature: Nature::Fault,
        places: vec![Place::Load {
            context: None,
            screen: "/".into(),
        }],
        sightings: Vec::new(),
        way: Way::Actions(Itinerary::new("guest", [(&Action::load("/"), None)])),
        particulars: Default::default(),
    }
}

pub fn report_of(findings: Vec<Finding>) -> Report {
    let mut run = Run::default();
    run.findings = findings;
    Report {
        run,
        changes: None,
        baseline: None,
        flags: String::new(),
        intent: Vec::new(),
        unsaved: None,
    }
}
