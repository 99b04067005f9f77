//! A check in parts: `scout check --shard` leaves a journal, and `scout merge` makes one run of them all.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::graph::run::{Run, SCREENSHOTS, screenshot_file};
use crate::model::text::digest;
use crate::project::config::{Config, Expected, Network};
use crate::project::fence::Fence;
use crate::project::{Project, RUN_FOLDER, store};
use crate::report::Report;
use crate::sandbox::Registry;
use crate::sandbox::judge::{Judge, Rule};
use crate::walk::journal::{Journal, retrace};
use crate::walk::share::{Shard, Share};
use crate::walk::{Course, Progress, Walked, crawl};
use crate::{refusal, refuse};

pub const SHARD_FILE: &str = "shard.json";

#[derive(Serialize, Deserialize)]
struct ShardFile {
    shard: Shard,
    partial: Option<String>,
    settings: Settings,
    origin: Origin,
    #[serde(flatten)]
    journal: Journal,
}

/// What flags may have changed. The shards must agree on it, and the merge follows them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    /// The entry comes first.
    seeds: Vec<String>,
    depth: u32,
    max_steps: u32,
    mode: Network,
    allow4xx: Vec<Expected>,
    a11y: bool,
    no_rules: bool,
    /// A digest, since a glob may hold a secret.
    block: String,
    now: Option<String>,
    fast_forward_ms: u32,
    allow_overlap: Option<String>,
}

/// What a shard was run from, which the merge must be run from too.
#[derive(Serialize, Deserialize)]
struct Origin {
    version: String,
    baseline: String,
    config: String,
    rules: Vec<String>,
}

/// Walks one share, and stores its journal.
pub async fn walk(
    course: &Arc<Course>,
    shard: Shard,
    progress: &Progress,
    stop: &CancellationToken,
) -> Result<Walked> {
    let project = &course.app.project;
    if project.config.network == Network::Record {
        refuse!("a shard cannot record, since it would leave out what the others see"; "record without --shard");
    }
    let baseline = course.baseline.clone().ok_or_else(no_baseline)?;
    let (share, mut journal) = (Share::new(baseline.clone(), shard), Journal::default());
    let mut walked = crawl(course, Some(&share), Some(&mut journal), progress, stop).await?;
    if walked.run.partial.is_none() && !share.was_reached(&walked.run.graph) {
        journal = Journal::default();
        walked = crawl(course, None, Some(&mut journal), progress, stop).await?;
        walked
            .run
            .notes
            .push("The baseline's way to one of this shard's screens has changed, so it walked everything".into());
    }
    walked.run.shard = Some(shard.to_string());
    let settings = Settings::of(&project.config, course.app.starts());
    let origin = Origin::of(&project.config, &course.judge, &baseline);
    let file = ShardFile {
        shard,
        partial: walked.run.partial.clone(),
        settings,
        origin,
        journal,
    };
    project.write_run_file(SHARD_FILE, store::render(&file)?.as_bytes())?;
    Ok(walked)
}

/// Stores the joined shards as the project's last run. It needs neither the app nor a browser.
pub fn merge(project: &mut Project, folders: &[PathBuf]) -> Result<Report> {
    let mut shards = folders
        .iter()
        .map(|folder| read(folder))
        .collect::<Result<Vec<_>>>()?;
    shards.sort_by_key(|(_, file)| file.shard.index);
    check_set(&shards)?;
    let (first, config) = (&shards[0].1, &mut project.config);
    let Settings {
        seeds,
        depth,
        max_steps,
        mode,
        allow4xx,
        a11y,
        no_rules,
        ..
    } = first.settings.clone();
    *config = Config {
        depth,
        max_steps,
        network: mode,
        allow4xx,
        a11y,
        no_rules,
        ..config.clone()
    };

    let baseline = Run::baseline(project)?.ok_or_else(no_baseline)?;
    let judge = Judge::prepare(project, &*Arc::new(Registry::load(project)).whole()?)?;
    if let Some(what) = difference(
        &first.origin,
        &Origin::of(&project.config, &judge, &baseline),
    ) {
        refuse!("the shards and this project differ in their {what}"; "merge with the Scout and in the checkout that ran the shards");
    }
    let (fences, journals): (Vec<Fence>, _) = shards
        .into_iter()
        .map(|(fence, file)| (fence, file.journal))
        .unzip();
    let mut walked = retrace(&project.config, &seeds, journals);
    walked.review(&project.config, &judge, Some(&baseline));

    // The project's own folder may be one of the shards, so its pictures are read before they are cleared.
    let picture = |file: String| {
        Some((
            fences
                .iter()
                .find_map(|fence| fence.read(&file, store::LARGEST_FILE).ok()?)?,
            file,
        ))
    };
    let files = walked
        .run
        .graph
        .screens
        .iter()
        .map(|screen| screenshot_file(&screen.id, &screen.context));
    let pictures: Vec<(Vec<u8>, String)> = files.filter_map(picture).collect();
    project.fence.remove(&format!("{RUN_FOLDER}/{SCREENSHOTS}"));
    pictures
        .iter()
        .try_for_each(|(bytes, file)| project.write_run_file(file, bytes))?;
    walked.states.save(project)?;
    Report::publish(project, walked.run)
}

fn read(given: &Path) -> Result<(Fence, ShardFile)> {
    let folder = [given.to_owned(), given.join(RUN_FOLDER)]
        .into_iter()
        .find(|folder| folder.join(SHARD_FILE).exists());
    let missing = || refusal!("{} holds no {SHARD_FILE}", given.display(); "name the .scout folder that `scout check --shard` wrote");
    let folder = folder.ok_or_else(missing)?;
    let fence = Fence::open(&folder, &[])?;
    let bytes = fence
        .read(SHARD_FILE, store::LARGEST_FILE)?
        .ok_or_else(missing)?;
    Ok((
        fence,
        store::parse(&bytes, &folder.join(SHARD_FILE).to_string_lossy())?,
    ))
}

/// `shards` are sorted, and at least one.
fn check_set(shards: &[(Fence, ShardFile)]) -> Result<()> {
    let first = &shards[0].1;
    for (position, (fence, file)) in shards.iter().enumerate() {
        let (shard, folder) = (file.shard, fence.root().display());
        let unlike = (shard.count != first.shard.count).then(|| "number of shards".into());
        if let Some(what) = unlike
            .or(difference(&file.settings, &first.settings))
            .or(difference(&file.origin, &first.origin))
        {
            refuse!("shard {shard} in {folder} and shard {} differ in their {what}", first.shard; "run every shard from one checkout, with the same flags");
        }
        if shards[..position]
            .iter()
            .any(|(_, earlier)| earlier.shard == shard)
        {
            refuse!("shard {shard} is given twice"; "name each shard's folder once");
        }
        if let Some(why) = &file.partial {
            refuse!("shard {shard} in {folder} is partial: {}", why.lines().next().unwrap_or_default(); "run it again");
        }
    }
    let all = (1..=first.shard.count).map(|index| Shard {
        index,
        ..first.shard
    });
    let missing: Vec<String> = all
        .filter(|shard| shards.iter().all(|(_, file)| file.shard != *shard))
        .map(String::from)
        .collect();
    if !missing.is_empty() {
        refuse!("missing shards: {}", missing.join(", "); "name the folder of each of the {}", first.shard.count);
    }
    Ok(())
}

/// The name of the first field that differs.
fn difference<T: Serialize>(one: &T, other: &T) -> Option<String> {
    let (one, other) = (json!(one), json!(other));
    one.as_object()?
        .iter()
        .find(|(name, value)| other[name] != **value)
        .map(|(name, _)| name.clone())
}

fn no_baseline() -> anyhow::Error {
    refusal!("shards divide the baseline's screens, and the project has no baseline"; "run `scout check --update` once, and commit what it writes")
}

impl Settings {
    fn of(config: &Config, seeds: Vec<String>) -> Self {
        let Config {
            depth,
            max_steps,
            network: mode,
            allow4xx,
            a11y,
            no_rules,
            fast_forward_ms,
            allow_overlap,
            ..
        } = config.clone();
        let block = digest(
            json!(
                config
                    .block
                    .iter()
                    .map(|glob| glob.0.glob())
                    .collect::<Vec<_>>()
            )
            .to_string(),
        );
        let now = config.now.as_ref().map(|now| now.0.to_string());
        Self {
            seeds,
            depth,
            max_steps,
            mode,
            allow4xx,
            a11y,
            no_rules,
            block,
            now,
            fast_forward_ms,
            allow_overlap,
        }
    }
}

impl Origin {
    /// Each shard may have an address, credentials and a browser of its own.
    fn of(config: &Config, judge: &Judge, baseline: &Run) -> Self {
        let contexts: Vec<_> = config
            .personas()
            .into_iter()
            .map(|persona| (persona.auth().is_some(), persona.name))
            .collect();
        let Config {
            routes,
            writes,
            sealed,
            destructive,
            safe,
            probes,
            timezone,
            fill_text,
            viewport,
            clock,
            ..
        } = config;
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            baseline: digest(json!(baseline.graph).to_string()),
            config: digest(format!(
                "{:?}",
                (
                    contexts,
                    routes,
                    writes,
                    sealed,
                    destructive,
                    safe,
                    probes,
                    timezone,
                    fill_text,
                    viewport,
                    clock
                )
            )),
            rules: judge.rules.iter().map(Rule::fingerprint).collect(),
        }
    }
}
