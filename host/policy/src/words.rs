//! Finds whole words and phrases in names, paths and identifiers, in any script.

/// Scripts from here on are written without spaces, so their phrases match anywhere.
const FIRST_UNSPACED: char = '\u{3000}';

/// In words.
const LONGEST_COMMAND: usize = 3;

/// A list of phrases, sorted so that a text can be searched in one pass.
pub struct Phrases(Vec<String>);

/// What stands on each side of a phrase in a text.
struct Place<'a> {
    before: &'a str,
    after: &'a str,
}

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
        self.places_in(&spaced(text)).next().is_some()
    }

    /// Whether the text begins with one of the phrases.
    pub fn start(&self, text: &str) -> bool {
        let text = spaced(text);
        let mut places = self.places_in(&text);
        places.any(|place| place.before.trim().is_empty())
    }

    /// Whether the text is one of the phrases, and nothing else.
    pub fn are_all_of(&self, text: &str) -> bool {
        let text = spaced(text);
        let mut places = self.places_in(&text);
        places.any(|place| place.before.trim().is_empty() && place.after.trim().is_empty())
    }

    /// Whether a phrase stands where the verb of a command would: first, last, or anywhere in a
    /// short text. That is so in "Yes, delete it", and not in "How to remove stains".
    pub fn command(&self, text: &str) -> bool {
        let text = spaced(text);
        let is_short = text.split_whitespace().count() <= LONGEST_COMMAND;
        let mut places = self.places_in(&text);
        places.any(|place| {
            is_short || place.before.trim().is_empty() || place.after.trim().is_empty()
        })
    }

    /// `text` is [`spaced`].
    fn places_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Place<'a>> {
        let starts = text.match_indices(|letter| letter == ' ' || letter >= FIRST_UNSPACED);
        starts.filter_map(|(at, _)| {
            let (before, rest) = text.split_at(at);
            let after = self.strip_one(rest)?;
            Some(Place { before, after })
        })
    }

    /// The rest of a text that starts with a phrase. No phrase starts with another, so only the
    /// last that sorts before the text can start it.
    fn strip_one<'a>(&self, text: &'a str) -> Option<&'a str> {
        let before = self.0.partition_point(|pattern| **pattern <= *text);
        let pattern = self.0[..before].last()?;
        let rest = text.strip_prefix(pattern)?;
        let is_stem = pattern.starts_with(' ') && !pattern.ends_with(' ');
        Some(if is_stem {
            rest.trim_start_matches(|letter| letter != ' ')
        } else {
            rest
        })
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
