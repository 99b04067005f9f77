//! Walks only what the changed files can reach, or else everything.

use std::collections::BTreeSet;
use std::sync::Arc;

use scout_model::error::Result;
use scout_model::text::digest;
use scout_plan::affected::{Affected, Reach, Unplaced, Usage};
use scout_plan::graph::Graph;
use scout_plan::map::MapResult;
use scout_plan::run::Run;
use scout_policy::NetworkMode;

use super::map::Mapping;
use crate::project::{Project, RUN_FOLDER};
use crate::store::measurements::{self, USAGE_FILE};
use crate::store::runs;
use crate::usage::{Changes, ChangesError, add_readers, changed_files, digest_of_side_effects};
use crate::walk::{Records, Walk};

/// Why the walk cannot be narrowed.
#[derive(Debug, thiserror::Error)]
enum Obstacle {
    #[error(transparent)]
    Unplaced(#[from] Unplaced),
    #[error(transparent)]
    Unknown(ChangesError),
    #[error("no whole check has left {RUN_FOLDER}/{USAGE_FILE} here yet")]
    NoUsage,
    #[error("scriptCoverage is off")]
    NotRecorded,
    #[error("a recording needs a whole run")]
    Recording,
    #[error("the baseline was made with another depth")]
    OtherDepth,
}

pub async fn map_affected(mapping: &Mapping<'_>, changes: &Changes) -> Result<MapResult> {
    let project = &mapping.walk.app.project;
    let mut files = match changed_files(project, changes) {
        Ok(files) => files,
        Err(error @ ChangesError::NoSuchCommit(_)) => return Err(error.into()),
        Err(error) => return map_all(mapping, BTreeSet::new(), Obstacle::Unknown(error)).await,
    };
    let (earlier, usage) = match what_is_known(mapping.walk) {
        Ok(known) => known,
        Err(obstacle) => return map_all(mapping, files, obstacle).await,
    };
    // A file that has changed since its steps were taken may call other code by now.
    let is_stale = |(path, known): &(&String, &String)| {
        digest(project.files.read_source(path).unwrap_or_default()) != **known
    };
    files.extend(
        usage
            .files
            .iter()
            .filter(is_stale)
            .map(|(path, _)| path.clone()),
    );
    let reach = match reach_of(project, &files, &usage, &earlier.graph) {
        Ok(reach) => reach,
        Err(unplaced) => return map_all(mapping, files, unplaced.into()).await,
    };

    let records = Records {
        keeps_pictures: true,
        ..Records::default()
    };
    let mut map = mapping.run(Some(&reach), records).await?;
    let run = &mut map.run;
    for screen in reach.graft(&mut run.graph) {
        if run.partial.is_none() && !run.out_of_time {
            run.notes.push(format!("{screen} is affected, but its old way no longer leads there; a whole check tells if it is gone"));
        }
    }
    run.affected = Some(Affected {
        files: files.into_iter().collect(),
        screens: reach.screens(),
        everything: None,
    });
    Ok(map)
}

/// The map to go by, and what its steps used. Without a baseline, the last run's map does.
fn what_is_known(walk: &Walk) -> Result<(Arc<Run>, Usage), Obstacle> {
    let project = &walk.app.project;
    if project.config.network == NetworkMode::Record {
        return Err(Obstacle::Recording);
    }
    if !project.config.script_coverage {
        return Err(Obstacle::NotRecorded);
    }
    let last_run = || {
        let run = runs::last_run(project).ok()??;
        run.covers(&run).then_some(run)
    };
    let earlier = walk.baseline.clone().or_else(last_run);
    let (earlier, usage) = earlier
        .zip(measurements::usage(project))
        .ok_or(Obstacle::NoUsage)?;
    if earlier.graph.depth != project.config.depth {
        return Err(Obstacle::OtherDepth);
    }
    Ok((earlier, usage))
}

fn reach_of<'a>(
    project: &Project,
    files: &BTreeSet<String>,
    usage: &Usage,
    graph: &'a Graph,
) -> Result<Reach<'a>, Unplaced> {
    let mut with_readers = files.clone();
    add_readers(project, usage, &mut with_readers);
    let mut reach = Reach::of(&Vec::from_iter(with_readers), usage, graph)?;
    for file in files {
        let text = project.files.read_source(file).unwrap_or_default();
        if digest_of_side_effects(file, &text).as_ref() != usage.side_effects.get(file) {
            reach.add_side_effects(file, usage)?;
        }
    }
    Ok(reach)
}

async fn map_all(
    mapping: &Mapping<'_>,
    files: BTreeSet<String>,
    why: Obstacle,
) -> Result<MapResult> {
    let mut map = mapping.run(None, Records::default()).await?;
    map.run.affected = Some(Affected {
        files: files.into_iter().collect(),
        screens: Vec::new(),
        everything: Some(why.to_string()),
    });
    Ok(map)
}
