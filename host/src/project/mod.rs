//! The project: its config, and the one way to read and write its files.

pub mod config;
pub mod files;
mod folders;
mod opened;
mod repository;
mod router;
mod source;
mod text;

pub use folders::{RUN_FOLDER, cache_folder};
pub use opened::Project;
pub use source::ProjectSource;
pub use text::decode;
