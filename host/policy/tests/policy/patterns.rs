//! The texts that are offered to a field with a `pattern`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use regex_lite::Regex;
use scout_model::form::{Field, FieldKind};
use scout_policy::Policy;
use scout_policy::forms::candidates_for;

/// The candidate between the plain samples and the varied ones.
const PASSWORD: &str = "Scout-pass-2468!";
const LONGEST_SAMPLE: usize = 2000;

struct Samples {
    plain: Vec<String>,
    varied: Vec<String>,
}

fn field(pattern: &str) -> Field {
    Field {
        pattern: pattern.into(),
        ..Field::new(1, FieldKind::Text)
    }
}

fn samples(field: &Field) -> Samples {
    let values = candidates_for(&Policy::default(), field).values;
    let password = values.iter().position(|value| value == PASSWORD).unwrap();
    Samples {
        plain: values[1..password].to_vec(),
        varied: values[password + 1..].to_vec(),
    }
}

fn longest_sample(pattern: &str) -> usize {
    let values = candidates_for(&Policy::default(), &field(pattern)).values;
    values.iter().map(String::len).max().unwrap()
}

/// The table holds what Scout 0.1.0 offered. Its recordings know a request by what was typed.
#[test]
fn common_patterns_get_the_samples_that_stored_recordings_have() {
    let table: Vec<(String, Vec<String>)> =
        serde_json::from_str(include_str!("released_samples.json")).unwrap();
    for (pattern, expected) in table {
        assert_eq!(samples(&field(&pattern)).plain, expected, "{pattern}");
    }
}

#[test]
fn a_free_repetition_reaches_the_least_length() {
    let field = Field {
        min_length: Some(12),
        ..field(r"\d+")
    };
    assert_eq!(samples(&field).plain, ["111111111111"]);
}

#[test]
fn varied_samples_match_the_pattern_and_can_be_typed() {
    for pattern in [r"^[A-Z]{2}-\d{3,}$", r"(red|green)+\.\w*", r"[^a]{4}"] {
        let whole = Regex::new(&format!("^(?:{pattern})$")).unwrap();
        let varied = samples(&field(pattern)).varied;
        assert_eq!(varied.len(), 20, "{pattern}");
        for sample in varied {
            assert!(
                whole.is_match(&sample) && sample.is_ascii(),
                "{pattern}: {sample}"
            );
        }
    }
}

#[test]
fn a_varied_sample_has_the_mix_that_lookaheads_ask_for() {
    let varied = samples(&field(r"(?=.*\d)(?=.*[A-Z])[A-Z\d]{6}")).varied;
    let is_mixed =
        |sample: &String| sample.contains(char::is_numeric) && sample.contains(char::is_uppercase);
    assert!(varied.iter().any(is_mixed), "{varied:?}");
}

#[test]
fn a_class_without_ascii_gets_its_own_letters() {
    let varied = samples(&field("[а-я]{3}")).varied;
    assert!(
        varied[0]
            .chars()
            .all(|letter| ('а'..='я').contains(&letter))
    );
}

#[test]
fn varied_samples_are_the_same_each_time() {
    assert_eq!(
        samples(&field(r"\w{8}")).varied,
        samples(&field(r"\w{8}")).varied
    );
}

#[test]
fn a_broken_or_overlong_pattern_gives_no_samples() {
    let too_deep = format!("{}a{}", "(".repeat(900), ")".repeat(900));
    let too_long = "a|".repeat(1001);
    for pattern in [
        "(",
        "[a",
        "a{2,1}",
        "*",
        "\\",
        "a{99999999999}",
        &too_deep,
        &too_long,
    ] {
        let samples = samples(&field(pattern));
        assert!(
            samples.plain.is_empty() && samples.varied.is_empty(),
            "{pattern}"
        );
    }
}

/// Taken at their word, these would fill the memory, overflow a count or run for minutes.
#[test]
fn hostile_patterns_give_short_samples() {
    for pattern in [
        "a{4294967295}",
        "a{4294967295,}",
        "((((((a{200}){200}){200}){200}){200}){200})",
        "(((){4294967295}){4294967295}){4294967295}",
        r"((\b|^){4294967295}){4294967295}",
        "(((((((((((((((((a+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+",
        r"([^\s\S]{4294967295}){4294967295}|a",
        r"(a{4294967295}){0}",
        r"(?-u:[\x80-\xff])",
        &format!(r"(?i:{})", r"[\s\S]".repeat(300)),
        &"(?=".repeat(600),
        &"[".repeat(2000),
    ] {
        assert!(longest_sample(pattern) <= LONGEST_SAMPLE, "{pattern}");
    }
}

fn pattern_pieces() -> impl Strategy<Value = Vec<&'static str>> {
    let pieces = r"a é . ( ( ) ) (?= (?<! (?i: [ ] [^ - | ^ $ * + ? {0} {900} {2,} \d \W \b \1 \";
    let piece = prop::sample::select(pieces.split(' ').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..10)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_pattern_gives_short_samples(pieces in pattern_pieces()) {
        prop_assert!(longest_sample(&pieces.concat()) <= LONGEST_SAMPLE);
    }
}
