//! Recognises text that no page was meant to show: a missing value, or the words of an error page.

use scout_sdk::layout::{self, Moment, Paragraph};
use scout_sdk::observation::Page;

const MISSING_VALUES: [&str; 3] = ["undefined", "NaN", "Invalid Date"];
const PRINTED_OBJECTS: [&str; 2] = ["[object Object]", "[object Promise]"];
/// A longer paragraph is prose, which may be about such values.
const MOST_WORDS: usize = 9;
/// After one of these words, or before one of the next, the value is being talked about.
const WORDS_BEFORE: [&str; 27] = [
    "a", "about", "an", "and", "are", "as", "be", "for", "handle", "handling", "is", "it's",
    "left", "means", "no", "not", "or", "remains", "return", "returns", "still", "the", "versus",
    "vs", "was", "were", "with",
];
const WORDS_AFTER: [&str; 22] = [
    "and",
    "behavior",
    "behaviour",
    "can",
    "constant",
    "error",
    "function",
    "if",
    "index",
    "is",
    "means",
    "method",
    "or",
    "property",
    "reference",
    "symbol",
    "term",
    "terms",
    "value",
    "values",
    "variable",
    "vs",
];

/// A title or a heading that is one of these, but for a status before it, is an error page's.
const ERROR_TITLES: [&str; 14] = [
    "internal server error",
    "server error",
    "server error (500)",
    "bad gateway",
    "service unavailable",
    "gateway timeout",
    "something went wrong",
    "oops, something went wrong",
    "an error occurred",
    "an unexpected error occurred",
    "an unexpected error has occurred",
    "unexpected application error",
    "whitelabel error page",
    "this page couldn’t load",
];
const NOT_FOUND_TITLES: [&str; 4] = [
    "not found",
    "page not found",
    "this page could not be found",
    "page not found (404)",
];
/// How frameworks and languages begin what they print when they fail.
const ERROR_STARTS: [&str; 6] = [
    "Application error: a client-side exception",
    "Application error: a server-side exception",
    "Traceback (most recent call last)",
    "Fatal error: Uncaught",
    "Parse error: syntax error",
    "Error establishing a database connection",
];

/// The missing value that a paragraph shows in the place of a real one.
pub fn missing_value(text: &str) -> Option<&'static str> {
    let words = text.split_whitespace().count();
    let shows = |value: &&str| {
        let mut places = text.match_indices(*value);
        places.any(|(at, _)| stands_as_value(&text[..at], &text[at + value.len()..]))
    };
    let object = PRINTED_OBJECTS.into_iter().find(shows);
    object.or_else(|| {
        MISSING_VALUES
            .into_iter()
            .filter(|_| words <= MOST_WORDS)
            .find(shows)
    })
}

fn stands_as_value(before: &str, after: &str) -> bool {
    let is_in_word = before
        .ends_with(|letter: char| letter.is_alphabetic() || "-_/.".contains(letter))
        || after.starts_with(|letter: char| letter.is_alphabetic() || "-_?".contains(letter));
    let is_quoted = before.ends_with(['"', '\'', '`', '“', '‘']);
    let is_among = |word: Option<&str>, list: &[&str]| {
        word.is_some_and(|word| {
            list.contains(&word.trim_end_matches(['.', ',']).to_lowercase().as_str())
        })
    };
    !is_in_word
        && !is_quoted
        && !is_among(before.split_whitespace().next_back(), &WORDS_BEFORE)
        && !is_among(after.split_whitespace().next(), &WORDS_AFTER)
}

/// Whether a title or a first heading says that the server or the app has failed.
pub fn is_error_title(title: &str) -> bool {
    ERROR_TITLES.contains(&bare_title(title).as_str())
}

pub fn is_not_found_title(title: &str) -> bool {
    title.trim() == "404" || NOT_FOUND_TITLES.contains(&bare_title(title).as_str())
}

/// The words with which a paragraph begins as a framework's report of a failure does.
pub fn error_start(text: &str) -> Option<&'static str> {
    ERROR_STARTS
        .into_iter()
        .find(|start| text.starts_with(start))
}

fn bare_title(title: &str) -> String {
    let title = title.trim_start_matches("Error ").to_lowercase();
    let without_status = title.trim_start_matches(|letter: char| !letter.is_alphabetic());
    without_status
        .replace("oops!", "oops,")
        .trim_end_matches(['.', '!', ' '])
        .to_owned()
}

/// Whether a page shows nothing at all. `paragraphs` are those of the moment `at`.
pub fn is_blank(page: &Page, paragraphs: &[Paragraph], at: Moment) -> bool {
    paragraphs.is_empty() && page.controls.is_empty() && layout::picture_count(at) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_value_is_told_from_talk_about_one() {
        for (text, value) in [
            ("undefined", Some("undefined")),
            ("Welcome back, undefined!", Some("undefined")),
            ("Total: $NaN", Some("NaN")),
            ("Page 1 of NaN", Some("NaN")),
            ("You have NaN items", Some("NaN")),
            ("Due: Invalid Date", Some("Invalid Date")),
            ("Owner [object Object]", Some("[object Object]")),
            ("The result is undefined", None),
            ("Avoid undefined behaviour", None),
            ("Handling NaN", None),
            ("Why do I see \"[object Object]\"?", None),
            ("NaNoWriMo", None),
            ("isNaN", None),
            (
                "This long sentence happens to mention undefined somewhere among all its many words",
                None,
            ),
        ] {
            assert_eq!(missing_value(text), value, "{text}");
        }
    }

    #[test]
    fn only_a_whole_title_makes_an_error_page() {
        for title in [
            "500 Internal Server Error",
            "Something went wrong!",
            "Oops! Something went wrong.",
            "Error 502: Bad gateway",
        ] {
            assert!(is_error_title(title), "{title}");
        }
        for title in [
            "How to fix an Internal Server Error",
            "Errors",
            "Server errors this week",
        ] {
            assert!(!is_error_title(title), "{title}");
        }
        assert!(is_not_found_title("404: This page could not be found."));
        assert!(!is_not_found_title("Lost and not found"));
    }
}
