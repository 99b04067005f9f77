//! What the built-in probes, and the rules that judge their trials, have agreed on.

use scout_sdk::observation::{Attachment, Step};

/// The name of a trial in which a request goes wrong.
pub const FAULT: &str = "fault";
/// Likewise, on a page that looks as if it were loading even when nothing does.
pub const FAULT_ON_BUSY_PAGE: &str = "fault-on-busy-page";

/// How the test ID starts of each element that an odd value makes.
pub const MARKUP_ID_START: &str = "scout-typed-";

/// The file that the step was about, and not one that merely filled a form.
pub fn chosen_file(step: &Step) -> Option<&Attachment> {
    if step.action.verb == "submit" {
        return None;
    }
    step.attachments.iter().find(|one| !one.earlier)
}

/// One word that leaves any attribute and makes an empty element. No list of allowed tags has it, so
/// an app that cleans HTML takes it out.
pub fn markup_for(input: &str) -> String {
    format!("\"'><x-x/data-testid={}></x-x>", markup_id(input))
}

/// The test ID of that element. Each input has its own, since a page may show many stored values.
pub fn markup_id(input: &str) -> String {
    let sum = |sum: u16, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
    format!("{MARKUP_ID_START}{:x}", input.bytes().fold(0, sum))
}
