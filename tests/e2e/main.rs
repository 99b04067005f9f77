//! The real binary, in a real browser, against small sites that each test serves itself.

mod audit;
mod baseline;
mod clients;
mod config;
mod faults;
mod fixtures;
mod harness;
mod map;
mod oracles;
mod page;
mod plugins;
mod proof;
mod rules;
mod safety;
mod sandbox;
mod sign_in;
mod uploads;
