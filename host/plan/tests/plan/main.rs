//! Tables of what a check walks, how graphs differ, and what is stored of them.

mod affected;
mod app;
mod controls;
mod diff;
mod hunt;
mod inconclusive;
mod known;
mod limits;
mod look;
mod outcomes;
mod paths;
mod released;
mod rounds;
mod screens;
mod shards;
mod states;
mod steadiness;
mod stored;
mod summary;
mod times;
mod walk;
mod withheld;
