//! The commands and their flags, and how the flags override the config.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::project::Locator;
use crate::project::config::{Address, Config, Expected, Instant, Network, UrlGlob};
use crate::walk::share::Shard;

/// A real browser on your own web app, for coding agents and CI.
///
/// Exit codes: 0 clean, 1 findings or a failed tool call, 2 could not run.
#[derive(Parser)]
#[command(name = "scout", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Project")]
pub struct Common {
    /// Where to start looking for scout.config.json; without one, the project's folder
    #[arg(long, global = true, default_value = ".")]
    pub dir: PathBuf,
    /// The config file to use
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where the app is
    #[arg(long, global = true)]
    pub url: Option<Address>,
    /// Another origin that counts as the app (repeatable)
    #[arg(long, global = true, value_name = "ORIGIN")]
    allow_origin: Vec<Address>,
    /// Another folder that files may be uploaded from (repeatable)
    #[arg(long, global = true, value_name = "DIR")]
    upload_root: Vec<PathBuf>,
    /// Show the browser's window
    #[arg(long, global = true)]
    headed: bool,
    /// Use a browser that runs elsewhere, at this DevTools address
    #[arg(long, global = true, value_name = "URL")]
    cdp: Option<String>,
    /// Log more to standard error (repeatable)
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Subcommand)]
pub enum Command {
    /// Walk the app, judge each step and write the run
    Check(Box<Check>),
    /// Serve the tools to an agent over standard input and output
    Mcp,
    /// Call one tool and print what an agent would get
    Call {
        /// Such as get_graph
        tool: String,
        /// A JSON object
        #[arg(default_value = "{}", value_name = "JSON")]
        input: String,
    },
    /// Write the report page of the last run, or else of the baseline, and print its path
    Graph {
        /// Open it in your browser
        #[arg(long)]
        open: bool,
    },
    /// Join the shards of a check into one run
    Merge {
        /// Each shard's .scout folder, or a folder that holds it
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Compare two graphs; exit 1 if they differ
    Diff {
        /// `baseline`, `run`, a graph or run file, or a folder that holds one
        old: String,
        /// Likewise
        new: String,
        /// How to print the changes
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Write a generated file, or list the kinds
    Fixture {
        /// Such as pdf
        kind: Option<String>,
        /// Where to write it
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Its exact size in bytes
        #[arg(long, value_name = "N")]
        size: Option<u64>,
        /// Varies the content
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Write, test and examine plugins
    #[command(subcommand)]
    Plugin(super::plugin::Command),
    /// Write a config and the types for rule files, and print the entry for MCP clients
    Init {
        /// Also write a skill file, which teaches an agent the check, read, fix and prove loop
        #[arg(long)]
        skill: bool,
    },
    /// Check the config, browser, app, plugins and cache, with a fix for each fault
    Doctor,
    /// Print a completion script
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone)]
pub struct Check {
    /// Explore screens up to this many actions from the entry
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Take at most this many steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// How many tabs walk at once
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Use the live backend, record its answers, or replay them
    #[arg(long, value_enum)]
    mode: Option<Network>,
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
    /// Accept this run's graph as the baseline
    #[arg(long)]
    pub update: bool,
    /// Walk one share of the baseline's screens, such as 2/4, for `scout merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "update")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: Output,
}

/// What becomes of a finished run.
#[derive(Args, Clone, Copy)]
pub struct Output {
    /// Open the report page in your browser
    #[arg(long)]
    pub open: bool,
    /// The least severity that makes the exit code 1
    #[arg(long, value_enum, default_value_t)]
    pub fail_on: FailOn,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum FailOn {
    #[default]
    Error,
    Warning,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl Common {
    pub fn locator(&self, more: impl Fn(&mut Config) + Send + Sync + 'static) -> Locator {
        let flags = self.clone();
        let overrides = Arc::new(move |config: &mut Config| {
            config.url = flags.url.clone().or(config.url.take());
            config.origins.extend(flags.allow_origin.clone());
            config.upload_roots.extend(
                flags
                    .upload_root
                    .iter()
                    .map(|root| std::path::absolute(root).unwrap_or(root.clone())),
            );
            (config.headed, config.cdp) = (flags.headed, flags.cdp.clone());
            more(config);
        });
        Locator {
            dir: self.dir.clone(),
            config: self.config.clone(),
            overrides,
        }
    }
}

impl Check {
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
    }
}
