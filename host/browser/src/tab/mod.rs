//! One tab, as its owner sees it. Each file adds the methods for one job.

mod base;
mod coverage;
mod logs;
mod navigation;
mod screenshot;
mod steps;
mod waiting;

pub use self::base::{Chooser, Tab};
pub use self::coverage::{Counting, FunctionRun, ScriptRun};
pub use self::logs::Download;
pub use self::navigation::LoadFailure;
pub use self::waiting::{NetworkWait, OpenRequest};
