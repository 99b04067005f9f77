//! The command line. `start` hands each command to a module of its own.

mod accept;
mod arguments;
mod call;
mod check;
mod check_flags;
mod common_flags;
mod diff;
mod doctor;
mod fixture;
mod flow;
mod init;
mod output;
mod page;
mod plugin;
mod progress;
mod repro;
mod start;
mod verdict;
mod watch;
mod web_server;

pub use start::run;
