//! The `scout` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    scout::cli::run()
}
