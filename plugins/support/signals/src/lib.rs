//! Reads what an app did from a step: the tone of its messages, and whether it took a file.

mod message;
mod tone;
mod upload;
mod words;

pub use message::{complaint, messages, without_file_names};
pub use tone::{Tone, tone};
pub use upload::{subject, taken_outside_accept, violates_accept, was_sent, was_taken};
