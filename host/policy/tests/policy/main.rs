//! Tables of what Scout may do, what it calls things, and what it keeps secret.

mod actions;
mod build;
mod danger;
mod fence;
mod fixtures;
mod form_plans;
mod form_values;
mod identity;
mod patterns;
mod probes;
mod recording;
mod redaction;
mod secrets;
mod site;
mod stable;
mod writes;
