//! Turns the command's result into an exit code.

use std::process::ExitCode;

fn main() -> ExitCode {
    scout::cli::run().unwrap_or_else(|error| {
        let is_broken_pipe = error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe);
        if !is_broken_pipe {
            scout::cli::print_error(&error);
        }
        ExitCode::from(2)
    })
}
