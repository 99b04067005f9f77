//! The text, the geometry and the images of the judged step's pages, for rules.
//!
//! Each function asks Scout, so a rule that calls none pays nothing. Outside
//! [`Rule::judge`](crate::rule::Rule::judge), and in unit tests, every answer is empty.
//!
//! ```
//! use scout_sdk::layout::{self, Moment};
//!
//! let images = layout::images(Moment::After);
//! let has_huge_image = images.iter().any(|image| image.width > 4000);
//! # assert!(!has_huge_image);
//! ```

use crate::bindings::rule::scout::plugin::layout as import;
pub use import::{Edges, Image, Moment, OverflowingBox, Paragraph, TextRun, WideDocument};

/// The main document, if it is wider than the viewport.
pub fn document_overflow(at: Moment) -> Option<WideDocument> {
    ask(import::document_overflow, at)
}

/// The elements whose content is larger than they are, and whose `overflow` is not `visible`.
pub fn overflowing_boxes(at: Moment) -> Vec<OverflowingBox> {
    ask(import::overflowing_boxes, at)
}

/// The images that screen readers meet outside controls. Those without `alt` come first.
pub fn images(at: Moment) -> Vec<Image> {
    ask(import::images, at)
}

/// The visible text, block by block.
pub fn paragraphs(at: Moment) -> Vec<Paragraph> {
    ask(import::paragraphs, at)
}

/// How many images, drawings, videos and frames the main document shows.
pub fn picture_count(at: Moment) -> u32 {
    ask(import::picture_count, at)
}

fn ask<T: Default>(question: fn(Moment) -> T, at: Moment) -> T {
    // Unit tests run outside the sandbox, where there is no host to call.
    if cfg!(target_family = "wasm") {
        question(at)
    } else {
        T::default()
    }
}
