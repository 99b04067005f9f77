//! The events that Scout listens for. Each holds only the fields that Scout reads, and tolerates
//! unknown fields, unknown names and most missing fields, because browsers differ.

pub mod console;
mod event;
pub mod frame;
pub mod network;
pub mod page;
pub mod target;

pub use self::event::{Event, TabEvent};
