//! Serves the tools to agents.
//!
//! `mcp` speaks the protocol. The [`Toolbox`] finds the plugin for a call and runs it, and
//! `capabilities` is all that such a plugin can ask of the host.

mod action_log;
mod call;
mod capabilities;
mod checks;
mod downloads;
mod input;
mod loaded;
mod long_calls;
mod mcp;
mod reply;
mod resources;
mod sessions;
mod toolbox;

pub use self::mcp::{INSTRUCTIONS, serve};
pub use self::reply::Reply;
pub use self::toolbox::Toolbox;
