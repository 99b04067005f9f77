//! The DevTools protocol, as far as Scout uses it. Nothing here knows about tabs or steps.

pub mod commands;
pub mod connection;
pub mod events;
pub mod framing;
pub mod ids;
pub mod launch;
pub mod remote;
pub mod remote_object;
pub mod transport;
