//! What a hunt tries once the app is mapped, and how it makes a finding smaller.
//!
//! - `trials` puts in order what probe plugins propose, for the values and the faults phase.
//! - `roaming` chooses the actions of a walk, steered by what `novelty` has not seen.
//! - `rounds` mixes the three phases.
//! - `shrinking` proposes shorter ways and simpler values.
//!
//! Like a map, a hunt goes in rounds whose work is fixed beforehand and taken in in order. Nothing
//! here reads a clock. So a seed gives one sequence of tries, and time decides only where it ends.

mod novelty;
mod roaming;
mod rounds;
pub mod shrinking;
mod tally;
mod trials;

pub use self::roaming::{Roamer, Strategy};
pub use self::rounds::{HuntPlanner, HuntRound, HuntSettings, Roam};
pub use self::tally::{HuntTally, StrategyTally, TrialTally};
pub use self::trials::{Trial, TrialEnding};

type Random = rand::rngs::Xoshiro256PlusPlus;
