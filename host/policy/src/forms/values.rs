//! Fixed values for fields.
//!
//! A recording knows a request by a digest of its body, so a value that changes here would make
//! stored recordings miss.

use std::sync::LazyLock;

use regex_lite::Regex;
use scout_model::form::{Field, FieldKind};

use super::pattern;
use crate::settings::Policy;
use crate::words::spaced;

pub(super) const EMAIL: &str = "scout@example.com";
pub(super) const PHONE: &str = "2025550142";
pub(super) const WEBSITE: &str = "https://example.com/";
const PASSWORD: &str = "Scout-pass-2468!";
pub(super) const DATE: &str = "2030-01-15";
pub(super) const TIME: &str = "10:30";

/// For a field whose `step` rules out the usual time.
const WHOLE_HOURS: [&str; 4] = ["10:00", "00:00", "2030-01-15T10:00", "2030-01-15T00:00"];

/// A page can ask for any `minlength`.
const LONGEST_PADDING: usize = 100_000;

/// Patterns for what a field is called, each with the value that it then gets.
static BY_NAME: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    [
        (r"e-?mail", EMAIL),
        (r"phone|mobile|\btel\b", PHONE),
        (r"\burl\b|website|homepage", WEBSITE),
        (r"\bzip|postal|post.?code", "12345"),
        (r"card.?n|cc-number", "4242424242424242"),
        (r"cvc|cvv|csc", "123"),
        (r"expir|cc-exp", "12/34"),
        (r"birth|\bdob\b|bday", "1990-01-15"),
        (r"\bdate\b", DATE),
        (r"\btime\b", TIME),
        (r"\byear\b", "2020"),
        (r"\bage\b", "30"),
        (r"quantity|\bqty\b|amount|price|\bcount\b", "1"),
    ]
    .map(|(name, value)| (Regex::new(name).expect("the pattern is valid"), value))
    .into()
});

/// The values that Scout would type into a field, of which the browser knows the valid ones.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidates {
    /// The best comes first.
    pub values: Vec<String>,
    /// What is typed if none of them is valid.
    pub fallback: String,
}

impl Candidates {
    /// `first_valid` is an index into `values`.
    pub fn choose(&self, first_valid: Option<usize>) -> &str {
        let valid = first_valid.and_then(|index| self.values.get(index));
        valid.unwrap_or(&self.fallback)
    }

    pub fn only(value: &str) -> Self {
        Self {
            values: Vec::new(),
            fallback: value.to_owned(),
        }
    }
}

/// A field that holds something keeps it, since it may be part of a record.
pub fn candidates_for(policy: &Policy, field: &Field) -> Candidates {
    if !field.value.is_empty() {
        return Candidates::only(&field.value);
    }
    if let Some(given) = given_value(policy, field) {
        return Candidates::only(given);
    }
    if field.kind == FieldKind::Editor {
        return Candidates::only(&policy.fill_text);
    }
    let shortest = field.min_length.unwrap_or(0).min(LONGEST_PADDING);
    let longest = field.max_length.unwrap_or(usize::MAX);
    let usual = fit_length(usual_value(policy, field), shortest, longest);

    let mut values = vec![usual.clone()];
    values.extend(value_by_kind(field.kind).map(str::to_owned));
    values.extend([&field.min, &field.max, &field.step, &field.placeholder].map(String::clone));
    values.extend(pattern::plain_samples(&field.pattern, shortest));
    values.push(PASSWORD.into());
    values.extend(pattern::varied_samples(&field.pattern));
    if policy.goes_deep() && matches!(field.kind, FieldKind::Time | FieldKind::DatetimeLocal) {
        values.extend(WHOLE_HOURS.map(String::from));
    }
    // The browser checks lengths only of what a person has typed.
    values.retain(|value| (shortest.max(1)..=longest).contains(&value.encode_utf16().count()));
    Candidates {
        values,
        fallback: usual,
    }
}

/// What the config's `values` has for a field, by its label or else by another of its names.
pub fn given_value<'a>(policy: &'a Policy, field: &Field) -> Option<&'a str> {
    if policy.values.is_empty() {
        return None;
    }
    let names = [&field.label, &field.name, &field.id, &field.placeholder];
    let mut names = names.into_iter().filter(|name| !name.is_empty());
    names.find_map(|name| {
        let mut entries = policy.values.iter();
        let (_, value) = entries.find(|(key, _)| spaced(key) == spaced(name))?;
        Some(value.as_str())
    })
}

fn usual_value<'a>(policy: &'a Policy, field: &Field) -> &'a str {
    let particular = match field.kind {
        FieldKind::Search => None,
        // A date of birth has to lie in the past.
        FieldKind::Date => value_by_name(field).or(Some(DATE)),
        kind => value_by_kind(kind).or_else(|| value_by_name(field)),
    };
    let is_numeric = matches!(field.input_mode.as_str(), "numeric" | "decimal");
    particular.unwrap_or(if is_numeric { "1" } else { &policy.fill_text })
}

fn value_by_kind(kind: FieldKind) -> Option<&'static str> {
    Some(match kind {
        FieldKind::Email => EMAIL,
        FieldKind::Url => WEBSITE,
        FieldKind::Tel => PHONE,
        FieldKind::Password => PASSWORD,
        FieldKind::Color => "#336699",
        FieldKind::Date => DATE,
        FieldKind::Time => TIME,
        FieldKind::DatetimeLocal => "2030-01-15T10:30",
        FieldKind::Month => "2030-01",
        FieldKind::Week => "2030-W03",
        FieldKind::Number => "1",
        _ => return None,
    })
}

fn value_by_name(field: &Field) -> Option<&'static str> {
    static WORD_BREAK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("([a-z])([A-Z])|_").expect("the pattern is valid"));
    let names = [&field.name, &field.id, &field.autocomplete, &field.label].map(String::as_str);
    let words = WORD_BREAK
        .replace_all(&names.join(" "), "$1 $2")
        .to_lowercase();
    let (_, value) = BY_NAME.iter().find(|(name, _)| name.is_match(&words))?;
    Some(value)
}

/// Pads a number with digits, and anything else with letters.
pub(super) fn fit_length(value: &str, shortest: usize, longest: usize) -> String {
    let is_number = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    let padding = std::iter::repeat(if is_number { '1' } else { 'x' });
    let length = value.chars().count().max(shortest).min(longest);
    value.chars().chain(padding).take(length).collect()
}
