//! Takes an action with the mouse and the keyboard. A new kind of action is added in `dispatch`.

mod dispatch;
mod drag;
mod expecting;
mod fields;
mod forms;
mod navigation;
mod picking;
mod readiness;
mod staging;

pub use self::dispatch::act;
pub use self::forms::read_refusal;
pub use self::navigation::load_again;
pub use self::readiness::{check_enabled, control_for};
