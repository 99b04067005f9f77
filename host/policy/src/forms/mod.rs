//! What Scout enters into forms. The page reports the fields, and says which values are valid.

mod pattern;
mod plan;
mod record;
mod unique;
mod values;

pub use self::plan::{Filling, plan_form};
pub(crate) use self::record::holds_record;
pub use self::unique::{Tag, may_be_taken};
pub use self::values::{Candidates, candidates_for};
