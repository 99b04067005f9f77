//! Loads and runs plugins. No other module builds a wasmtime store.

pub mod bindings;
pub mod convert;
mod engine;
pub mod guest;
pub mod judge;
pub mod plugin;
mod registry;
mod schema;
pub mod toolchain;

pub use self::registry::Registry;

/// What the build script embeds.
pub mod built_in {
    pub struct BuiltIn {
        pub name: &'static str,
        pub hash: &'static str,
        pub bytes: &'static [u8],
        /// Given for a plugin that is too large to compile just to ask what it is.
        pub description: Option<&'static str>,
    }

    include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
}
