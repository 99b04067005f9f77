//! The host's side of the page script, whose source is in `host/page`.
//!
//! A new call is one line in `calls`, and one function in the script. Run the tests with
//! `WRITE_REFERENCE=1` to bring the script's types up to date.

pub mod bundle;
mod calls;
mod elements;
mod invoke;
mod macros;
pub mod types;
#[cfg(test)]
mod typescript;

pub use self::calls::Signal;
