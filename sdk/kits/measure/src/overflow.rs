//! Reads the CSS property `overflow`.

/// Whether this value cuts content off, where others show it or let it scroll.
pub fn cuts_off(overflow: &str) -> bool {
    matches!(overflow, "hidden" | "clip")
}
