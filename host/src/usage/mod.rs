//! Which of the project's files each step uses, and which files have changed.
//!
//! During a walk, [`recorder`] keeps what the browser says has run, by offsets in the scripts as
//! they were served. Afterwards [`sources`] follows those through source maps to files and lines.

mod changes;
mod readers;
mod recorder;
mod side_effects;
mod sources;
mod tally;

pub use self::changes::{Changes, ChangesError, changed_files, is_of_the_app};
pub use self::readers::add_readers;
pub use self::recorder::Recorder;
pub use self::side_effects::digest_of_side_effects;
pub use self::sources::resolve;
pub use self::tally::FunctionTally;
