//! The real binary, in a real browser, against small sites that each test serves itself.

mod audit;
mod baseline;
mod clients;
mod config;
mod faults;
mod fixtures;
mod harness;
mod machines;
mod map;
mod oracles;
mod page;
mod plugins;
mod proof;
mod reference;
mod report;
mod rules;
mod safety;
mod sandbox;
mod shards;
mod sign_in;
mod uploads;
