//! Windows.

pub mod browser;
pub mod discovery;
pub mod files;
pub mod group;
pub mod signals;

/// The usual name of Python's interpreter.
pub const PYTHON: &str = "python";
