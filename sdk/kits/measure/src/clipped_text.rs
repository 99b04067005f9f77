//! Tells whether a box cuts its text off by accident.

use crate::masking::mask_numbers;
use crate::overflow::cuts_off;

/// Content may pass an edge by this much, through rounding or the overhang of a letter.
const TOLERANCE_PX: u32 = 2;
/// A box that is smaller than this, either way, holds text for screen readers alone.
const SMALLEST_BOX_PX: u32 = 8;

/// An element whose content is larger than it is. The strings after `tag` are computed styles.
#[derive(Debug, Clone)]
pub struct OverflowingBox<'a> {
    pub tag: &'a str,
    pub edges: Edges,
    pub client_width: u32,
    pub client_height: u32,
    pub scroll_width: u32,
    pub scroll_height: u32,
    pub overflow_x: &'a str,
    pub overflow_y: &'a str,
    pub text_overflow: &'a str,
    pub line_clamp: &'a str,
    pub text_indent: &'a str,
    /// It has a `mask-image`, a `clip-path` or a `clip`.
    pub has_mask: bool,
    pub font_size: f64,
    pub texts: Vec<TextRun<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct TextRun<'a> {
    pub text: &'a str,
    pub edges: Edges,
}

#[derive(Debug, Clone, Copy)]
pub struct Edges {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

/// The first text that the box cuts through with no sign that there is more.
pub fn clipped_text(element: &OverflowingBox) -> Option<String> {
    let is_field = matches!(element.tag, "input" | "textarea" | "select");
    if is_field || element.hides_text_on_purpose() {
        return None;
    }
    let cut = element.texts.iter().find(|run| element.cuts_through(run))?;
    Some(mask_numbers(cut.text))
}

impl OverflowingBox<'_> {
    /// Text for screen readers, text that an image replaces and text that fades out are hidden on
    /// purpose.
    fn hides_text_on_purpose(&self) -> bool {
        let is_tiny = self.client_width.min(self.client_height) < SMALLEST_BOX_PX;
        is_tiny || self.text_indent != "0px" || self.has_mask
    }

    fn cuts_through(&self, run: &TextRun) -> bool {
        let is_wording = |letter: char| letter.is_alphabetic() || letter.is_ascii_digit();
        let starts_inside = run.edges.left < self.edges.right && run.edges.top < self.edges.bottom;
        let is_cut = self.cuts_right_end(run) || self.cuts_last_line(run);
        starts_inside && is_cut && run.text.contains(is_wording)
    }

    fn cuts_right_end(&self, run: &TextRun) -> bool {
        self.scroll_width.saturating_sub(self.client_width) > TOLERANCE_PX
            && cuts_off(self.overflow_x)
            && self.text_overflow == "clip"
            && run.edges.right > self.edges.right + f64::from(TOLERANCE_PX)
    }

    /// A line that loses less than half of its height can still be read.
    fn cuts_last_line(&self, run: &TextRun) -> bool {
        self.scroll_height.saturating_sub(self.client_height) > TOLERANCE_PX
            && cuts_off(self.overflow_y)
            && self.line_clamp == "none"
            && run.edges.bottom > self.edges.bottom + self.font_size / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Change = fn(&mut OverflowingBox);

    /// A box of 100 by 20 pixels with a text that ends at this corner.
    fn with_text_up_to(right: u32, bottom: u32) -> OverflowingBox<'static> {
        let edges = |right: u32, bottom: u32| Edges {
            left: 0.0,
            top: 0.0,
            right: right.into(),
            bottom: bottom.into(),
        };
        OverflowingBox {
            tag: "div",
            edges: edges(100, 20),
            client_width: 100,
            client_height: 20,
            scroll_width: right,
            scroll_height: bottom,
            overflow_x: "hidden",
            overflow_y: "clip",
            text_overflow: "clip",
            line_clamp: "none",
            text_indent: "0px",
            has_mask: false,
            font_size: 16.0,
            texts: vec![TextRun {
                text: "Order 1234",
                edges: edges(right, bottom),
            }],
        }
    }

    fn assert_excused(clipped: &OverflowingBox, excuses: &[(&str, Change)]) {
        assert_eq!(clipped_text(clipped).as_deref(), Some("Order #"));
        for (excuse, change) in excuses {
            let mut element = clipped.clone();
            change(&mut element);
            assert_eq!(clipped_text(&element), None, "{excuse}");
        }
    }

    #[test]
    fn text_that_is_too_wide() {
        let excuses: &[(&str, Change)] = &[
            ("it scrolls", |it| it.overflow_x = "auto"),
            ("an ellipsis", |it| it.text_overflow = "ellipsis"),
            ("the content nearly fits", |it| it.scroll_width = 102),
            ("the text nearly fits", |it| it.texts[0].edges.right = 102.0),
            ("wholly outside", |it| it.texts[0].edges.left = 100.0),
            ("no words", |it| it.texts[0].text = "· · ·"),
            ("a field", |it| it.tag = "select"),
            ("narrow", |it| it.client_width = 7),
            ("low", |it| it.client_height = 7),
            ("indented away", |it| it.text_indent = "-999px"),
            ("it fades out", |it| it.has_mask = true),
        ];
        assert_excused(&with_text_up_to(103, 20), excuses);
    }

    #[test]
    fn text_that_is_too_tall() {
        let excuses: &[(&str, Change)] = &[
            ("it scrolls", |it| it.overflow_y = "scroll"),
            ("it is clamped", |it| it.line_clamp = "2"),
            ("the content nearly fits", |it| it.scroll_height = 22),
            ("half a line", |it| it.texts[0].edges.bottom = 28.0),
            ("wholly outside", |it| it.texts[0].edges.top = 20.0),
        ];
        assert_excused(&with_text_up_to(100, 29), excuses);
    }
}
