//! Intent files: Markdown in which each bullet says what the app should do, and may name the rule that checks it.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Matches the files that hold intent.
pub const GLOB: &str = "**/*.intent.md";

/// One bullet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// Where the bullet starts, counted from 1.
    pub line: usize,
    pub text: String,
    pub rule: Option<String>,
}

/// How a rule fared in the last run.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub triggered: bool,
    pub broken: bool,
}

impl Line {
    /// `pending`, `stale`, `failing`, `linked` or `unchecked`. `standing` gives nothing for a rule that does not exist.
    pub fn state(&self, standing: impl FnOnce(&str) -> Option<Standing>) -> &'static str {
        match self.rule.as_deref().map(standing) {
            None => "pending",
            Some(None) => "stale",
            Some(Some(Standing { broken: true, .. })) => "failing",
            Some(Some(Standing {
                triggered: true, ..
            })) => "linked",
            Some(Some(_)) => "unchecked",
        }
    }
}

/// The bullets of a file, in order. A nested bullet is a line of its own.
pub fn parse(markdown: &str) -> Vec<Line> {
    let markdown = markdown
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let breaks: Vec<usize> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let mut lines: Vec<Line> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    // The bullet that a comment belongs to: the open one, or the one that has just ended.
    let mut latest = None;
    let mut html = String::new();
    let mut in_code = false;
    for (event, range) in Parser::new(&markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Item) => {
                let marker = range.end - markdown[range].trim_start().len();
                open.push(lines.len());
                latest = Some(lines.len());
                lines.push(Line {
                    line: breaks.partition_point(|&at| at < marker) + 1,
                    ..Line::default()
                });
            }
            Event::End(TagEnd::Item) => _ = open.pop(),
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Html(part) | Event::InlineHtml(part) => {
                html.push_str(&part);
                if part.contains("-->") {
                    if let (Some(index), Some(rule)) =
                        (open.last().copied().or(latest), linked_rule(&html))
                    {
                        lines[index].rule.get_or_insert(rule);
                    }
                    html.clear();
                }
            }
            Event::Text(text) | Event::Code(text) if !in_code => match open.last() {
                Some(&index) => lines[index].text.push_str(&text),
                None => latest = None,
            },
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => {
                open.last()
                    .into_iter()
                    .for_each(|&index| lines[index].text.push(' '));
            }
            _ => {}
        }
    }
    for line in &mut lines {
        let text = ["[ ] ", "[x] ", "[X] "]
            .iter()
            .find_map(|mark| line.text.strip_prefix(mark))
            .unwrap_or(&line.text);
        line.text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    lines.retain(|line| !line.text.is_empty());
    lines
}

fn linked_rule(html: &str) -> Option<String> {
    let comments = html
        .split("<!--")
        .skip(1)
        .filter_map(|rest| rest.split_once("-->")?.0.split_once(':'));
    let name = comments
        .into_iter()
        .find(|(key, _)| key.trim().eq_ignore_ascii_case("rule"))?
        .1
        .trim();
    (!name.is_empty() && !name.eq_ignore_ascii_case("pending")).then(|| name.to_owned())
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
        let markdown = "# Cart\n- One `total`\n  - Two <!-- rule: two -->\n- [x] Three\n<!-- rule: three -->\n\n\
            ```\n- no <!-- rule: no -->\n```\n\n1. Four <!-- rule: pending -->\n\nProse <!-- rule: prose -->\n";
        assert_eq!(
            summary(markdown),
            ["2 One total -", "3 Two two", "4 Three three", "11 Four -"]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_way_of_saving_gives_the_same_lines(
            bom in "\u{feff}?", end in "\n|\r\n|\r", bullet in r"-|\*|\+|1\.|1\)", gap in "[ \t]{0,2}", wrap in "( {0,3})?",
        ) {
            let markdown = format!("{bom}{bullet} Totals are{end}{wrap}positive <!--{gap}rule{gap}:{gap}total{gap}-->{end}{bullet} Next{end}");
            prop_assert_eq!(summary(&markdown), ["1 Totals are positive total", "3 Next -"]);
        }

        #[test]
        fn no_text_makes_it_panic(markdown in r"(- |\n|<!--|-->|rule:|```|\PC){0,30}") {
            prop_assert!(parse(&markdown).iter().all(|line| line.line >= 1 && !line.text.is_empty()));
        }
    }
}
