//! Takes a planner's jobs in the browser, and makes sure of what they show.
//!
//! `crawl` hands the jobs to several walkers. A [`Walker`] has one tab, and for each action it
//! gets to the job's position (`navigator`), takes and judges the action (`attempt`), and then
//! confirms and probes (`confirm`) and gathers evidence (`witness`).

mod attempt;
mod confirm;
mod crawl;
mod error;
mod form_memory;
mod glimpses;
mod navigator;
mod path;
mod progress;
mod rehearsal;
mod shared;
mod tab;
mod throttle;
mod undo;
mod unsent;
mod walker;
mod witness;

pub use self::confirm::Errand;
pub use self::crawl::{CrawlEnd, Limits, MappedStep, Records, crawl, ready_walker, walker_count};
pub use self::path::{StepPath, plan_context, summarise};
pub use self::progress::{Progress, ProgressCounts};
pub use self::shared::{Walk, find_axe};
pub use self::walker::Walker;
