//! The tools that read the stored map of the app. None of them needs a browser.
//!
//! The doc comments of the input types are the descriptions that agents read.

mod get_failures;
mod get_graph;
mod get_node;
mod get_uncovered;
mod places;
mod plan_path;
mod source;

scout_sdk::export_tools!(
    get_graph::GetGraph,
    get_node::GetNode,
    plan_path::PlanPath,
    get_failures::GetFailures,
    get_uncovered::GetUncovered
);
