//! Picks the write that says most about how an upload went.

use scout_sdk::observation::Request;

/// The write with the highest status. One that got no answer is worse than any that did.
pub fn worst_write<'a>(writes: impl Iterator<Item = &'a Request>) -> Option<&'a Request> {
    writes.max_by_key(|write| write.status.unwrap_or(u16::MAX))
}
