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

pub use self::planner::MapPlanner;
pub use self::result::MapResult;
pub use self::settings::MapSettings;
