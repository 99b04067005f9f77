//! The files of the last run and of the baseline.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use scout_model::error::Result;
use scout_model::evidence::Evidence;
use scout_model::id::ScreenId;
use scout_model::text::digest;
use scout_plan::graph::{Graph, SkipReason};
use scout_plan::run::Run;

use super::json::{self, FIRST_VERSION, LARGEST_FILE, Stored};
use crate::project::files::Stamp;
use crate::project::{Project, RUN_FOLDER};

/// In the run's folder.
pub const RUN_FILE: &str = "run.json";
/// In the folder of committed files.
pub const BASELINE_FILE: &str = "graph.json";
/// A folder in the run's folder.
pub const SCREENSHOTS: &str = "screenshots";
/// Likewise, for the pictures of findings.
pub const EVIDENCE: &str = "evidence";

/// Each file that has been parsed, by its absolute path. A server asks for a run at every call.
static PARSED: Mutex<BTreeMap<PathBuf, Parsed>> = Mutex::new(BTreeMap::new());

struct Parsed {
    stamp: Stamp,
    run: Arc<Run>,
}

pub fn last_run(project: &Project) -> Result<Option<Arc<Run>>> {
    load(project, &format!("{RUN_FOLDER}/{RUN_FILE}"))
}

/// A run that has only a graph.
pub fn baseline(project: &Project) -> Result<Option<Arc<Run>>> {
    load(project, &project.stored(BASELINE_FILE))
}

pub fn save_last_run(project: &Project, run: &Run) -> Result<()> {
    project.write_run_file(RUN_FILE, json::render(run)?.as_bytes())
}

/// It leaves out the ignored controls, which would change it for nothing.
pub fn save_baseline(project: &Project, graph: &Graph) -> Result<()> {
    let mut graph = graph.clone();
    for screen in &mut graph.screens {
        screen
            .controls
            .retain(|control| control.skipped != Some(SkipReason::Ignored));
    }
    json::save(&project.files, &project.stored(BASELINE_FILE), &graph)
}

/// Reads a run or a baseline. Errors call it `path`.
pub fn parse_run(bytes: &[u8], path: &str) -> Result<Run> {
    let stored = Stored::open(bytes, path, FIRST_VERSION)?;
    Ok(Run::from_stored(stored.read()?, stored.read()?))
}

/// Where a screen's picture is, in the run's folder.
pub fn screenshot_file(screen: &ScreenId, context: &str) -> String {
    let name = digest(format!("{context} {screen}"));
    format!("{SCREENSHOTS}/{}.jpg", &name[..16])
}

/// Where a finding's picture is, in the run's folder. A stored file could name any other.
pub fn evidence_file(evidence: &Evidence) -> Option<String> {
    let name = evidence
        .screenshot
        .as_ref()?
        .strip_prefix(&format!("{RUN_FOLDER}/{EVIDENCE}/"))?;
    (!name.contains('/')).then(|| format!("{EVIDENCE}/{name}"))
}

/// Removes the pictures of earlier runs' findings, and of the showings that no finding kept.
pub fn prune_evidence(project: &Project, run: &Run) {
    let folder = format!("{RUN_FOLDER}/{EVIDENCE}");
    let kept: Vec<&String> = run
        .findings
        .iter()
        .flat_map(|finding| &finding.particulars.evidence.screenshot)
        .collect();
    for name in project.files.list(&folder) {
        let path = format!("{folder}/{name}");
        if !kept.contains(&&path) {
            project.files.remove(&path);
        }
    }
}

/// Parses a file again only when it has changed.
fn load(project: &Project, path: &str) -> Result<Option<Arc<Run>>> {
    let absolute = project.files.root().join(path);
    let stamp = project.files.stamp(path);
    let mut parsed = PARSED.lock();
    if let Some(known) = parsed.get(&absolute)
        && Some(known.stamp) == stamp
    {
        return Ok(Some(known.run.clone()));
    }
    parsed.remove(&absolute);
    let Some(bytes) = project.files.read(path, LARGEST_FILE)? else {
        return Ok(None);
    };
    let run = Arc::new(parse_run(&bytes, path)?);
    if let Some(stamp) = stamp {
        let run = run.clone();
        parsed.insert(absolute, Parsed { stamp, run });
    }
    Ok(Some(run))
}
