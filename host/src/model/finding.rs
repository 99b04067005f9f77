//! Defects, and how those of many steps become one list.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// What a rule plugin says about one step.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Defect {
    pub oracle: String,
    pub severity: Severity,
    pub message: String,
    /// The named rule that broke.
    pub rule: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub oracle: String,
    pub severity: Severity,
    pub message: String,
    pub at: Vec<String>,
    pub steps: Vec<String>,
}

impl Defect {
    pub fn at(self, place: String, steps: Vec<String>) -> Finding {
        Finding {
            oracle: self.oracle,
            severity: self.severity,
            message: self.message,
            at: vec![place],
            steps,
        }
    }
}

/// One finding for each oracle and message, with every place and the shortest steps; worst first.
/// The order of the input makes no difference.
pub fn consolidate(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut by_message: BTreeMap<(String, String), Finding> = BTreeMap::new();
    for mut finding in findings {
        let key = (finding.oracle.clone(), finding.message.clone());
        if let Some(known) = by_message.remove(&key) {
            finding.severity = finding.severity.max(known.severity);
            finding.at.extend(known.at);
            if (known.steps.len(), &known.steps) < (finding.steps.len(), &finding.steps) {
                finding.steps = known.steps;
            }
        }
        by_message.insert(key, finding);
    }
    let mut findings: Vec<Finding> = by_message.into_values().collect();
    for finding in &mut findings {
        finding.at.sort();
        finding.at.dedup();
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}
