//! Tells whether an image needs a name and has none.

use crate::masking::mask_numbers_and_hashes;

/// An image of at most this many pixels is a spacer or a tracker.
const LARGEST_SPACER: u64 = 4;

/// An image that screen readers meet.
#[derive(Debug, Clone, Copy)]
pub struct Image<'a> {
    pub file: Option<&'a str>,
    pub width: u32,
    pub height: u32,
    pub role: Option<&'a str>,
    pub naming_attributes: &'a [String],
}

/// What to call the image, if it lacks a name. An empty `alt` says that it needs none.
pub fn unnamed_image(image: &Image) -> Option<String> {
    let is_named = !image.naming_attributes.is_empty();
    let is_decoration = matches!(image.role, Some("none" | "presentation"));
    let is_spacer = u64::from(image.width) * u64::from(image.height) <= LARGEST_SPACER;
    if is_named || is_decoration || is_spacer {
        return None;
    }
    let file = image.file.unwrap_or("an inline image");
    Some(mask_numbers_and_hashes(file))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_image_that_shows_something_needs_a_name() {
        let alt = ["alt".to_owned()];
        for (file, [width, height], role, naming_attributes, expected) in [
            (Some("cat7.png"), [5, 1], None, &[][..], Some("cat#.png")),
            (Some("3f9a0c1d"), [9, 9], Some("img"), &[], Some("#")),
            (None, [u32::MAX; 2], None, &[], Some("an inline image")),
            (None, [2, 2], None, &[], None),
            (None, [9, 9], Some("none"), &[], None),
            (None, [9, 9], Some("presentation"), &[], None),
            (None, [9, 9], None, &alt, None),
        ] {
            let image = Image {
                file,
                width,
                height,
                role,
                naming_attributes,
            };
            assert_eq!(unnamed_image(&image).as_deref(), expected, "{image:?}");
        }
    }
}
