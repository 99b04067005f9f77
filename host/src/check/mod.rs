//! A whole check, as the command line and `run_check` both run it; and a check in shards.

mod affected;
mod conclude;
mod flows;
mod map;
mod measure;
mod merge;
mod repeat;
mod run;
mod shard;
mod shard_file;

pub use self::flows::{FlowEnding, run_flow};
pub use self::merge::merge;
pub use self::run::{Purpose, RUN_TIMES, app_for, run, run_in};
pub use repeat::{Repetition, repeat};
