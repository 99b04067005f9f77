//! A whole check, as the command line and `run_check` both run it; and a check in shards.

mod conclude;
mod flows;
mod map;
mod merge;
mod repeat;
mod run;
mod shard;
mod shard_file;

pub use self::flows::{FlowEnding, run_flow};
pub use self::merge::merge;
pub use self::run::{Purpose, RUN_TIMES, run};
pub use repeat::{Repetition, repeat};
