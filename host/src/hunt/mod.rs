//! Takes a hunt's trials and walks in the browser. `scout_plan::hunt` decides what those are.
//!
//! - `trials` has the values and the faults phase: steps of the map, varied as probe plugins say.
//! - `walks` has the third.
//! - `catches` takes in what they show, and has `shrink` make each new finding smaller.
//! - `rounds` hands the work to the walkers.

mod catches;
mod rounds;
mod shrink;
mod symptom;
mod trials;
mod walks;

pub use self::rounds::hunt;
