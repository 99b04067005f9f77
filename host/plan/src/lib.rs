//! The graph of an app, and what to walk next. Nothing here knows a browser or a file.
//!
//! A [`planner::Planner`] hands out jobs in rounds, and is told the [`outcome::Outcome`] of each
//! action. All that it learns of a step is a [`summary::StepSummary`], which can be stored. So a
//! planner does the same whether a browser answers it or a [`journal::Journal`] does.

pub mod affected;
pub mod causes;
pub mod change_groups;
pub mod comparable;
pub mod diff;
pub mod graph;
pub mod hunt;
pub mod journal;
pub mod known;
pub mod map;
pub mod outcome;
pub mod planner;
pub mod position;
pub mod run;
pub mod scope;
pub mod shard;
pub mod states;
pub mod steadiness;
pub mod stored_finding;
pub mod summary;
pub mod times;

mod worded_finding;
