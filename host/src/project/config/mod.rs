//! `scout.config.json`: its keys, and how it is found, read and checked.
//! `docs/config.md` describes it.

mod consistency;
mod context;
mod device;
mod editing;
mod error;
mod file;
mod hunt;
mod jsonc;
mod keys;
mod plugin_entry;
mod schema;
#[cfg(test)]
mod tests;
mod uiscout;
mod unknown_key;
mod values;
mod variables;

pub use self::device::PHONE;
pub use self::editing::with_plugin;
pub use self::error::ConfigError;
pub use self::schema::CONFIG_SCHEMA;
pub use self::variables::Variable;
pub use context::{Auth, ContextConfig, SetupStep};
pub use file::{CONFIG_FILE, ConfigFile};
pub use hunt::{HuntOptions, HuntPhase};
pub use keys::{Clock, Config, Level, Reset};
pub use plugin_entry::{Grant, PluginEntry};
pub use values::{Address, Expected, Instant, UrlGlob};
