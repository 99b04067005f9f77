//! A run, written for people and for CI. Whatever a page said stays text in each format.
//!
//! The files that a check writes are listed in `formats`. What it prints is in `terminal` and
//! `json`.

mod contents;
#[cfg(test)]
mod examples;
mod formats;
mod intent;
pub mod json;
mod publish;
pub mod terminal;
pub mod writes;

pub use contents::Report;
pub use intent::intent_files;
