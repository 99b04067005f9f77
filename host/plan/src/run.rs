//! The result of a check, in the form in which it is stored. A baseline is a run with only a graph.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use scout_model::control::Role;
use scout_model::finding::{Finding, Severity};
use scout_model::id::{ControlId, ScreenId};
use scout_model::write::Write;
use serde::{Deserialize, Serialize};

use crate::affected::{Affected, ScriptCoverage};
use crate::comparable::comparable;
use crate::diff::{Change, ChangeKind, diff};
use crate::graph::{Graph, SkipReason};
use crate::hunt::HuntTally;
use crate::shard::Shard;
use crate::times::Times;
use crate::{stored_finding, worded_finding};

/// It holds no times or ports, so an app that answers the same way gives the same bytes. The
/// default is a run that has not begun.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Run {
    /// It is read in a pass of its own, since serde would first copy the whole file to flatten it.
    #[serde(flatten, skip_deserializing)]
    pub graph: Graph,
    pub steps: u32,
    #[serde(with = "stored_finding")]
    pub findings: Vec<Finding>,
    /// Controls that others stand for. The rest of what was not walked is marked in the graph.
    pub repeats: Vec<Uncovered>,
    /// Actions that failed, and then worked from a clean start.
    pub flaky: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inconclusive: Vec<Inconclusive>,
    pub rules: Vec<Standing>,
    /// Each different write that pages made, sorted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<Write>,
    /// Why the walk stopped early, if it did.
    pub partial: Option<String>,
    /// Whether actions were left for lack of steps.
    pub out_of_steps: bool,
    /// Likewise for lack of time.
    #[serde(skip_serializing_if = "scout_model::is_default")]
    pub out_of_time: bool,
    pub notes: Vec<String>,
    /// What was tried after the map, if the run was a hunt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hunt: Option<HuntTally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// If only what some changed files can reach was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub affected: Option<Affected>,
    /// It is not stored, since a poll or a way back can add to it in one run and not in another.
    #[serde(skip)]
    pub script: Option<ScriptCoverage>,
    #[serde(skip)]
    pub times: Times,
    #[serde(skip)]
    reachable: OnceLock<HashSet<ScreenId>>,
}

/// A control that was not walked.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Uncovered {
    pub reason: SkipReason,
    pub screen: ScreenId,
    pub element: ControlId,
}

/// A step that neither passed nor failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Inconclusive {
    pub at: String,
    pub why: String,
}

/// How many controls were walked, of those that a whole check would walk or leave.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Coverage {
    pub walked: usize,
    pub found: usize,
}

impl Coverage {
    /// Of no controls, none was missed.
    pub fn percent(self) -> f64 {
        match self.found {
            0 => 100.0,
            found => 100.0 * self.walked as f64 / found as f64,
        }
    }
}

/// How a named rule fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub triggered: bool,
    pub broken: bool,
}

impl Run {
    /// Joins the two passes in which a stored file is read.
    pub fn from_stored(mut graph: Graph, mut rest: Self) -> Self {
        // A merge by hand may have left it out of order.
        graph.sort();
        worded_finding::restore_sightings(&mut rest.findings, &graph);
        Self { graph, ..rest }
    }

    /// Whether it went far enough to tell that something of the earlier run is gone.
    pub fn covers(&self, earlier: &Self) -> bool {
        self.partial.is_none()
            && self.shard.is_none()
            && !self.out_of_steps
            && !self.out_of_time
            && self.graph.depth >= earlier.graph.depth
    }

    /// Whether the baseline stands in for screens that it did not walk.
    pub fn is_narrowed(&self) -> bool {
        let affected = self.affected.as_ref();
        affected.is_some_and(|affected| affected.everything.is_none())
    }

    /// Whether it broke off, or was never meant to walk the whole app.
    pub fn leaves_out_screens(&self) -> bool {
        self.partial.is_some() || self.shard.is_some() || self.is_narrowed()
    }

    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let mut changes = diff(&comparable(&earlier.graph, &self.graph).graph, &self.graph);
        if !self.covers(earlier) {
            changes.retain(|one| one.change != ChangeKind::Removed);
        }
        changes
    }

    /// The answer is worked out once, so the graph must not change after this is called.
    pub fn is_reachable(&self, screen: &ScreenId) -> bool {
        let find_all = || self.graph.reachable().into_iter().cloned().collect();
        self.reachable.get_or_init(find_all).contains(screen)
    }

    /// An error that no finding and no flaky action names is listed as flaky, so that none goes
    /// unsaid. `glimpsed` has the message of each, with the action at which it first showed.
    pub fn list_glimpses(&mut self, glimpsed: BTreeMap<String, String>) {
        for (message, action) in glimpsed {
            let mut findings = self.findings.iter();
            let is_finding = findings.any(|finding| finding.message == message);
            if !is_finding && !self.flaky.iter().any(|entry| entry.contains(&message)) {
                self.flaky.push(format!("{action} ({message})"));
            }
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        let findings = self.findings.iter();
        findings
            .filter(|finding| finding.counts_as(severity))
            .count()
    }

    /// A control that another stands for, that is ignored, or that is filled with its form is not
    /// counted.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage {
            walked: 0,
            found: 0,
        };
        for control in self
            .graph
            .screens
            .iter()
            .flat_map(|screen| &screen.controls)
        {
            let is_counted = match control.skipped {
                Some(SkipReason::Repeat | SkipReason::Ignored) => false,
                Some(SkipReason::Input) => control.role == Role::Button,
                _ => true,
            };
            coverage.found += usize::from(is_counted);
            coverage.walked += usize::from(control.skipped.is_none());
        }
        coverage
    }

    /// Every control that was not walked, sorted.
    pub fn uncovered(&self) -> Vec<Uncovered> {
        let mut all = self.repeats.clone();
        for screen in &self.graph.screens {
            for control in &screen.controls {
                all.extend(control.skipped.map(|reason| Uncovered {
                    reason,
                    screen: screen.id.clone(),
                    element: control.id.clone(),
                }));
            }
        }
        all.sort();
        all.dedup();
        all
    }
}
