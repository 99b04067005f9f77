//! Texts that a field's `pattern` may match. The browser has the last word on each.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::distr::Distribution;
use rand::rngs::Xoshiro256PlusPlus;
use regex_lite::Regex;
use regex_syntax::ast::{self, Ast, RepetitionKind, RepetitionRange};
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

const LONGEST_PATTERN: usize = 2000;
const LONGEST_SAMPLE: usize = 2000;
const MOST_REPEATS: usize = 200;
const VARIED_SAMPLES: usize = 20;
/// How much more often than it must a part of a varied sample may repeat.
const SPARE_REPEATS: u32 = 8;

/// The plainest texts: the first of each choice, and `a`, `A` or `1` where a class allows it.
pub fn plain_samples(pattern: &str, shortest: usize) -> Vec<String> {
    let Some(parsed) = ParsedPattern::new(pattern) else {
        return Vec::new();
    };
    let sample = |repeats| parsed.plain_sample(&parsed.ast, repeats);
    [1, 3, 8, shortest].into_iter().filter_map(sample).collect()
}

/// Seeded random texts, for a pattern whose lookaheads ask for a mix of characters.
pub fn varied_samples(pattern: &str) -> Vec<String> {
    let generator = ParsedPattern::new(pattern).and_then(|parsed| {
        let hir = typeable(parsed.translate(&parsed.ast)?);
        let longest = hir.properties().maximum_len()?;
        if longest > LONGEST_SAMPLE {
            return None;
        }
        rand_regex::Regex::with_hir(hir, SPARE_REPEATS).ok()
    });
    let Some(generator) = generator else {
        return Vec::new();
    };
    let random = Xoshiro256PlusPlus::seed_from_u64(1);
    generator.sample_iter(random).take(VARIED_SAMPLES).collect()
}

struct ParsedPattern {
    source: String,
    ast: Ast,
}

impl ParsedPattern {
    fn new(pattern: &str) -> Option<Self> {
        if pattern.is_empty() || pattern.len() > LONGEST_PATTERN {
            return None;
        }
        let source = simplified(pattern);
        let ast = ast::parse::Parser::new().parse(&source).ok()?;
        Some(Self { source, ast })
    }

    fn translate(&self, part: &Ast) -> Option<Hir> {
        Translator::new().translate(&self.source, part).ok()
    }

    /// `repeats` is how often to repeat what may repeat freely.
    fn plain_sample(&self, part: &Ast, repeats: usize) -> Option<String> {
        let sample = match part {
            Ast::Empty(_) | Ast::Flags(_) | Ast::Assertion(_) => String::new(),
            Ast::Literal(literal) => literal.c.to_string(),
            Ast::Group(group) => self.plain_sample(&group.ast, repeats)?,
            Ast::Alternation(choices) => self.plain_sample(choices.asts.first()?, repeats)?,
            Ast::Concat(sequence) => {
                let parts = sequence.asts.iter();
                parts
                    .map(|part| self.plain_sample(part, repeats))
                    .collect::<Option<_>>()?
            }
            Ast::Repetition(repetition) => {
                let once = self.plain_sample(&repetition.ast, repeats)?;
                once.repeat(repeat_count(&repetition.op.kind, repeats))
            }
            Ast::Dot(_) | Ast::ClassUnicode(_) | Ast::ClassPerl(_) | Ast::ClassBracketed(_) => {
                plain_member(&self.translate(part)?).unwrap_or_default()
            }
        };
        (sample.len() <= LONGEST_SAMPLE).then_some(sample)
    }
}

/// The pattern without lookarounds and backreferences, which the parser does not know, and without
/// flags, since ignoring the case of a large class takes long.
fn simplified(pattern: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let tokens = [
            r"(?<lookaround>\(\?<?[=!])",
            r"(?<flags>\(\?[a-zA-Z-]+:?)",
            r"(?<backreference>\\[1-9])",
            r"\\.",
            r"\[(?:\\.|[^\]])*\]",
            r"(?s:.)",
        ];
        Regex::new(&tokens.join("|")).expect("the pattern is valid")
    });
    let mut kept = String::new();
    // How many groups are open, counted from the outermost lookaround.
    let mut depth = 0;
    for token in TOKEN.captures_iter(pattern) {
        let text = &token[0];
        if depth > 0 || token.name("lookaround").is_some() {
            depth += usize::from(text.starts_with('('));
            depth -= usize::from(text == ")");
        } else if token.name("flags").is_some() {
            kept.push_str("(?:");
        } else if token.name("backreference").is_some() {
            kept.push_str("(?:)");
        } else {
            kept.push_str(text);
        }
    }
    kept
}

fn repeat_count(kind: &RepetitionKind, wanted: usize) -> usize {
    let (least, most) = match *kind {
        RepetitionKind::ZeroOrOne => (0, 0),
        RepetitionKind::ZeroOrMore | RepetitionKind::OneOrMore => (0, u32::MAX),
        RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count, count),
        RepetitionKind::Range(RepetitionRange::AtLeast(least)) => (least, u32::MAX),
        RepetitionKind::Range(RepetitionRange::Bounded(least, most)) => (least, most),
    };
    wanted
        .max(least as usize)
        .min(most as usize)
        .min(MOST_REPEATS)
}

/// Nothing if the class has no printable ASCII.
fn plain_member(class: &Hir) -> Option<String> {
    match class.kind() {
        // A class of one character is translated into that character.
        HirKind::Literal(literal) => String::from_utf8(literal.0.to_vec()).ok(),
        HirKind::Class(Class::Unicode(class)) => {
            let has = |letter: &char| {
                let mut ranges = class.iter();
                ranges.any(|range| (range.start()..=range.end()).contains(letter))
            };
            let mut preferred = ['a', 'A', '1'].into_iter().chain(' '..='~');
            preferred.find(has).map(String::from)
        }
        _ => None,
    }
}

/// The pattern without anchors, with an end to each repetition, and with its classes narrowed to
/// ASCII where they have any.
fn typeable(hir: Hir) -> Hir {
    match hir.into_kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(Class::Unicode(class)) => {
            let mut ascii = ClassUnicode::new([ClassUnicodeRange::new('!', '~')]);
            ascii.intersect(&class);
            let narrowed = if ascii.ranges().is_empty() {
                class
            } else {
                ascii
            };
            Hir::class(Class::Unicode(narrowed))
        }
        HirKind::Class(bytes) => Hir::class(bytes),
        HirKind::Capture(capture) => typeable(*capture.sub),
        HirKind::Concat(parts) => Hir::concat(parts.into_iter().map(typeable).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.into_iter().map(typeable).collect()),
        HirKind::Repetition(repetition) => {
            let limit = repetition.min.saturating_add(SPARE_REPEATS);
            Hir::repetition(Repetition {
                max: Some(repetition.max.map_or(limit, |most| most.min(limit))),
                sub: Box::new(typeable(*repetition.sub)),
                ..repetition
            })
        }
    }
}
