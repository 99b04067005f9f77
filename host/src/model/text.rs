//! Small jobs on text that came from a page, a plugin or a user.

use std::sync::LazyLock;

use regex_lite::Regex;
use sha2::{Digest, Sha256};

/// The text, cut to `most` characters with an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The text without anything that could steer a terminal or reorder what it shows. Line breaks stay.
pub fn printable(text: &str) -> String {
    let steers = |letter: char| {
        (letter.is_control() && letter != '\n')
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(steers, " ")
}

/// [`printable`], on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// The text with placeholders for what differs between runs: ports, times and identifiers.
pub fn stable(text: &str) -> String {
    static CHANGING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        [
            (r"(//[\w.\-\[\]:]+?):\d{2,5}\b", "$1"),
            (r"\b(localhost|127\.0\.0\.1):\d+", "$1"),
            (r"\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d\d?:\d\d:\d\d(\.\d+)?", "<time>"),
            (r"(?i)\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{16,}\b|\b\d{6,}\b|\b\d+\.\d{4,}\b", "<id>"),
            (r"\b\d+(\.\d+)? ?ms\b", "<n> ms"),
        ]
        .map(|(pattern, placeholder)| (Regex::new(pattern).expect("the pattern is valid"), placeholder))
        .into()
    });
    CHANGING
        .iter()
        .fold(text.to_owned(), |text, (pattern, placeholder)| {
            pattern.replace_all(&text, *placeholder).into_owned()
        })
}

/// SHA-256 in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The candidate that is closest to a misspelt word, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().map(|candidate| {
        (
            strsim::jaro_winkler(&word.to_lowercase(), &candidate.to_lowercase()),
            candidate,
        )
    });
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, candidate)| candidate)
}

/// `1 screen`, `2 screens`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Scout's own JavaScript modules as the body of one function, without their imports, exports and comments.
pub fn join_modules(modules: &[&str]) -> String {
    let (mut code, mut in_import) = (String::new(), false);
    for line in modules
        .iter()
        .flat_map(|module| module.lines())
        .map(str::trim_start)
    {
        let is_comment =
            line.starts_with("//") || line.starts_with("* ") || line == "/**" || line == "*/";
        in_import |= line.starts_with("import ");
        if !in_import && !is_comment {
            code.push_str(line.strip_prefix("export ").unwrap_or(line));
            code.push('\n');
        }
        in_import &= !line.ends_with(';');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_changes_between_runs_is_replaced() {
        let text = "GET http://127.0.0.1:4312/a took 12 ms at 2030-01-02T10:00:00.123Z, id 1767225600000, status 500";
        assert_eq!(
            stable(text),
            "GET http://127.0.0.1/a took <n> ms at <time>, id <id>, status 500"
        );
    }
}
