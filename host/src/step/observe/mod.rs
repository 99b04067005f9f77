//! Joins the scans of a tab's frames into one page, and gives its controls their numbers and IDs.

mod controls;
mod numbers;
mod observer;
mod ownership;

pub use self::numbers::Element;
pub use self::observer::Observer;
pub use self::ownership::is_own_frame;
