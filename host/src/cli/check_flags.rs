//! The flags of `scout check` and `scout fuzz`, and how they override the config.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::SignedDuration;
use scout_plan::shard::Shard;
use scout_policy::NetworkMode;
use strum::VariantNames;

use super::verdict::OutputFlags;
use crate::check::{Purpose, RUN_TIMES};
use crate::project::config::{Config, Expected, HuntOptions, HuntPhase, Instant, UrlGlob};
use crate::usage::Changes;

const LAST_COMMIT: &str = "HEAD";

#[derive(Args, Clone)]
pub struct CheckFlags {
    #[command(flatten)]
    pub walk: WalkFlags,
    /// Accept this run's graph as the baseline
    #[arg(long)]
    update: bool,
    /// Walk one share of the baseline's screens, such as 2/4, for `scout merge` to join
    #[arg(long, value_name = "I/N", conflicts_with_all = ["update", "time"])]
    shard: Option<Shard>,
    /// Walk only what the files changed since this commit can reach
    #[arg(long, value_name = "REF", num_args = 0..=1, default_missing_value = LAST_COMMIT, conflicts_with_all = ["update", "shard"])]
    affected: Option<String>,
    /// Keep the browser open, and check what is affected each time that a file is saved
    #[arg(long, conflicts_with_all = ["update", "shard", "time", "open"])]
    pub watch: bool,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Args, Clone)]
pub struct FuzzFlags {
    /// The same seed gives the same sequence of tries; by default a new one, which is printed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The phases to run; by default all
    #[arg(long, value_enum, value_delimiter = ',', value_name = "PHASES")]
    only: Vec<HuntPhase>,
    #[command(flatten)]
    walk: WalkFlags,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Args, Clone)]
pub struct WalkFlags {
    /// Explore screens up to this many actions from the entry
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Take at most this many steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// End the run after this long, such as 90s or 2m
    #[arg(long, value_name = "DURATION", value_parser = deadline_after)]
    time: Option<std::time::Instant>,
    /// How many tabs walk at once
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Use the live backend, record its answers, or replay them
    #[arg(long, value_parser = network_mode())]
    mode: Option<NetworkMode>,
    /// URL globs that are never requested
    #[arg(long, value_delimiter = ',', value_name = "GLOBS")]
    block: Vec<UrlGlob>,
    /// Expected 4xx answers, such as 404 or "GET /api/me"
    #[arg(long = "allow-4xx", value_delimiter = ',', value_name = "LIST")]
    allow_4xx: Vec<Expected>,
    /// A CSS selector for controls that may overlap
    #[arg(long, value_name = "SELECTOR")]
    allow_overlap: Option<String>,
    /// Paths that no link reaches
    #[arg(long, value_delimiter = ',', value_name = "PATHS")]
    seeds: Vec<String>,
    /// The date and time that pages see
    #[arg(long, value_name = "TIME")]
    now: Option<Instant>,
    /// How far each step moves the page's clock
    #[arg(long, value_name = "MS")]
    fast_forward: Option<u32>,
    /// Skip the accessibility checks
    #[arg(long)]
    no_a11y: bool,
    /// Skip the project's rule and intent files
    #[arg(long)]
    no_rules: bool,
    /// Take no screenshots
    #[arg(long)]
    no_screenshots: bool,
}

impl CheckFlags {
    pub fn purpose(&self) -> Purpose {
        let since = self
            .affected
            .as_deref()
            .or(self.watch.then_some(LAST_COMMIT));
        match (self.shard, since) {
            (Some(shard), _) => Purpose::Shard(shard),
            (None, Some(commit)) => Purpose::Affected(Changes::Since(commit.into())),
            (None, None) if self.update => Purpose::Update,
            (None, None) => Purpose::Compare,
        }
    }
}

impl FuzzFlags {
    pub fn apply(&self, config: &mut Config) {
        self.walk.apply(config);
        config.begin_hunt(HuntOptions::new(self.seed, self.only.clone()));
    }
}

impl WalkFlags {
    pub fn apply(&self, config: &mut Config) {
        let flags = self.clone();
        config.depth = flags.depth.unwrap_or(config.depth);
        config.max_steps = flags.max_steps.unwrap_or(config.max_steps);
        config.concurrency = flags.concurrency.or(config.concurrency);
        config.network = flags.mode.unwrap_or(config.network);
        config.fast_forward_ms = flags.fast_forward.unwrap_or(config.fast_forward_ms);
        config.allow_overlap = flags.allow_overlap.or(config.allow_overlap.take());
        config.now = flags.now.or(config.now.take());
        // A flag must not lift what the config blocks.
        config.block.extend(flags.block);
        if !flags.allow_4xx.is_empty() {
            config.allow4xx = flags.allow_4xx;
        }
        if !flags.seeds.is_empty() {
            config.seeds = flags.seeds;
        }
        config.a11y &= !flags.no_a11y;
        config.screenshots &= !flags.no_screenshots;
        config.no_rules = flags.no_rules;
        config.deadline = flags.time;
    }
}

pub fn network_mode() -> impl TypedValueParser<Value = NetworkMode> {
    PossibleValuesParser::new(NetworkMode::VARIANTS).try_map(|name| name.parse::<NetworkMode>())
}

/// A number alone means seconds.
fn deadline_after(text: &str) -> Result<std::time::Instant, &'static str> {
    let in_seconds = text.parse().ok().map(Duration::from_secs);
    let with_unit = || text.parse::<SignedDuration>().ok()?.try_into().ok();
    let duration = in_seconds.or_else(with_unit);
    let duration = duration.filter(|duration| RUN_TIMES.contains(duration));
    let duration = duration.ok_or("give a time from 1s to 24h, such as 90s or 2m")?;
    Ok(std::time::Instant::now() + duration)
}
