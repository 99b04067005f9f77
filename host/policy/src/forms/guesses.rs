//! Reads from a validation message which values a field might take.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::values::{DATE, EMAIL, PHONE, TIME, WEBSITE, fit_length};
use crate::words::contains_phrase;

/// A page can ask for any length.
const LONGEST_GUESS: usize = 10_000;

/// A word of a message, and the values that it calls for.
const BY_WORD: [(&str, &[&str]); 16] = [
    ("past", &["2020-01-15"]),
    ("email", &[EMAIL]),
    ("e-mail", &[EMAIL]),
    ("url", &[WEBSITE]),
    ("phone", &[PHONE, "+12025550142"]),
    ("date", &[DATE, "01/15/2030", "15/01/2030", "15.01.2030"]),
    ("time", &[TIME]),
    ("json", &["{}"]),
    ("uuid", &["123e4567-e89b-42d3-a456-426614174000"]),
    ("ip", &["192.0.2.1"]),
    ("colour", &["#336699"]),
    ("color", &["#336699"]),
    ("number", &["1"]),
    ("integer", &["1"]),
    ("numeric", &["1"]),
    ("digits", &["1"]),
];

static EXAMPLE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?i)\b(like|e\.g\.|example|such as|format|the form)[,:]?\s+["'“(]?([^\s"'”)]*[\w/])"#;
    Regex::new(pattern).expect("the pattern is valid")
});
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d+").expect("the pattern is valid"));

/// `typed` is what the field was refused with. The best comes first.
pub(super) fn guesses(typed: &str, message: &str) -> Vec<String> {
    let mut values: Vec<String> = example_in(message).into_iter().collect();
    let says = |words| contains_phrase(message, words);
    // Later numbers say what the field has now.
    if let Some(number) = NUMBER.find(message).filter(|_| values.is_empty())
        && let Ok(number @ ..=LONGEST_GUESS) = number.as_str().parse::<usize>()
    {
        let numbers = [number, number + 1, number.saturating_sub(1)];
        values.extend(numbers.map(|number| {
            if says("digits") || says("digit") {
                "1".repeat(number)
            } else if says("words") {
                vec![typed; number].join(" ")
            } else if says("characters") || says("chars") || says("letters") || says("length") {
                fit_length(typed, number, number)
            } else {
                number.to_string()
            }
        }));
    }
    for (_, by_word) in BY_WORD.iter().filter(|(word, _)| says(word)) {
        values.extend(by_word.iter().map(|&value| value.to_owned()));
    }
    if says("uppercase") || says("capital") {
        values.push(typed.to_uppercase());
    }
    values.retain(|value| !value.is_empty());
    values
}

/// `AB-1234` in "like AB-1234", and a date in "the format DD/MM/YYYY".
fn example_in(message: &str) -> Option<String> {
    let example = &EXAMPLE.captures(message)?[2];
    let parts = [("YYYY", "2030"), ("MM", "01"), ("DD", "15"), ("HH", "10")];
    if example.to_uppercase().contains("YYYY") || example.contains("HH") {
        let fill = |text: String, (part, value)| text.replace(part, value);
        return Some(parts.into_iter().fold(example.to_uppercase(), fill));
    }
    let is_a_word = example.chars().all(char::is_lowercase);
    (!is_a_word).then(|| example.replace('#', "1"))
}
