//! The values for each kind of input, with those first that most often find something.
//!
//! All of them are what a person could enter: none gets round the browser's own validation, and none
//! does harm if the app takes it for code or for a path.

use scout_sdk::probe::Input;
use scout_signals::markup_for;

const LONG_TEXT: usize = 5000;
/// Servers refuse much longer addresses before the app sees them.
const LONG_PARAMETER: usize = 1500;
const MOST_OPTIONS: usize = 8;

/// Past 64 bits, below zero, zero, past 32 bits, a fraction, and past any last page.
const NUMBERS: [&str; 6] = [
    "99999999999999999999",
    "-1",
    "0",
    "2147483648",
    "1.5",
    "9999",
];
const DATES: [&str; 4] = ["9999-12-31", "0001-01-01", "2028-02-29", "1969-12-31"];
const NO_DATES: [&str; 2] = ["2030-02-30", "0000-00-00"];
/// Wildcards, patterns, and what search engines and languages read as their own words.
const SPECIAL_WORDS: [&str; 14] = [
    "%",
    "*",
    "(",
    "[",
    "?",
    "+",
    "__proto__",
    "null",
    "AND",
    "\\",
    "constructor",
    "new",
    ".",
    "-",
];
/// Letters that change their length with their case, a digit that is no decimal, and more than two
/// bytes of UTF-16.
const UNICODE: &str = "İß²日本語😀";

pub fn values_for(input: &Input, usual: &str) -> Vec<String> {
    let mut values = match input.kind.as_str() {
        "select" => return options_of(input),
        "checkbox" => return owned(["true", "false"]),
        "radio" => return owned(["true"]),
        "number" | "range" => within_limits(input, owned(NUMBERS), |text| text.parse::<f64>().ok()),
        "date" => dates(input, ""),
        "datetime-local" => dates(input, "T23:59"),
        "month" => owned(["9999-12", "0001-01"]),
        "week" => owned(["2026-W53", "0001-W01"]),
        "time" => owned(["00:00", "23:59"]),
        "color" => return Vec::new(),
        "email" => vec![
            format!("{usual}'s+%{{1}}/#@example.com"),
            format!("{}@example.com", repeated(usual, 300)),
            format!("{usual}@x"),
        ],
        "url" => vec![
            format!("https://example.com/{usual}%zz\"'{UNICODE}?a=%&#"),
            format!("https://example.com/{}", repeated(usual, LONG_TEXT)),
            format!("{usual}:x"),
        ],
        _ => texts(input, usual),
    };
    if !input.required {
        values.insert(values.len().min(1), String::new());
    }
    values
}

fn texts(input: &Input, usual: &str) -> Vec<String> {
    let markup = markup_for(&input.name);
    let longest = match input.max_length {
        Some(most) => (most as usize).min(LONG_TEXT),
        None if input.is_parameter() => LONG_PARAMETER,
        None => LONG_TEXT,
    };
    // One try for most of the others. If it finds something, Scout narrows it down.
    let medley = format!("\"{usual} it's {markup} 100% [(* a/b?c#d&e {UNICODE} \\");
    let mut values = vec![medley];
    if is_date(&input.value) {
        values.extend(owned(DATES).into_iter().chain(owned(NO_DATES)));
    } else if input.value.parse::<f64>().is_ok() {
        values.extend(owned(NUMBERS));
    }
    values.extend([
        repeated(&format!("{usual} "), longest),
        format!("{usual}'s"),
        NUMBERS[0].into(),
        format!("{usual} {UNICODE}"),
        " ".into(),
        format!("\"{usual}"),
        format!("{usual} {markup}"),
        format!("{usual}/a?b#c&d=%"),
        format!("{usual} {{0}} %s {{{{x}}}} $1"),
    ]);
    values.extend(owned(SPECIAL_WORDS));
    values.extend(["-1".into(), "²".into(), format!("{usual},a;b:c")]);
    if input.is_parameter() {
        values.extend([usual.into(), "NaN".into(), format!("{usual}\0")]);
    } else if matches!(input.kind.as_str(), "textarea" | "editor") {
        values.push(format!("{usual}\n\n{usual}\n"));
    }
    values
}

/// A list often ends with its odd one out.
fn options_of(select: &Input) -> Vec<String> {
    let mut options = select.options.clone();
    options.rotate_right(usize::from(!select.options.is_empty()));
    options.truncate(MOST_OPTIONS);
    options
}

fn dates(input: &Input, time: &str) -> Vec<String> {
    let values = DATES.map(|date| format!("{date}{time}"));
    within_limits(input, values.into(), |text| {
        (!text.is_empty()).then(|| text.to_owned())
    })
}

/// The limits themselves, and the values that lie between them.
fn within_limits<T: PartialOrd>(
    input: &Input,
    mut values: Vec<String>,
    read: impl Fn(&str) -> Option<T>,
) -> Vec<String> {
    let (min, max) = (read(&input.min), read(&input.max));
    values.retain(|value| {
        let value = read(value);
        value >= min && (max.is_none() || value <= max)
    });
    let limits = [&input.max, &input.min].into_iter();
    let limits = limits.filter(|limit| !limit.is_empty()).cloned();
    limits.chain(values).collect()
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<usize> = text.split('-').map(str::len).collect();
    lengths == [4, 2, 2]
}

fn repeated(text: &str, length: usize) -> String {
    text.chars().cycle().take(length).collect()
}

fn owned<const COUNT: usize>(texts: [&str; COUNT]) -> Vec<String> {
    texts.map(String::from).into()
}
