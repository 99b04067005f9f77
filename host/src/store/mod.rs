//! The files that Scout keeps in a project: runs, the baseline, known findings, recordings, flows and proposals.

pub mod flows;
pub mod json;
pub mod known;
mod layout;
pub mod measurements;
pub mod proposals;
pub mod recent;
pub mod recording;
pub mod runs;
pub mod states;
