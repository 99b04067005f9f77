//! Small jobs on text that came from a page, a plugin or a user.

use sha2::{Digest, Sha256};

/// How alike two words must be for one to pass as a misspelling of the other, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.75;

/// The text, cut to `most` characters with an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text without anything that could steer a terminal or reorder what it shows. Line breaks
/// stay.
pub fn printable(text: &str) -> String {
    let steers = |letter: char| match letter {
        '\n' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => letter.is_control(),
    };
    text.replace(steers, " ")
}

/// [`printable`], on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// SHA-256 in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The candidate that is closest to a misspelt word, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    candidates
        .into_iter()
        .filter(|candidate| likeness(candidate) > LEAST_LIKENESS)
        .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}

/// `1 screen`, `2 screens`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(shorten("größer", 3), "grö…");
        assert_eq!(shorten("grö", 3), "grö");
    }

    #[test]
    fn nothing_that_steers_a_terminal_is_printed() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}b\nc"), "a [2J b\nc");
        assert_eq!(one_line("a\nb"), "a b");
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        let keys = ["depth", "maxSteps", "maxStops"];
        assert_eq!(nearest("maxstep", keys), Some("maxSteps"));
        assert_eq!(nearest("colour", keys), None);
    }
}
