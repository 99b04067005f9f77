//! The files that Scout keeps in a project: runs, the baseline, recordings and proposals.

pub mod json;
mod layout;
pub mod proposals;
pub mod recording;
pub mod runs;
pub mod states;
