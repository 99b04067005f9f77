//! The tools with which an agent records guesses about where controls lead and about flows, and tests them.
//!
//! The doc comments of the input types are the descriptions that agents read.

mod flow;
mod list;
mod propose;
mod verify;

scout_sdk::export_tools!(
    propose::ProposeEdge,
    verify::VerifyProposal,
    list::ListProposals
);
