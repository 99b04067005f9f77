//! What came of each action of a walk, kept so that a planner can go over it again with no browser.
//!
//! That is how shards are merged. Which control stands for its family, and which way is a
//! screen's, depend on the order of the whole walk, so graphs cannot simply be joined.

mod entries;
mod retrace;
mod version_1;

pub use self::entries::{EntryKey, Journal};
pub use self::retrace::retrace;
pub use self::version_1::JournalV1;
