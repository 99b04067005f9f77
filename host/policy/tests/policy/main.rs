//! Tables of what Scout may do, what it calls things, and what it keeps secret.

mod actions;
mod answers;
mod build;
mod danger;
mod effects;
mod evidence;
mod fence;
mod fixtures;
mod form_plans;
mod form_values;
mod gestures;
mod identity;
mod ignoring;
mod levels;
mod mocks;
mod own_records;
mod patterns;
mod recording;
mod redaction;
mod references;
mod secrets;
mod sign_in;
mod site;
mod stable;
mod unique_values;
mod writes;
