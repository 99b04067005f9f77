//! What a map is to cover.

use std::sync::Arc;

use scout_policy::Policy;

use crate::position::Context;

#[derive(Debug, Clone)]
pub struct MapSettings {
    pub policy: Policy,
    pub contexts: Vec<Arc<Context>>,
    /// The entry, and then the seeds.
    pub starts: Vec<String>,
    /// Screens are explored up to this many actions from a start.
    pub depth: u32,
    pub max_steps: u32,
    /// Whether the walk may be ended by the clock, long before its steps run out.
    pub is_timed: bool,
    pub screenshots: bool,
}
