//! Prints a finished run, and gives its exit code.

use clap::{Args, ValueEnum};
use scout_model::error::Result;
use scout_model::finding::Severity;
use scout_plan::run::Run;

use super::output::{Exit, Format, OutputError, print_aside, print_error, print_line};
use super::page;
use crate::project::Project;
use crate::report::{Report, json, terminal};

/// What becomes of a finished run.
#[derive(Args, Clone, Copy)]
pub struct OutputFlags {
    /// Open the report page in your browser
    #[arg(long)]
    open: bool,
    /// The least severity that makes the exit code 1
    #[arg(long, value_enum, default_value_t)]
    fail_on: FailOn,
    /// Exit with 1 if less than this share of the controls that were found was walked
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_coverage: Option<f64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FailOn {
    #[default]
    Error,
    Warning,
}

pub fn conclude(project: &Project, report: &Report, flags: OutputFlags) -> Result<Exit> {
    if flags.open
        && let Err(error) = page::open(project)
    {
        // The check itself has worked, so its result and exit code stand.
        print_error(error);
    }
    match flags.format {
        Format::Text => terminal::write(report, &mut anstream::stdout()).map_err(OutputError)?,
        Format::Json => print_line(json::render(report))?,
    }
    if let Some(why) = &report.unsaved {
        return Err(why.clone().into());
    }
    let exit = exit_of(&report.run, flags.fail_on);
    let reached = report.run.coverage().percent();
    // A shard walks only its share, so it is the merge that gates.
    match flags
        .min_coverage
        .filter(|&least| reached < least && report.run.shard.is_none())
    {
        Some(least) if matches!(exit, Exit::Clean | Exit::Failed) => {
            print_aside(format!(
                "Coverage is {}%, below --min-coverage {least}",
                reached.floor()
            ))?;
            Ok(Exit::Failed)
        }
        _ => Ok(exit),
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("give a number from 0 to 100")
}

fn exit_of(run: &Run, fail_on: FailOn) -> Exit {
    let least = match fail_on {
        FailOn::Error => Severity::Error,
        FailOn::Warning => Severity::Warning,
    };
    if run.partial.is_some() {
        Exit::CouldNotRun
    } else if run
        .findings
        .iter()
        .any(|finding| !finding.known && finding.severity >= least)
    {
        Exit::Failed
    } else {
        Exit::Clean
    }
}
