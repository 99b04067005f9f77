//! The commands. Doc comments here and on each command's flags are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::accept::AcceptFlags;
use super::check_flags::{CheckFlags, FuzzFlags};
use super::common_flags::CommonFlags;
use super::fixture::FixtureFlags;
use super::flow::FlowCommand;
use super::init::InitFlags;
use super::output::Format;
use super::page::GraphFlags;
use super::plugin::PluginCommand;
use super::repro::{ExportFlags, ReproFlags};
use super::verdict::OutputFlags;

/// A real browser on your own web app, for coding agents and CI.
///
/// Exit codes: 0 clean, 1 findings or a failed tool call, 2 could not run.
#[derive(Parser)]
#[command(name = "scout", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: CommonFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Walk the app, judge each step and write the run
    Check(Box<CheckFlags>),
    /// Check the app, then hunt with odd values, failing requests and walks, for 60s by default
    Fuzz(Box<FuzzFlags>),
    /// Take a finding's steps again; exit 1 if it still shows, 0 if it is gone
    Repro(ReproFlags),
    /// Write a Playwright test that fails while a finding's defect is there, or that takes a flow
    Export(ExportFlags),
    /// Keep findings of the last check from failing later ones
    Accept(AcceptFlags),
    /// Adopt and list the flows that agents have saved
    #[command(subcommand)]
    Flow(FlowCommand),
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
    Graph(GraphFlags),
    /// Join the shards of a check into one run
    Merge {
        /// Each shard's .scout folder, or a folder that holds it
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        #[command(flatten)]
        output: OutputFlags,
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
    Fixture(FixtureFlags),
    /// Write, test and examine plugins
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Find how the app starts, write a config, and print the entries for MCP clients
    Init(InitFlags),
    /// Check the config, browser, app, plugins and cache, with a fix for each fault
    Doctor,
    /// Print a completion script
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}
