//! The command line.

mod arguments;
mod check;
mod page;
mod plugin;
mod setup;
mod web_server;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Error, Result};
use clap::{CommandFactory, Parser};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::arguments::{Arguments, Command, Format};

use crate::graph::run::{BASELINE_FILE, RUN_FILE, Run};
use crate::model::finding::Severity;
use crate::model::text::{one_line, printable};
use crate::project::{Locator, Project, RUN_FOLDER};
use crate::sandbox::Registry;
use crate::tools::{Reply, Toolbox};
use crate::{mcp, refusal, refuse, shards};

pub fn run() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let level = [
        LevelFilter::WARN,
        LevelFilter::INFO,
        LevelFilter::DEBUG,
        LevelFilter::TRACE,
    ][usize::from(arguments.common.verbose.min(3))];
    let log = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_timer(tracing_subscriber::fmt::time::uptime());
    tracing_subscriber::registry()
        .with(log)
        .with(Targets::new().with_target("scout", level))
        .init();
    // One thread keeps a client's calls in the order in which they came. Plugins and files get threads of their own.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(4 << 20)
        .build()?;
    let result = runtime.block_on(dispatch(arguments));
    // A read of standard input cannot be interrupted, and must not keep the process alive.
    runtime.shutdown_background();
    result
}

pub fn print_error(error: &Error) {
    let red = crate::report::terminal::style(Severity::Error);
    _ = writeln!(
        anstream::stderr(),
        "{red}error{red:#}: {}",
        printable(&format!("{error:#}"))
    );
}

async fn dispatch(Arguments { common, command }: Arguments) -> Result<ExitCode> {
    let locator = common.locator(|_| {});
    match command {
        Command::Check(options) => return check::run(&common, *options).await,
        Command::Call { tool, input } => return call(locator, &tool, &input).await,
        Command::Diff { old, new, format } => return compare(&locator.open()?, &old, &new, format),
        Command::Merge { folders, output } => {
            let mut project = locator.open()?;
            let report = shards::merge(&mut project, &folders)?;
            return check::conclude(&project, &report, output);
        }
        Command::Graph { open } => page::run(&locator.open()?, open)?,
        Command::Plugin(command) => return plugin::run(locator, command).await,
        Command::Doctor => return setup::doctor(&locator).await,
        Command::Init { skill } => setup::init(&locator.open()?, skill)?,
        Command::Mcp => {
            locator.open()?;
            mcp::serve(Toolbox::new(locator), stop_on_signal()?).await?;
        }
        Command::Fixture {
            kind,
            output,
            size,
            seed,
        } => fixture(
            &locator.open()?,
            kind.as_deref(),
            output.as_deref(),
            size,
            seed,
        )?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "scout", &mut script);
            std::io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn stop_on_signal() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    for kind in [
        SignalKind::interrupt(),
        SignalKind::terminate(),
        SignalKind::hangup(),
    ] {
        let (mut signals, stop) = (signal(kind)?, stop.clone());
        tokio::spawn(async move { signals.recv().await.map(|()| stop.cancel()) });
    }
    Ok(stop)
}

async fn call(locator: Locator, tool: &str, input: &str) -> Result<ExitCode> {
    let input = serde_json::from_str(input).map_err(
        |error| refusal!("the input is not JSON: {error}"; "quote it for the shell, as in '{{\"id\": \"/\"}}'"),
    )?;
    locator.open()?;
    let (toolbox, stop) = (Toolbox::new(locator), stop_on_signal()?);
    let reply = loop {
        match toolbox
            .call(
                tool,
                serde_json::Value::clone(&input),
                stop.clone(),
                Box::new(|_, _| {}),
            )
            .await
        {
            // No later call could rejoin a check that this process started.
            Ok(_) if toolbox.is_checking() => {}
            reply => break reply,
        }
    };
    toolbox.close().await;
    let (mut out, code) = (std::io::stdout(), ExitCode::from(u8::from(reply.is_err())));
    match reply {
        Ok(Reply::Json(value)) => writeln!(out, "{value}")?,
        Ok(Reply::Text(text)) => writeln!(out, "{}", printable(&text))?,
        Ok(Reply::Png(bytes)) => out.write_all(&bytes)?,
        Err(refusal) => writeln!(out, "{}", printable(&refusal.to_string()))?,
    }
    Ok(code)
}

fn fixture(
    project: &Project,
    kind: Option<&str>,
    output: Option<&Path>,
    size: Option<u64>,
    seed: u64,
) -> Result<()> {
    let registry = Arc::new(Registry::load(project)).whole()?;
    let Some(kind) = kind else {
        return Ok(registry.fixtures().iter().try_for_each(|(kind, _)| {
            writeln!(
                std::io::stdout(),
                "{:<6} {}",
                kind.name,
                one_line(&kind.mime_types[0])
            )
        })?);
    };
    let (_, plugin) = registry.fixture(kind)?;
    let Some(output) = output else {
        refuse!("there is nowhere to write the file"; "add -o FILE")
    };
    std::fs::write(output, plugin.generate(seed, size)?)
        .map_err(|error| refusal!("cannot write {}: {error}", output.display(); "check the folder"))
}

fn compare(project: &Project, old: &str, new: &str, format: Format) -> Result<ExitCode> {
    let load = |name: &str| {
        let missing = || refusal!("there is no graph at \"{name}\""; "give `baseline`, `run`, a graph.json or run.json, or a folder that holds one");
        let path = Path::new(name);
        let file = [
            path.to_owned(),
            path.join(RUN_FILE),
            path.join(BASELINE_FILE),
            path.join(RUN_FOLDER).join(RUN_FILE),
        ]
        .into_iter()
        .find(|file| file.is_file());
        match (name, file) {
            ("baseline", _) => Run::baseline(project)?.ok_or_else(missing),
            ("run", _) => Run::last(project)?.ok_or_else(missing),
            (_, Some(file)) => {
                Run::parse(&std::fs::read(&file)?, &file.to_string_lossy()).map(Arc::new)
            }
            (_, None) => Err(missing()),
        }
    };
    let (changes, mut out) = (load(new)?.changes_since(&*load(old)?), std::io::stdout());
    match format {
        Format::Json => writeln!(out, "{}", serde_json::json!({ "changes": changes }))?,
        Format::Text if changes.is_empty() => writeln!(out, "No change")?,
        Format::Text => changes.iter().try_for_each(|one| {
            writeln!(
                out,
                "{:<7} {:<7} {}",
                one.change,
                one.kind,
                one_line(&one.what)
            )
        })?,
    }
    Ok(ExitCode::from(u8::from(!changes.is_empty())))
}
