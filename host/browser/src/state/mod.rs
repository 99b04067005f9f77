//! What the browser's events have said about one tab. Nothing here sends a command.

mod console;
pub mod events;
pub mod frames;
pub mod held;
pub mod log;
pub mod messages;
pub mod observed;
pub mod requests;
pub mod tab_state;
#[cfg(test)]
mod tests;
