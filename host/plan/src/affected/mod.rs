//! Walks only what some changed files can reach.
//!
//! Each check leaves a [`Usage`]: which of the project's files each step used. From that and the
//! baseline, [`Reach`] picks the steps to take again and the screens to walk in full. Afterwards
//! the baseline stands in for all the rest, so that only what was walked can differ from it.
//!
//! # Example
//!
//! `Invoice.tsx` draws `/invoices/:id`. Its functions ran in the click that first led there, in the
//! click on "Print", and in "Back to list", which cleans up after it. All three are taken again.
//! The first came to `/invoices/:id` and the second stayed there, so that screen is walked in full.
//! The third came to `/invoices`, whose own way is another, so that is only looked at.

mod graft;
mod reach;
mod usage;

pub use self::reach::{Reach, Unplaced};
pub use self::usage::{Affected, ScriptCoverage, StepUsage, Usage};
