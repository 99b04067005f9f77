//! The real binary, in a real browser, against the small sites in `tests/apps`.

mod audit;
mod baseline;
mod clients;
mod clock;
mod config;
mod confirming;
mod corrected;
mod dump;
mod errors;
mod faults;
mod fixtures;
mod harness;
mod leaks;
mod machines;
mod map;
#[path = "../plugins/modules.rs"]
mod modules;
mod oracles;
mod output;
mod page;
mod plugins;
mod proof;
mod reference;
mod released;
mod report;
mod reset;
mod restore;
mod rules;
mod safety;
mod sandbox;
mod shards;
mod sign_in;
mod uploads;
mod writes;
