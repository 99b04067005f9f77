//! The geometry of a page and the attributes of its images, as they were read.
//!
//! Nothing here is a defect yet. Rule plugins decide what is.

use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// The main document, if it is wider than the viewport.
    pub wide_document: Option<WideDocument>,
    pub overflowing_boxes: Vec<OverflowingBox>,
    /// The images that can be seen, are no part of a control, and are not hidden from screen
    /// readers. Those without an `alt` attribute come first.
    pub images: Vec<Image>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WideDocument {
    pub client_width: u32,
    pub scroll_width: u32,
    /// The computed `overflow-x` of the root element.
    pub root_overflow: String,
    /// The computed `overflow-x` of the body.
    pub body_overflow: String,
    /// The first element that reaches the far edge, such as `table.prices`.
    pub widest: Option<String>,
}

/// An element that can be seen, whose `overflow` is not `visible`, and whose content is larger
/// than it is. The strings are computed styles.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OverflowingBox {
    pub tag: String,
    pub edges: Edges,
    pub client_width: u32,
    pub client_height: u32,
    pub scroll_width: u32,
    pub scroll_height: u32,
    pub overflow_x: String,
    pub overflow_y: String,
    pub text_overflow: String,
    pub line_clamp: String,
    pub text_indent: String,
    pub has_mask: bool,
    pub font_size: f64,
    /// Its own text and that of its inline children, where that passes its right or bottom edge.
    pub texts: Vec<TextRun>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct TextRun {
    /// Its first 60 characters.
    pub text: String,
    pub edges: Edges,
}

/// CSS pixels from the corner of the viewport.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
pub struct Edges {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    /// The last part of its path, cut to 60 characters; nothing for a `data:` or `blob:` URL.
    pub file: Option<String>,
    pub width: u32,
    pub height: u32,
    /// Its `role` attribute.
    pub role: Option<String>,
    /// Those of `alt`, `aria-label`, `aria-labelledby` and `title` that it has.
    pub naming_attributes: Vec<String>,
}
