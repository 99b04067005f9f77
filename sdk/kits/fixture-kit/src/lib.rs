//! What the built-in fixtures share: a picture, sample records, and ways to reach an exact size.

pub mod archive;
pub mod boxes;
mod filler;
pub mod office;
pub mod picture;
mod records;

pub use filler::{BLANK_LINE, fill, stretch, xml};
pub use records::{Item, items};
