//! Looks for the words of a list in a text.

/// A word that follows one of these is denied, as in "no errors".
const DENIALS: [&str; 4] = ["0", "no", "zero", "without"];
/// The scripts from this character on, such as Chinese, need put no spaces around a word.
const FIRST_UNSPACED: char = '\u{3000}';

/// Whether a text in lower case has a word of the list, whose entries are separated by spaces.
///
/// An entry that ends in `*` matches any ending, and an entry in a script without spaces matches
/// anywhere. A denied word does not count: "0 errors", "errors: 0" and "no errors" have no error.
pub fn has_any(text: &str, list: &str) -> bool {
    let words = affirmed_words(text);
    list.split(' ').any(|entry| {
        if let Some(stem) = entry.strip_suffix('*') {
            words.iter().any(|word| word.starts_with(stem))
        } else if entry.starts_with(|letter| letter >= FIRST_UNSPACED) {
            text.contains(entry)
        } else {
            words.contains(&entry)
        }
    })
}

/// The words of the text, without those that it denies.
fn affirmed_words(text: &str) -> Vec<&str> {
    let words = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .filter(|word| !word.is_empty());
    let mut affirmed = Vec::new();
    let mut previous = "";
    for word in words {
        let is_denied = DENIALS.contains(&previous) || text.contains(&format!("{word}: 0"));
        if !is_denied {
            affirmed.push(word);
        }
        previous = word;
    }
    affirmed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_match_whole_words_that_are_not_denied() {
        for (text, list, expected) in [
            ("it is not here", "never not", true),
            ("notes", "not", false),
            ("2 errors", "error*", true),
            ("terror", "error*", false),
            ("no errors", "error*", false),
            ("errors: 0", "error*", false),
            ("no warnings, 1 error", "error*", true),
            ("保存に失敗しました", "失敗", true),
            ("anything", "", false),
        ] {
            assert_eq!(has_any(text, list), expected, "{text}");
        }
    }
}
