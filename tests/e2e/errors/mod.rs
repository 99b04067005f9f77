//! Snapshots of each refusal with its hint, by what the user or agent got wrong.

mod actions;
mod command_line;
mod config;
mod shards;
mod stored_files;
mod surroundings;
mod tool_inputs;
mod uploads;
