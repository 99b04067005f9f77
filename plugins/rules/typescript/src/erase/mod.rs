//! Turns TypeScript into JavaScript by overwriting its types with spaces.
//!
//! Every line and column stays where it was, so the engine's errors need no source map.

mod eraser;
mod overlay;
#[cfg(test)]
mod tests;

pub use eraser::{Fault, Import, erase};
