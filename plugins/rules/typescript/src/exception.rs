//! Says what a rule threw, and where in the project's files.
//!
//! The places are read from the trace in the engine's printed form of an error.

use boa_engine::JsError;
use scout_sdk::observation::Severity;
use scout_sdk::rule::Diagnostic;

use crate::modules::Modules;

/// A position in a file. Line 0 means that only the file is known.
struct Position<'a> {
    path: &'a str,
    line: u32,
    column: u32,
}

/// The error's message, at the innermost place in the project's own files.
///
/// If the trace has no such place, the diagnostic is about the file `path` as a whole.
pub fn explain(error: &JsError, path: &str, modules: &Modules) -> Diagnostic {
    let trace = error.to_string();
    let position = trace
        .lines()
        .find_map(|frame| position_in_project(frame, modules))
        .unwrap_or(Position {
            path,
            line: 0,
            column: 0,
        });
    let first_line = trace.lines().next().unwrap_or_default();
    // The engine raises an error of its own when a rule passes the limit on loops or recursion.
    let message = match error.as_engine() {
        Some(_) => format!("it does not end ({first_line})"),
        None => without_position(first_line).to_owned(),
    };
    Diagnostic {
        severity: Severity::Error,
        path: position.path.into(),
        line: position.line,
        column: position.column,
        message,
    }
}

/// Reads a line that ends in `PATH:LINE:COLUMN)`, if the path is one of the project's.
fn position_in_project<'a>(frame: &str, modules: &'a Modules) -> Option<Position<'a>> {
    let (rest, column) = frame.trim_end_matches(')').rsplit_once(':')?;
    let (rest, line) = rest.rsplit_once(':')?;
    let path = modules
        .by_path
        .keys()
        .filter(|path| rest.ends_with(*path))
        .max_by_key(|path| path.len())?;
    Some(Position {
        path,
        line: line.parse().ok()?,
        column: column.parse().ok()?,
    })
}

/// Removes the ` (PATH:LINE:COLUMN)` or ` (native)` that the engine puts after a message.
fn without_position(line: &str) -> &str {
    if let Some(unclosed) = line.strip_suffix(')')
        && let Some((message, position)) = unclosed.rsplit_once(" (")
        && (position.contains(':') || position == "native")
    {
        return message;
    }
    line
}
