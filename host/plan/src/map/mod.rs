//! The planner of a check: it maps the app breadth first, and walks one control of each family.

mod arrival;
mod covered;
mod jobs;
mod lookalikes;
mod planner;
mod result;
mod screens;
mod selection;
mod settings;
mod shell;

pub(crate) use self::arrival::Arrival;
pub use self::planner::MapPlanner;
pub use self::result::MapResult;
pub(crate) use self::selection::would_save_a_change;
pub use self::settings::MapSettings;
