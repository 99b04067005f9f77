//! Reads intent files.
//!
//! An intent file is Markdown. Each bullet says what the app should do, and may name the rule that
//! checks it in a comment, as in `- Totals are positive <!-- rule: total -->`.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// The glob that matches the files that hold intent.
pub const GLOB: &str = "**/*.intent.md";

/// One bullet of an intent file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// Where the bullet starts, counted from 1.
    pub line: usize,
    pub text: String,
    /// The name of the rule that checks it.
    pub rule: Option<String>,
}

/// How a rule fared in the last run.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub triggered: bool,
    pub broken: bool,
}

impl Line {
    /// Says whether the bullet is `pending`, `stale`, `failing`, `linked` or `unchecked`.
    ///
    /// `standing` looks a rule up by name, and gives nothing for a rule that does not exist.
    pub fn state(&self, standing: impl FnOnce(&str) -> Option<Standing>) -> &'static str {
        let Some(rule) = &self.rule else {
            return "pending";
        };
        match standing(rule) {
            None => "stale",
            Some(standing) if standing.broken => "failing",
            Some(standing) if standing.triggered => "linked",
            Some(_) => "unchecked",
        }
    }
}

/// The bullets of a file, in order. A nested bullet is a line of its own.
pub fn parse(markdown: &str) -> Vec<Line> {
    let markdown = normalise(markdown);
    let line_ends: Vec<usize> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let mut bullets = Bullets::default();
    let mut in_code_block = false;
    for (event, range) in Parser::new(&markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Item) => {
                let marker = range.end - markdown[range].trim_start().len();
                bullets.open(line_ends.partition_point(|&end| end < marker) + 1);
            }
            Event::End(TagEnd::Item) => bullets.close(),
            Event::Start(Tag::CodeBlock(_)) => in_code_block = true,
            Event::End(TagEnd::CodeBlock) => in_code_block = false,
            Event::Html(html) | Event::InlineHtml(html) => bullets.add_html(&html),
            Event::Text(text) | Event::Code(text) if !in_code_block => bullets.add_text(&text),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => {
                bullets.add_space();
            }
            _ => {}
        }
    }
    bullets.finish()
}

/// Undoes the ways in which editors differ: byte order marks, line ends and no-break spaces.
fn normalise(markdown: &str) -> String {
    markdown
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}

/// The bullets that have been read so far.
#[derive(Default)]
struct Bullets {
    lines: Vec<Line>,
    /// The indexes in `lines` of the bullets that have not ended, with the innermost last.
    open: Vec<usize>,
    /// The index of the latest bullet, until prose follows it. A comment after the end of a list
    /// belongs to this bullet.
    latest: Option<usize>,
    /// The HTML since the end of the last comment. The parser gives a comment line by line.
    html: String,
}

impl Bullets {
    fn open(&mut self, line: usize) {
        let index = self.lines.len();
        self.open.push(index);
        self.latest = Some(index);
        self.lines.push(Line {
            line,
            ..Line::default()
        });
    }

    fn close(&mut self) {
        self.open.pop();
    }

    fn add_text(&mut self, text: &str) {
        match self.open.last() {
            Some(&index) => self.lines[index].text.push_str(text),
            None => self.latest = None,
        }
    }

    fn add_space(&mut self) {
        if let Some(&index) = self.open.last() {
            self.lines[index].text.push(' ');
        }
    }

    fn add_html(&mut self, html: &str) {
        self.html.push_str(html);
        if !html.contains("-->") {
            return;
        }
        if let Some(index) = self.open.last().copied().or(self.latest)
            && let Some(rule) = linked_rule(&self.html)
        {
            self.lines[index].rule.get_or_insert(rule);
        }
        self.html.clear();
    }

    fn finish(mut self) -> Vec<Line> {
        for line in &mut self.lines {
            let words: Vec<&str> = without_checkbox(&line.text).split_whitespace().collect();
            line.text = words.join(" ");
        }
        self.lines.retain(|line| !line.text.is_empty());
        self.lines
    }
}

fn without_checkbox(text: &str) -> &str {
    ["[ ] ", "[x] ", "[X] "]
        .iter()
        .find_map(|checkbox| text.strip_prefix(checkbox))
        .unwrap_or(text)
}

/// The name in the first `<!-- rule: NAME -->` comment. The name `pending` stands for no rule.
fn linked_rule(html: &str) -> Option<String> {
    let name = html.split("<!--").skip(1).find_map(rule_in_comment)?;
    if name.is_empty() || name.eq_ignore_ascii_case("pending") {
        return None;
    }
    Some(name.to_owned())
}

/// Reads `rule: NAME -->` from the text that follows the opening of a comment.
fn rule_in_comment(text: &str) -> Option<&str> {
    let (comment, _) = text.split_once("-->")?;
    let (key, name) = comment.split_once(':')?;
    key.trim()
        .eq_ignore_ascii_case("rule")
        .then_some(name.trim())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn summary(markdown: &str) -> Vec<String> {
        let lines = parse(markdown);
        lines
            .iter()
            .map(|line| {
                format!(
                    "{} {} {}",
                    line.line,
                    line.text,
                    line.rule.as_deref().unwrap_or("-")
                )
            })
            .collect()
    }

    #[test]
    fn nesting_fences_and_comments_on_their_own_line() {
        let markdown = [
            "# Cart",
            "- One `total`",
            "  - Two <!-- rule: two -->",
            "- [x] Three",
            "<!-- rule: three -->",
            "",
            "```",
            "- no <!-- rule: no -->",
            "```",
            "",
            "1. Four <!-- rule: pending -->",
            "",
            "Prose <!-- rule: prose -->",
        ];
        assert_eq!(
            summary(&markdown.join("\n")),
            ["2 One total -", "3 Two two", "4 Three three", "11 Four -"]
        );
    }

    #[test]
    fn a_bullet_has_the_state_of_its_rule() {
        let standing = |name: &str| match name {
            "held" => Some(Standing {
                triggered: true,
                broken: false,
            }),
            "broke" => Some(Standing {
                triggered: true,
                broken: true,
            }),
            "idle" => Some(Standing {
                triggered: false,
                broken: false,
            }),
            _ => None,
        };
        for (rule, expected) in [
            (None, "pending"),
            (Some("gone"), "stale"),
            (Some("broke"), "failing"),
            (Some("held"), "linked"),
            (Some("idle"), "unchecked"),
        ] {
            let line = Line {
                rule: rule.map(String::from),
                ..Line::default()
            };
            assert_eq!(line.state(standing), expected);
        }
    }

    fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_way_of_saving_gives_the_same_lines(
            bom in "\u{feff}?",
            end in "\n|\r\n|\r",
            bullet in r"-|\*|\+|1\.|1\)",
            gap in "[ \t]{0,2}",
            indent in "( {0,3})?",
        ) {
            let markdown = format!(
                "{bom}{bullet} Totals are{end}\
                 {indent}positive <!--{gap}rule{gap}:{gap}total{gap}-->{end}\
                 {bullet} Next{end}"
            );
            prop_assert_eq!(summary(&markdown), ["1 Totals are positive total", "3 Next -"]);
        }

        #[test]
        fn no_text_makes_it_panic(markdown in r"(- |\n|<!--|-->|rule:|```|\PC){0,30}") {
            for line in parse(&markdown) {
                prop_assert!(line.line >= 1 && !line.text.is_empty());
            }
        }
    }
}
