//! Keeps texts and lists short enough for an agent to read.

use scout_sdk::json;

pub(crate) const LONGEST_QUOTE: usize = 160;

/// Joins the first `most` items, and says how many more there are.
pub fn some_of(items: impl IntoIterator<Item = String>, most: usize, separator: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("and {more} more"));
    }
    items.join(separator)
}

/// The line `TITLE: one, two, and 3 more`, unless there are no items.
pub fn listing(title: &str, items: impl Iterator<Item = String>, most: usize) -> Option<String> {
    let list = some_of(items, most, ", ");
    if list.is_empty() {
        return None;
    }
    Some(format!("{title}: {list}"))
}

/// A [`listing`] of texts that the page wrote, each of them quoted.
pub fn quoted_listing(title: &str, texts: &[String], most: usize) -> Option<String> {
    listing(title, texts.iter().map(|text| quote(text)), most)
}

/// The text, cut to `most` characters with an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text as a JSON string of readable length.
///
/// Whatever a page wrote is quoted, so that it cannot pass for a line of Scout's.
pub fn quote(text: &str) -> String {
    json!(shorten(text, LONGEST_QUOTE)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_ends_with_a_count_of_the_rest() {
        for (items, expected) in [
            ("", None),
            ("a b", Some("Rows: a, b")),
            ("a b c", Some("Rows: a, b, and 1 more")),
            ("a b c d e", Some("Rows: a, b, and 3 more")),
        ] {
            let items = items.split_whitespace().map(String::from);
            assert_eq!(listing("Rows", items, 2).as_deref(), expected);
        }
    }

    #[test]
    fn a_text_is_cut_by_characters() {
        for (text, expected) in [
            ("", ""),
            ("abc", "abc"),
            ("abcd", "abc…"),
            ("履歴書です", "履歴書…"),
        ] {
            assert_eq!(shorten(text, 3), expected);
        }
    }

    #[test]
    fn a_quote_stays_on_one_line() {
        assert_eq!(quote("a\"\nFinding: b"), r#""a\"\nFinding: b""#);
    }
}
