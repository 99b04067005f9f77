//! The last run and the baseline, as they are stored.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::SystemTime;

use anyhow::Result;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::diff::{Change, diff};
use super::{Graph, Reason};
use crate::model::finding::{Finding, Severity};
use crate::model::text::digest;
use crate::project::{Project, RUN_FOLDER, store};

pub const RUN_FILE: &str = "run.json";
pub const BASELINE_FILE: &str = "graph.json";
pub const SCREENSHOTS: &str = "screenshots";

/// It holds no times or ports, so an app that answers the same way gives the same bytes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// `parse` reads it in a pass of its own, since serde would first copy the whole file to flatten it.
    #[serde(flatten, skip_deserializing)]
    pub graph: Graph,
    #[serde(default)]
    pub steps: u32,
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// Controls that others stand for. The rest of what was not walked is marked in the graph.
    #[serde(default)]
    pub repeats: Vec<Uncovered>,
    /// Actions that failed, and then worked from a clean start.
    #[serde(default)]
    pub flaky: Vec<String>,
    #[serde(default)]
    pub rules: Vec<Standing>,
    /// Why the walk stopped early, if it did.
    #[serde(default)]
    pub partial: Option<String>,
    /// Whether actions were left for lack of steps.
    #[serde(default, rename = "outOfSteps")]
    pub out_of_steps: bool,
    #[serde(default)]
    pub notes: Vec<String>,
    /// `I/N`, if this is one share of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<String>,
    #[serde(skip)]
    pub(crate) reachable: OnceLock<HashSet<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Uncovered {
    pub reason: Reason,
    pub screen: String,
    pub element: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub triggered: bool,
    pub broken: bool,
}

impl Run {
    pub fn last(project: &Project) -> Result<Option<Arc<Self>>> {
        load(project, format!("{RUN_FOLDER}/{RUN_FILE}"))
    }

    /// A run that has only a graph.
    pub fn baseline(project: &Project) -> Result<Option<Arc<Self>>> {
        load(project, project.stored(BASELINE_FILE))
    }

    pub fn parse(bytes: &[u8], path: &str) -> Result<Self> {
        let stored = store::Stored::open(bytes, path)?;
        let mut run = Self {
            graph: stored.read()?,
            ..stored.read()?
        };
        // A merge by hand may have left it out of order.
        run.graph.sort();
        Ok(run)
    }

    /// Whether it went far enough to tell that something of the earlier run is gone.
    pub fn covers(&self, earlier: &Self) -> bool {
        self.partial.is_none()
            && self.shard.is_none()
            && !self.out_of_steps
            && self.graph.depth >= earlier.graph.depth
    }

    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let mut changes = diff(&earlier.graph, &self.graph);
        changes.retain(|one| one.change != "removed" || self.covers(earlier));
        changes
    }

    /// For a run that no longer changes.
    pub fn is_reachable(&self, screen: &str) -> bool {
        self.reachable
            .get_or_init(|| {
                self.graph
                    .reachable()
                    .into_iter()
                    .map(str::to_owned)
                    .collect()
            })
            .contains(screen)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    pub fn uncovered(&self) -> Vec<Uncovered> {
        let skipped = self.graph.screens.iter().flat_map(|screen| {
            let controls = screen.controls.iter();
            controls.filter_map(|control| {
                Some(Uncovered {
                    reason: control.skipped?,
                    screen: screen.id.clone(),
                    element: control.id.clone(),
                })
            })
        });
        let mut all: Vec<Uncovered> = skipped.chain(self.repeats.iter().cloned()).collect();
        all.sort();
        all.dedup();
        all
    }
}

/// Where a screen's picture is, in the run's folder.
pub fn screenshot_file(screen: &str, context: &str) -> String {
    format!(
        "{SCREENSHOTS}/{}.jpg",
        &digest(format!("{context} {screen}"))[..16]
    )
}

/// Parses a file again only when it has changed.
fn load(project: &Project, path: String) -> Result<Option<Arc<Run>>> {
    type Parsed = (std::path::PathBuf, (SystemTime, u64), Arc<Run>);
    static PARSED: LazyLock<Mutex<Vec<Parsed>>> = LazyLock::new(Mutex::default);
    let (whole, stamp) = (project.fence.root().join(&path), project.fence.stamp(&path));
    let mut parsed = PARSED.lock();
    parsed.retain(|(known, then, _)| *known != whole || Some(*then) == stamp);
    if let Some((.., run)) = parsed.iter().find(|(known, ..)| *known == whole) {
        return Ok(Some(run.clone()));
    }
    let Some(bytes) = project.fence.read(&path, store::LARGEST_FILE)? else {
        return Ok(None);
    };
    let run = Arc::new(Run::parse(&bytes, &path)?);
    parsed.extend(stamp.map(|stamp| (whole, stamp, run.clone())));
    Ok(Some(run))
}
