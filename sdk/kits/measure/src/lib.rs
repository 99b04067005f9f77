//! Finds clipped text, sideways scrolling and unnamed images in a page's geometry.
//!
//! The types borrow the facts that `wit/layout.wit` documents. Each function gives the subject of a
//! defect, in words that stay the same when the page's data changes.

mod clipped_text;
mod masking;
mod overflow;
mod sideways_scroll;
mod unnamed_image;

pub use clipped_text::{Edges, OverflowingBox, TextRun, clipped_text};
pub use sideways_scroll::{WideDocument, sideways_scroll};
pub use unnamed_image::{Image, unnamed_image};

/// How many measurements of one page are worth reporting.
pub const MOST_MEASUREMENTS: usize = 50;
