//! Makes one run of the shards of a check. It needs neither the app nor a browser.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::Diagnostic;
use scout_model::error::Result;
use scout_model::write::Write;

use scout_plan::affected::ScriptCoverage;
use scout_plan::journal::{Journal, retrace};
use scout_plan::run::Run;
use scout_plan::shard::Shard;
use serde::Serialize;
use serde_json::json;

use super::conclude::conclude;
use super::map::map_settings;
use super::shard_file::{Header, NoBaseline, Origin, SHARD_FILE, ShardFile};
use crate::plugins::{Judge, Registry};
use crate::project::files::ProjectFiles;
use crate::project::{Project, RUN_FOLDER};
use crate::report::Report;
use crate::store::json::LARGEST_FILE;
use crate::store::runs::{self, SCREENSHOTS, evidence_file, screenshot_file};
use crate::usage::FunctionTally;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum MergeError {
    #[error("{} holds no {SHARD_FILE}", .0.display())]
    #[diagnostic(help("name the .scout folder that `scout check --shard` wrote"))]
    NotAShard(PathBuf),

    #[error("shard {shard} in {} and shard {first} differ in their {what}", folder.display())]
    #[diagnostic(help("run every shard from one checkout, with the same flags"))]
    ShardsDiffer {
        shard: Shard,
        folder: PathBuf,
        first: Shard,
        what: String,
    },

    #[error("the shards and this project differ in their {0}")]
    #[diagnostic(help("merge with the Scout and in the checkout that ran the shards"))]
    ProjectDiffers(String),

    #[error("shard {0} is given twice")]
    #[diagnostic(help("name each shard's folder once"))]
    GivenTwice(Shard),

    #[error("shard {shard} in {} is partial: {why}", folder.display())]
    #[diagnostic(help("run it again"))]
    Partial {
        shard: Shard,
        folder: PathBuf,
        why: String,
    },

    #[error("missing shards: {}", missing.join(", "))]
    #[diagnostic(help("name the folder of each of the {count}"))]
    Missing { missing: Vec<String>, count: usize },
}

/// The run folder of one shard.
struct ShardFolder {
    files: ProjectFiles,
    header: Header,
}

/// Stores the joined shards as the project's last run. There is at least one folder.
pub fn merge(project: &mut Project, folders: &[PathBuf]) -> Result<Report> {
    let mut shards = folders
        .iter()
        .map(|folder| read(folder))
        .collect::<Result<Vec<_>>>()?;
    shards.sort_by_key(|(folder, _)| folder.header.shard.index);
    let (shards, journals): (Vec<ShardFolder>, Vec<Journal>) = shards.into_iter().unzip();
    check_set(&shards)?;

    let first = &shards[0].header;
    first.settings.apply_to(&mut project.config);
    let baseline = runs::baseline(project)?.ok_or(NoBaseline)?;
    let registry = Arc::new(Registry::load(project)).whole()?;
    let judge = Judge::prepare(project, &registry)?;
    if let Some(what) = difference(&first.origin, &Origin::of(project, &judge, &baseline)?) {
        return Err(MergeError::ProjectDiffers(what).into());
    }

    let settings = map_settings(
        &project.config,
        first.settings.seeds.clone(),
        baseline.graph.edition,
    );
    let mut map = retrace(&settings, &journals);
    let writes: BTreeSet<&Write> = shards
        .iter()
        .flat_map(|shard| &shard.header.writes)
        .collect();
    map.run.writes = writes.into_iter().cloned().collect();
    first.flows.clone().add_to(&mut map.run);
    let unsent: BTreeSet<&String> = shards
        .iter()
        .flat_map(|shard| &shard.header.unsent_forms)
        .collect();
    map.run.notes.extend(unsent.into_iter().cloned());
    gather_pictures(project, &shards, &map.run)?;
    map.run.script = script_coverage(&shards);
    conclude(project, &judge, map, Some(&baseline), BTreeMap::new())
}

fn read(given: &Path) -> Result<(ShardFolder, Journal)> {
    let not_a_shard = || MergeError::NotAShard(given.to_owned());
    let folder = [given.to_owned(), given.join(RUN_FOLDER)]
        .into_iter()
        .find(|folder| folder.join(SHARD_FILE).exists())
        .ok_or_else(not_a_shard)?;
    let files = ProjectFiles::open(&folder, &[])?;
    let bytes = files
        .read(SHARD_FILE, LARGEST_FILE)?
        .ok_or_else(not_a_shard)?;
    let file = ShardFile::parse(&bytes, &folder.join(SHARD_FILE).to_string_lossy())?;
    let header = file.header;
    Ok((ShardFolder { files, header }, file.journal))
}

/// Checks that these sorted shards are all of one check, whole, and each there once.
fn check_set(shards: &[ShardFolder]) -> Result<(), MergeError> {
    let first = &shards[0].header;
    let mut seen = Vec::new();
    for ShardFolder { files, header } in shards {
        let shard = header.shard;
        let folder = files.root().to_owned();
        if let Some(what) = header_difference(header, first) {
            let first = first.shard;
            return Err(MergeError::ShardsDiffer {
                shard,
                folder,
                first,
                what,
            });
        }
        if seen.contains(&shard) {
            return Err(MergeError::GivenTwice(shard));
        }
        if let Some(why) = &header.partial {
            // The rest is a hint for whoever ran that shard.
            let why = why.lines().take(1).collect();
            return Err(MergeError::Partial { shard, folder, why });
        }
        seen.push(shard);
    }
    let count = first.shard.count;
    let missing: Vec<String> = (1..=count)
        .map(|index| Shard { index, count })
        .filter(|shard| !seen.contains(shard))
        .map(String::from)
        .collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(MergeError::Missing { missing, count })
    }
}

fn script_coverage(shards: &[ShardFolder]) -> Option<ScriptCoverage> {
    let mut all = FunctionTally::default();
    for shard in shards {
        all.join(shard.header.functions.as_ref()?);
    }
    Some(all.coverage())
}

fn header_difference(one: &Header, other: &Header) -> Option<String> {
    if one.shard.count != other.shard.count {
        return Some("number of shards".into());
    }
    difference(&one.settings, &other.settings).or_else(|| difference(&one.origin, &other.origin))
}

/// The name of the first field that differs.
fn difference<T: Serialize>(one: &T, other: &T) -> Option<String> {
    let one = json!(one);
    let other = json!(other);
    let (name, _) = one
        .as_object()?
        .iter()
        .find(|(name, value)| other[name] != **value)?;
    Some(name.clone())
}

fn gather_pictures(project: &Project, shards: &[ShardFolder], run: &Run) -> Result<()> {
    // The project's own folder may be one of the shards, so its pictures are read before they are
    // cleared.
    let mut pictures = Vec::new();
    let of_screens = run
        .graph
        .screens
        .iter()
        .map(|screen| screenshot_file(&screen.id, &screen.context));
    let of_findings = run
        .findings
        .iter()
        .filter_map(|finding| evidence_file(&finding.particulars.evidence));
    for file in of_screens.chain(of_findings) {
        let bytes = shards
            .iter()
            .find_map(|shard| shard.files.read(&file, LARGEST_FILE).ok()?);
        pictures.extend(bytes.map(|bytes| (file, bytes)));
    }
    project.files.remove(&format!("{RUN_FOLDER}/{SCREENSHOTS}"));
    for (file, bytes) in &pictures {
        project.write_run_file(file, bytes)?;
    }
    Ok(())
}
