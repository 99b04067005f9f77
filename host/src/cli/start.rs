//! Sets the process up, runs the command, and turns its result into an exit code.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use miette::IntoDiagnostic;
use scout_model::error::Result;
use scout_platform::stop_on_signal;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::arguments::{Arguments, Command};
use super::output::{Exit, print_bytes, print_error};
use super::{accept, call, check, diff, doctor, fixture, flow, init, page, plugin, repro};
use crate::project::ProjectSource;
use crate::server::{self, Toolbox};

const THREAD_STACK_BYTES: usize = 4 << 20;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    start_logging(arguments.common.verbose);
    let exit = run_to_end(arguments).unwrap_or_else(|error| {
        print_error(error);
        Exit::CouldNotRun
    });
    exit.into()
}

fn start_logging(verbosity: u8) {
    let level = match verbosity {
        0 => LevelFilter::WARN,
        1 => LevelFilter::INFO,
        2 => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    };
    let log = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_timer(tracing_subscriber::fmt::time::uptime());
    // A target matches by its start, so this takes in each of Scout's crates.
    let own_crates = Targets::new().with_target("scout", level);
    tracing_subscriber::registry()
        .with(log)
        .with(own_crates)
        .init();
}

fn run_to_end(arguments: Arguments) -> Result<Exit> {
    // One thread keeps a client's calls in the order in which they came. Plugins and files get
    // threads of their own.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(THREAD_STACK_BYTES)
        .build()
        .into_diagnostic()?;
    let result = runtime.block_on(dispatch(arguments.command, arguments.common.source()));
    // A read of standard input cannot be interrupted, and must not keep the process alive.
    runtime.shutdown_background();
    result
}

async fn dispatch(command: Command, source: ProjectSource) -> Result<Exit> {
    match command {
        Command::Check(flags) => check::check(source, *flags).await,
        Command::Fuzz(flags) => check::fuzz(source, *flags).await,
        Command::Repro(flags) => repro::repro(source, flags).await,
        Command::Export(flags) => repro::export(&source.open()?, flags),
        Command::Accept(flags) => accept::run(&source.open()?, &flags),
        Command::Flow(command) => flow::run(&source.open()?, command),
        Command::Mcp => serve(source).await,
        Command::Call { tool, input } => call::run(source, &tool, &input).await,
        Command::Graph(flags) => page::run(&source.open()?, flags),
        Command::Merge { folders, output } => check::merge(source.open()?, &folders, output),
        Command::Diff { old, new, format } => diff::run(&source.open()?, &old, &new, format),
        Command::Fixture(flags) => fixture::run(&source.open()?, flags),
        Command::Plugin(command) => plugin::run(source, command).await,
        Command::Init(flags) => init::run(&source.open()?, flags),
        Command::Doctor => doctor::run(&source).await,
        Command::Completions { shell } => print_completions(shell),
    }
}

async fn serve(source: ProjectSource) -> Result<Exit> {
    // A broken config is refused now, and not at the first call.
    source.open_for_listing()?;
    server::serve(Toolbox::new(source), stop_on_signal().into_diagnostic()?).await?;
    Ok(Exit::Clean)
}

fn print_completions(shell: Shell) -> Result<Exit> {
    // Written straight to a closed pipe, the script would make clap panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "scout", &mut script);
    print_bytes(&script)?;
    Ok(Exit::Clean)
}
