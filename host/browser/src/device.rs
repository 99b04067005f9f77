//! What the pages of one browser context take their surroundings to be.

pub use scout_model::staging::ColorScheme;

#[derive(Debug, Clone, PartialEq)]
pub struct Device {
    /// The width and the height, in CSS pixels.
    pub viewport: (u32, u32),
    /// Whether it has a touch screen, and lays pages out as a phone does.
    pub is_mobile: bool,
    pub color_scheme: Option<ColorScheme>,
    /// For `Accept-Language`, `navigator.language` and `Intl`.
    pub locale: Option<String>,
}
