//! Loads and runs plugins. No other module builds a wasmtime store.

pub mod bindings;
pub mod built_in;
pub mod convert;
mod engine;
pub mod guest;
pub mod judge;
pub mod plugin;
mod registry;
mod schema;
pub mod toolchain;

pub use self::registry::Registry;
