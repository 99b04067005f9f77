//! Prints a finished run, and gives its exit code.

use clap::{Args, ValueEnum};
use scout_model::error::Result;
use scout_model::finding::Severity;
use scout_plan::run::Run;

use super::output::{Exit, Format, OutputError, print_error, print_line};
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
    Ok(exit_of(&report.run, flags.fail_on))
}

fn exit_of(run: &Run, fail_on: FailOn) -> Exit {
    let least = match fail_on {
        FailOn::Error => Severity::Error,
        FailOn::Warning => Severity::Warning,
    };
    if run.partial.is_some() {
        Exit::CouldNotRun
    } else if run.findings.iter().any(|finding| finding.severity >= least) {
        Exit::Failed
    } else {
        Exit::Clean
    }
}
