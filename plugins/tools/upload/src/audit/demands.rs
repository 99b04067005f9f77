//! Reads from a refusal what an app wants of a file's content, which no `accept` can say.

/// The starts of words that speak of a file's content or measure, and not of its type.
const DEMANDS: [&str; 27] = [
    "pixel",
    "px",
    "dimension",
    "resolution",
    "width",
    "height",
    "wide",
    "tall",
    "ratio",
    "square",
    "landscape",
    "portrait",
    "small",
    "least",
    "minimum",
    "short",
    "second",
    "duration",
    "column",
    "header",
    "heading",
    "row",
    "field",
    "sheet",
    "schema",
    "template",
    "missing",
];

/// Whether a generated file could be valid of its kind and still earn this message.
pub fn is_about_content(message: &str) -> bool {
    let message = message.to_lowercase();
    let mut words = message.split(|letter: char| !letter.is_alphabetic());
    dimensions_in(&message).is_some()
        || words.any(|word| DEMANDS.iter().any(|demand| word.starts_with(demand)))
}

/// The largest `200 x 100` in a message, which may also name those that the file had.
pub fn dimensions_in(message: &str) -> Option<(u32, u32)> {
    let packed: String = message
        .to_lowercase()
        .replace(" by ", "x")
        .replace("px", "")
        .replace(['×', '*'], "x");
    let is_other = |letter: char| !letter.is_ascii_digit();
    let pair_at = |(index, _): (usize, &str)| {
        let width = packed[..index].trim_end().rsplit(is_other).next()?;
        let height = packed[index + 1..].trim_start().split(is_other).next()?;
        Some((width.parse().ok()?, height.parse().ok()?))
    };
    packed.match_indices('x').filter_map(pair_at).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demand_is_told_from_a_failure() {
        for (message, is_demand, dimensions) in [
            ("Must be at least 200 x 200 pixels", true, Some((200, 200))),
            (
                "Yours is 96×64; we need 1200px × 630px.",
                true,
                Some((1200, 630)),
            ),
            ("Use 400 by 300", true, Some((400, 300))),
            ("The picture must be square", true, None),
            ("Missing columns: sku, price", true, None),
            ("Upload failed", false, None),
            ("Only xlsx files, max 5 MB", false, None),
        ] {
            assert_eq!(is_about_content(message), is_demand, "{message}");
            assert_eq!(dimensions_in(message), dimensions, "{message}");
        }
    }
}
