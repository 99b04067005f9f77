//! The commands that Scout sends, by the protocol's domains. Each has only the parameters that
//! Scout sets, and its reply only the fields that Scout reads.

pub mod browser;
mod command;
pub mod dom;
pub mod emulation;
pub mod input;
pub mod network;
pub mod page;
pub mod profiler;
pub mod runtime;
pub mod storage;
pub mod target;

pub use self::command::Command;
