//! The findings that a team has accepted, so that a check fails only for new ones.
//!
//! An entry covers one message in the places where it showed. Anywhere else the same message is a
//! new finding, with an ID of its own.

use std::collections::BTreeSet;

use scout_model::finding::{Finding, Place, consolidate};
use scout_model::id::FindingId;
use scout_model::is_default;
use serde::{Deserialize, Serialize};

/// Among an entry's places, this stands for all.
const ANYWHERE: &str = "*";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct KnownFindings {
    /// Sorted by oracle, message and ID.
    pub findings: Vec<KnownFinding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KnownFinding {
    pub id: FindingId,
    pub oracle: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// The [lasting name](Place::lasting_name) of each. A screen covers the actions on it.
    pub places: BTreeSet<String>,
}

impl KnownFindings {
    /// Adds a finding, or brings its entry up to date. An old reason stays unless one is given.
    pub fn accept(&mut self, finding: &Finding, reason: Option<&str>) {
        let places = finding.places.iter().map(Place::lasting_name);
        let reason = reason.map(str::to_owned);
        match self
            .findings
            .iter_mut()
            .find(|entry| entry.id == finding.id)
        {
            Some(entry) => {
                entry.places.extend(places);
                entry.reason = reason.or(entry.reason.take());
            }
            None => self.findings.push(KnownFinding {
                id: finding.id.clone(),
                oracle: finding.oracle.clone(),
                message: finding.message.clone(),
                reason,
                places: places.collect(),
            }),
        }
        self.findings.sort_by_cached_key(|entry| {
            (
                entry.oracle.clone(),
                entry.message.clone(),
                entry.id.clone(),
            )
        });
    }

    pub fn covers(&self, finding: &Finding) -> bool {
        self.findings.iter().any(|entry| entry.covers(finding))
    }

    /// Makes one list of findings that have one place each, with the known apart from the new.
    pub fn sort_out(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        for finding in &mut findings {
            if let Some(entry) = self.findings.iter().find(|entry| entry.covers(finding)) {
                finding.id = entry.id.clone();
                finding.known = true;
            }
        }
        let mut findings = consolidate(findings);
        for finding in findings.iter_mut().filter(|finding| !finding.known) {
            if self
                .findings
                .iter()
                .any(|entry| entry.has_message_of(finding))
            {
                let first_place = finding.places.iter().map(Place::lasting_name).min();
                finding.id = FindingId::of(&[
                    &finding.oracle,
                    &finding.message,
                    &first_place.unwrap_or_default(),
                ]);
            }
        }
        findings
    }

    /// The entries that no finding of a sorted-out list is for.
    pub fn unseen<'a>(&'a self, findings: &'a [Finding]) -> impl Iterator<Item = &'a KnownFinding> {
        let is_seen = |entry: &KnownFinding| {
            let mut known = findings.iter().filter(|finding| finding.known);
            known.any(|finding| {
                entry.has_message_of(finding) && finding.places.iter().any(|place| entry.has(place))
            })
        };
        self.findings.iter().filter(move |entry| !is_seen(entry))
    }
}

impl KnownFinding {
    fn has_message_of(&self, finding: &Finding) -> bool {
        self.oracle == finding.oracle && self.message == finding.message
    }

    fn covers(&self, finding: &Finding) -> bool {
        self.has_message_of(finding) && finding.places.iter().all(|place| self.has(place))
    }

    fn has(&self, place: &Place) -> bool {
        self.places.contains(ANYWHERE)
            || self.places.contains(&place.lasting_name())
            || place
                .screen()
                .is_some_and(|screen| self.places.contains(screen.as_str()))
    }
}
