//! Tells whether a page scrolls sideways.

use crate::overflow::cuts_off;

/// Widths are rounded to whole pixels.
const TOLERANCE_PX: u32 = 1;

/// A main document that is wider than the viewport.
#[derive(Debug, Clone, Copy)]
pub struct WideDocument<'a> {
    pub client_width: u32,
    pub scroll_width: u32,
    pub root_overflow: &'a str,
    pub body_overflow: &'a str,
    pub widest: Option<&'a str>,
}

/// What makes the page scroll sideways, if it does.
pub fn sideways_scroll(document: &WideDocument) -> Option<String> {
    let excess = document.scroll_width.saturating_sub(document.client_width);
    let is_cut_off = cuts_off(document.root_overflow) || cuts_off(document.body_overflow);
    if excess <= TOLERANCE_PX || is_cut_off {
        return None;
    }
    Some(document.widest.unwrap_or("its content").to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_page_scrolls_unless_it_is_cut_off() {
        for (scroll_width, root_overflow, body_overflow, widest, expected) in [
            (802, "visible", "auto", Some("table"), Some("table")),
            (802, "visible", "visible", None, Some("its content")),
            (801, "visible", "visible", None, None),
            (0, "visible", "visible", None, None),
            (900, "hidden", "visible", None, None),
            (900, "visible", "clip", None, None),
        ] {
            let document = WideDocument {
                client_width: 800,
                scroll_width,
                root_overflow,
                body_overflow,
                widest,
            };
            assert_eq!(
                sideways_scroll(&document).as_deref(),
                expected,
                "{document:?}"
            );
        }
    }
}
