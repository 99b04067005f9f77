//! `scout plugin test`: runs a component in the real sandbox, against the cases in its `tests`
//! folder.

mod cases;
mod file_server;
mod fixture;
mod pages;
mod suite;
mod test_project;
mod tool;

pub use suite::run;
