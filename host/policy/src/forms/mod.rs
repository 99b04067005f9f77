//! What Scout enters into forms. The page reports the fields, and says which values are valid.

mod corrections;
mod guesses;
mod pattern;
mod picking;
mod plan;
mod record;
mod unique;
mod values;

pub use self::corrections::{Complaint, Corrections, complaints};
pub use self::picking::{SEARCHES, entry_to_pick};
pub use self::plan::{Filling, can_be_varied, plan_form, vary_plan};
pub(crate) use self::record::holds_record;
pub use self::unique::{Tag, may_be_taken};
pub use self::values::{Candidates, candidates_for};
