//! Reads what an app did from a step: the tone of its messages, whether it took a file, and
//! what it shows or links to by mistake.

mod announcement;
mod content;
mod links;
mod message;
mod probing;
mod requests;
mod tone;
mod upload;
mod words;

pub use announcement::{announced_saving, announced_success, tells_of_trouble, without_numbers};
pub use content::{error_start, is_blank, is_error_title, is_not_found_title, missing_value};
pub use links::flaw_of;
pub use message::{complaint, messages, without_file_names};
pub use probing::{FAULT, FAULT_ON_BUSY_PAGE, MARKUP_ID_START, chosen_file, markup_for, markup_id};
pub use requests::{REFUSALS, collects_metrics, has_typed};
pub use tone::{Tone, tone};
pub use upload::{subject, taken_outside_accept, violates_accept, was_sent, was_taken};
pub use words::has_any;
