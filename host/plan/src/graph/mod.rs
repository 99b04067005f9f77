//! The map of an app: its screens, their controls, and the actions between them.

mod paths;
mod records;
mod ways;

pub use scout_policy::actions::SkipReason;

pub use self::records::{Edge, Graph, KnownControl, Safety, Screen, Variance};
