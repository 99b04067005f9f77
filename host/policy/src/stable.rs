//! Recognises what differs from one run to the next: ports, times, numbers and identifiers.

use std::sync::LazyLock;

use regex_lite::Regex;
pub use scout_changes::without_tags;

/// Patterns for what changes, each with its replacement, in the order in which they apply.
static CHANGING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let uuid = r"\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b";
    let identifier = format!(r"(?i){uuid}|\b[\da-f]{{16,}}\b|\b\d{{6,}}\b|\b\d+\.\d{{4,}}\b");
    let time = r"\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d\d?:\d\d:\d\d(\.\d+)?";
    [
        (r"(//[\w.\-\[\]:]+?):\d{2,5}\b", "$1"),
        (r"\b(localhost|127\.0\.0\.1):\d+", "$1"),
        (time, "<time>"),
        (&identifier, "<id>"),
        (r"\b\d+(\.\d+)? ?ms\b", "<n> ms"),
    ]
    .map(|(pattern, placeholder)| {
        (
            Regex::new(pattern).expect("the pattern is valid"),
            placeholder,
        )
    })
    .into()
});

/// The text with placeholders for ports, times and identifiers.
pub fn stable(text: &str) -> String {
    let mut text = without_tags(text);
    for (pattern, placeholder) in CHANGING.iter() {
        text = pattern.replace_all(&text, *placeholder).into_owned();
    }
    text
}

/// The text with `n` for each run of digits.
pub(crate) fn without_numbers(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut is_in_number = false;
    for letter in text.chars() {
        if !letter.is_ascii_digit() {
            result.push(letter);
        } else if !is_in_number {
            result.push('n');
        }
        is_in_number = letter.is_ascii_digit();
    }
    result
}

/// Whether a segment of a path is a number, a date, a UUID, a hash, or a code such as `ORD-1042`
/// or `cus_9s8d7f6g5h`.
pub(crate) fn is_identifier(segment: &str) -> bool {
    let digits = segment.bytes().filter(u8::is_ascii_digit).count();
    let is_token_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if digits == 0 || !segment.bytes().all(is_token_byte) {
        return false;
    }
    let is_number = digits == segment.len();
    let is_hex_byte = |byte: u8| byte.is_ascii_hexdigit() || byte == b'-';
    let is_hash = segment.len() >= 8 && segment.bytes().all(is_hex_byte);
    let is_code = digits >= 3 && digits * 2 >= segment.len();
    is_number || is_hash || is_code || segment.split(['-', '_']).any(is_jumbled)
}

/// Whether a long word goes back and forth between letters and digits, as `oauth2` does not.
fn is_jumbled(word: &str) -> bool {
    let pairs = word.as_bytes().windows(2);
    let switches = pairs.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    word.len() >= 8 && switches.count() >= 3
}
