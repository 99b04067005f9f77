//! What a tool can ask of Scout. Calling anything in a module makes the component ask for the
//! grant of that name.

use crate::bindings::imports;

/// Hands files to a page.
pub mod attach {
    pub use super::imports::attach::{
        Chooser, File, click_for_chooser, drop_files, paste_files, set_files,
    };
}

/// Reads text files in the project.
pub mod files {
    pub use super::imports::files::{find, read};
}

/// Lists the fixture kinds that are loaded.
pub mod fixtures {
    pub use super::imports::fixtures::{Kind, kinds};
}

/// Reads the stored map of the app.
pub mod graph {
    pub use super::imports::atlas::{Edge, KnownControl, Screen};
    pub use super::imports::graph::{AppMap, Outline, Source, Uncovered, export_test};
}

/// The tabs of the call's session.
pub mod page {
    pub use super::imports::page::{
        Body, ConsoleLine, Direction, Exchange, Group, Message, Passage, Piece, Readiness, Tab,
        TextStyle, describe_step, progress, recorded_flow, set_task, task,
    };
}

/// The quarantine for an agent's guesses.
pub mod proposals {
    pub use super::imports::proposals::{
        Claim, EdgeClaim, Evidence, FlowProposal, Proposal, RuleClaim, Status, Transition, add,
        add_flow, add_with_text, all, conclude, conclude_flow, flows, text_of,
    };
}

/// The project's rules, and trials of drafts.
pub mod rules {
    pub use super::imports::rules::{Draft, Standing, recorded_paths, standings};
}

/// Drives the configured app as `scout check` does.
pub mod walker {
    pub use super::imports::walker::{
        CheckState, FlowTrial, Repetition, Walk, check, check_affected, fuzz, repeat, try_flow,
    };
}
