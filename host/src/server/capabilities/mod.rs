//! What a tool plugin can ask of the host. Each interface that needs a grant has a file here.

mod attach;
mod files;
mod fixtures;
mod graph;
mod link;
mod logs;
mod page;
mod proposals;
mod rules;
mod tabs;
mod walker;

pub use self::link::run_tool;
