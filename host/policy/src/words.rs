//! Finds whole words and phrases in names, paths and identifiers, in any script.

/// Scripts from here on are written without spaces, so their phrases match anywhere.
const FIRST_UNSPACED: char = '\u{3000}';

/// A list of phrases, sorted so that a text can be searched in one pass.
pub struct Phrases(Vec<String>);

impl Phrases {
    /// Each line is a list of lower-case phrases with `, ` between them. A trailing `*` matches
    /// any ending. No phrase may start with another.
    pub fn new(lines: &[&str]) -> Self {
        let phrases = lines.iter().flat_map(|line| line.split(", "));
        let mut patterns: Vec<String> = phrases.map(pattern_of).collect();
        patterns.sort();
        Self(patterns)
    }

    pub fn are_in(&self, text: &str) -> bool {
        let text = spaced(text);
        let mut starts = text.match_indices(|letter| letter == ' ' || letter >= FIRST_UNSPACED);
        starts.any(|(at, _)| self.one_starts(&text[at..]))
    }

    /// No phrase starts with another, so only the last that sorts before the text can start it.
    fn one_starts(&self, text: &str) -> bool {
        let before = self.0.partition_point(|pattern| **pattern <= *text);
        let last = self.0[..before].last();
        last.is_some_and(|pattern| text.starts_with(pattern))
    }

    #[cfg(test)]
    pub fn hidden_phrase(&self) -> Option<&[String]> {
        self.0.windows(2).find(|pair| pair[1].starts_with(&pair[0]))
    }
}

/// A phrase as it would stand in a [`spaced`] text.
fn pattern_of(phrase: &str) -> String {
    if let Some(stem) = phrase.strip_suffix('*') {
        format!(" {stem}")
    } else if phrase.starts_with(|letter| letter >= FIRST_UNSPACED) {
        phrase.to_owned()
    } else {
        format!(" {phrase} ")
    }
}

/// Whether the text is the phrase, or has the phrase's words in a row.
pub fn contains_phrase(text: &str, phrase: &str) -> bool {
    let words = spaced(phrase);
    let has_words = !words.trim().is_empty();
    text == phrase || (has_words && spaced(text).contains(&words))
}

/// The words in lower case, with a space on both sides of each: ` delete user ` for `deleteUser`
/// and for `/delete_user`.
pub fn spaced(text: &str) -> String {
    let mut spaced = String::from(" ");
    let mut follows_lower_case = false;
    for letter in text.chars() {
        let ends_word = !letter.is_alphanumeric() || (follows_lower_case && letter.is_uppercase());
        if ends_word && !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        spaced.extend(
            letter
                .to_lowercase()
                .filter(|lower| lower.is_alphanumeric()),
        );
        follows_lower_case = letter.is_lowercase();
    }
    if !spaced.ends_with(' ') {
        spaced.push(' ');
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_at_punctuation_and_capitals() {
        for (text, expected) in [
            ("deleteUser", " delete user "),
            ("/delete_user/", " delete user "),
            ("HTML", " html "),
            ("", " "),
        ] {
            assert_eq!(spaced(text), expected);
        }
    }

    #[test]
    fn a_phrase_that_starts_with_another_is_found_out() {
        let phrases = Phrases::new(&["log, log out"]);
        assert_eq!(phrases.hidden_phrase().unwrap(), [" log ", " log out "]);
    }

    #[test]
    fn a_phrase_without_words_matches_only_itself() {
        assert!(contains_phrase("×", "×"));
        assert!(!contains_phrase("Save", "×"));
        assert!(contains_phrase("Archive all", "archive"));
        assert!(!contains_phrase("Archived", "archive"));
    }
}
