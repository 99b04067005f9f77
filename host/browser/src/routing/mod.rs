//! Takes each of the browser's events to the tab or the gate that it concerns, and answers those
//! that the browser waits on.

mod checkpoint;
mod instrument;
mod interception;
mod logging;
mod router;
mod sockets;
mod targets;
#[cfg(test)]
mod tests;

pub use self::checkpoint::Checkpoint;
pub use self::instrument::Instruments;
pub use self::router::{Router, Strangers};
