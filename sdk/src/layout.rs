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

/// All the text of one look, with a line for each block. `step` counts in the path that the rule
/// was given. There is none for a page that was stored.
pub fn text(step: usize, look: usize) -> Option<String> {
    in_sandbox(|| import::text(step as u32, look as u32))
}

/// Has Scout keep what [`answer`] gives. Call it in [`Rule::configure`](crate::rule::Rule::configure).
pub fn keep_answers() {
    in_sandbox(import::keep_answers);
}

/// The redacted body of the answer to one of a step's requests, if it is text that was kept.
pub fn answer(step: usize, request: usize) -> crate::Result<Option<String>> {
    let answer = in_sandbox(|| import::answer(step as u32, request as u32).transpose());
    Ok(answer.transpose()?)
}

fn ask<T: Default>(question: fn(Moment) -> T, at: Moment) -> T {
    in_sandbox(|| question(at))
}

/// Unit tests run outside the sandbox, where there is no host to call.
fn in_sandbox<T: Default>(question: impl FnOnce() -> T) -> T {
    if cfg!(target_family = "wasm") {
        question()
    } else {
        T::default()
    }
}
