//! Tells the words of a name from the data in it, which differs while the app stays the same.

/// What stands in a name for a time or a date, and for a hash.
const TIME: &str = "time";
const HASH: &str = "hash";

/// Starts the tag that makes a value of Scout's unique. No language's words have it.
pub const TAG_START: &str = "zq";
/// How many letters follow that.
pub const TAG_LETTERS: usize = 5;

const UNITS: [&str; 19] = [
    "second", "sec", "minute", "min", "hour", "hr", "day", "week", "month", "mo", "year", "yr",
    "moment", "s", "m", "h", "d", "w", "y",
];
const AMOUNTS: [&str; 9] = [
    "a", "an", "few", "about", "almost", "over", "less", "than", "half",
];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

/// The name with one fixed word for each relative time, date and hash, and without Scout's tags.
pub fn steady_name(name: &str) -> String {
    let name = without_tags(name);
    let words: Vec<&str> = name.split_whitespace().collect();
    let cores: Vec<String> = words.iter().map(|word| core_of(word)).collect();
    let mut steady = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let rest = &cores[index..];
        let time = relative_time(rest).or_else(|| date(rest));
        steady.push(match time {
            Some(_) => TIME,
            None if is_hash(&rest[0]) => HASH,
            None => words[index],
        });
        index += time.unwrap_or(1);
    }
    steady.join(" ")
}

/// The text without the tags that made Scout's values unique.
pub fn without_tags(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let mut kept = String::with_capacity(text.len());
    let mut from = 0;
    for (at, _) in lower.match_indices(TAG_START) {
        let after = &lower[at + TAG_START.len()..];
        if at >= from && after.bytes().take_while(u8::is_ascii_lowercase).count() == TAG_LETTERS {
            kept.push_str(&text[from..at]);
            from = at + TAG_START.len() + TAG_LETTERS;
        }
    }
    kept + &text[from..]
}

fn core_of(word: &str) -> String {
    word.trim_matches(|letter: char| !letter.is_alphanumeric())
        .to_lowercase()
}

/// How many of the first words say "just now", "about 2 hours ago", "5m ago" or "in 3 days".
fn relative_time(words: &[String]) -> Option<usize> {
    let word = |index: usize| words.get(index).map_or("", String::as_str);
    match (word(0), word(1)) {
        ("just", "now") => return Some(2),
        ("now", "") if words.len() == 1 => return Some(1),
        ("yesterday", _) => return Some(1),
        _ => {}
    }
    let start = usize::from(word(0) == "in");
    let is_amount = |word: &&String| AMOUNTS.contains(&word.as_str()) || is_number(word);
    let unit_at = start + words[start..].iter().take_while(is_amount).count();
    let unit = word(unit_at).trim_start_matches(|letter: char| letter.is_ascii_digit());
    let has_amount = unit_at > start || unit != word(unit_at);
    let is_unit = UNITS.contains(&unit)
        || unit
            .strip_suffix('s')
            .is_some_and(|one| UNITS.contains(&one));
    match word(unit_at + 1) {
        "ago" if is_unit => Some(unit_at + 2),
        _ if is_unit && has_amount && start == 1 => Some(unit_at + 1),
        _ => None,
    }
}

/// How many of the first words are a date such as "Dec. 26, 2026, 9:05 a.m.". It has a number and
/// the name of a month.
fn date(words: &[String]) -> Option<usize> {
    let is_among = |names: &[&str], word: &str| {
        word.len() >= 3 && names.iter().any(|name| name.starts_with(word))
    };
    let is_part = |word: &&String| {
        is_number(word)
            || is_among(&MONTHS, word)
            || is_among(&WEEKDAYS, word)
            || matches!(
                word.as_str(),
                "am" | "pm" | "a.m" | "p.m" | "noon" | "midnight"
            )
    };
    let parts = &words[..words.iter().take_while(is_part).count()];
    let is_date = parts.iter().any(|word| is_number(word))
        && parts.iter().any(|word| is_among(&MONTHS, word));
    is_date.then_some(parts.len())
}

/// `12`, `9:05` or `3rd`.
fn is_number(word: &str) -> bool {
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|end| word.strip_suffix(end))
        .unwrap_or(word);
    digits.starts_with(|letter: char| letter.is_ascii_digit())
        && !digits.contains(char::is_alphabetic)
}

/// A commit's short hash, or a UUID. One in fifty of the former has only digits.
fn is_hash(word: &str) -> bool {
    let is_hex = word
        .chars()
        .all(|letter| letter.is_ascii_hexdigit() || letter == '-');
    is_hex
        && word.split('-').any(|part| part.len() >= 7)
        && word.contains(|letter: char| letter.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_dates_hashes_and_tags_are_data() {
        for (name, steady) in [
            ("1 minute ago", "time"),
            ("Just now", "time"),
            ("now", "time"),
            ("Updated about 2 hours ago by Ann", "Updated time by Ann"),
            ("less than a minute ago", "time"),
            ("5m ago", "time"),
            ("Due in 3 days", "Due time"),
            ("Sent yesterday", "Sent time"),
            ("Dec. 26, 2026, 9:05 a.m.", "time"),
            ("Friday 3rd May", "time"),
            ("Commit 7ff59d64d3", "Commit hash"),
            ("1234567", "hash"),
            ("0b9e6c52-77aa-4c7e-9d3f-1a2b3c4d5e6f", "hash"),
            ("Edit scoutzqabcde", "Edit scout"),
            ("SCOUTZQABCDE@example.com", "SCOUT@example.com"),
        ] {
            assert_eq!(steady_name(name), steady, "{name}");
        }
    }

    #[test]
    fn words_that_only_resemble_them_stay() {
        for name in [
            "Buy it",
            "May I help",
            "Sign in",
            "Last 7 days",
            "Defaced",
            "Page 2",
            "Marketing 2",
            "Add a day",
            "é zq",
            "",
        ] {
            assert_eq!(steady_name(name), name);
        }
    }
}
