//! Which sources each function of a served script was made from.
//!
//! A mapping belongs to the innermost function around it. So a function may have several sources,
//! where a minifier has inlined one into another, or none, where a tool has added it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use scout_policy::source_names::is_dependency;
use serde::{Deserialize, Serialize};
use sourcemap::{DecodedMap, SourceMap};
use url::Url;

use super::scripts::Script;

/// A function's place, in UTF-16 code units from the start of its script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

pub struct Source {
    /// A URL, or whatever else a tool calls it.
    pub name: String,
    pub text: Option<String>,
}

/// The app's own part of a script. The default is none.
#[derive(Default)]
pub struct Unbundled {
    pub sources: BTreeMap<u32, Source>,
    /// For each function that was asked about, its first line in each of those sources.
    pub lines: Vec<BTreeMap<u32, u32>>,
}

#[derive(Clone, Copy)]
struct Mapping {
    offset: u32,
    source: u32,
    line: u32,
}

impl Unbundled {
    /// For a script that is its own source.
    pub fn plain(name: &str, text: &str, functions: &[Span]) -> Self {
        if is_dependency(name) || name.contains(".min.js") {
            return Self::default();
        }
        let starts = line_starts(text);
        let line_of = |span: &Span| starts.partition_point(|&start| start <= span.start) as u32;
        let source = Source {
            name: name.into(),
            text: (!text.is_empty()).then(|| text.into()),
        };
        Self {
            sources: BTreeMap::from([(0, source)]),
            lines: functions
                .iter()
                .map(|span| BTreeMap::from([(0, line_of(span))]))
                .collect(),
        }
    }

    /// Blocks.
    pub(super) fn of(script: &Script, url: &str, functions: &[Span]) -> Self {
        let mapped = |map: &SourceMap, base| Self::mapped(map, base, &script.text, functions);
        let unbundled = match &script.map {
            Some((DecodedMap::Regular(map), base)) => Some(mapped(map, base)),
            Some((DecodedMap::Index(index), base)) => {
                index.flatten().ok().map(|map| mapped(&map, base))
            }
            _ => None,
        };
        unbundled.unwrap_or_else(|| Self::plain(url, &script.text, functions))
    }

    fn mapped(map: &SourceMap, base: &Url, text: &str, functions: &[Span]) -> Self {
        let mut sources = BTreeMap::new();
        for (name, id) in map.sources().zip(0..) {
            let name = base.join(name).map_or_else(|_| name.into(), String::from);
            if !is_dependency(&name) && !map.ignore_list().any(|&ignored| ignored == id) {
                let text = map.get_source_contents(id).map(str::to_owned);
                sources.insert(id, Source { name, text });
            }
        }
        let starts = line_starts(text);
        let mappings = map.tokens().filter_map(|token| {
            Some(Mapping {
                offset: starts
                    .get(token.get_dst_line() as usize)?
                    .checked_add(token.get_dst_col())?,
                source: token.get_src_id(),
                line: token.get_src_line().saturating_add(1),
            })
        });
        let mut mappings: Vec<Mapping> = mappings.collect();
        mappings.sort_by_key(|mapping| mapping.offset);
        let mut lines = lines_of(functions, &mappings);
        for own in &mut lines {
            own.retain(|source, _| sources.contains_key(source));
        }
        Self { sources, lines }
    }
}

fn lines_of(functions: &[Span], mappings: &[Mapping]) -> Vec<BTreeMap<u32, u32>> {
    let mut lines = vec![BTreeMap::new(); functions.len()];
    let mut outermost_first: Vec<usize> = (0..functions.len()).collect();
    outermost_first.sort_by_key(|&index| (functions[index].start, Reverse(functions[index].end)));
    let mut upcoming = outermost_first.into_iter().peekable();
    let mut around = Vec::new();
    // From each source's first mapping to its last.
    let mut extents: BTreeMap<u32, Span> = BTreeMap::new();
    for &Mapping {
        offset,
        source,
        line,
    } in mappings
    {
        while let Some(index) = upcoming.next_if(|&index| functions[index].start <= offset) {
            around.push(index);
        }
        while around
            .pop_if(|index| functions[*index].end <= offset)
            .is_some()
        {}
        if let Some(&innermost) = around.last() {
            lines[innermost].entry(source).or_insert(line);
        }
        let first = Span {
            start: offset,
            end: offset,
        };
        extents.entry(source).or_insert(first).end = offset;
    }
    // What a bundler wraps around a whole module is that module's top level.
    for (function, own) in functions.iter().zip(&mut lines) {
        own.retain(|source, _| {
            extents[source].start <= function.start || extents[source].end >= function.end
        });
    }
    lines
}

/// The offset of each line, in UTF-16 code units.
fn line_starts(text: &str) -> Vec<u32> {
    let units = text.encode_utf16().zip(1..);
    let later = units.filter(|&(unit, _)| unit == u16::from(b'\n'));
    [0].into_iter().chain(later.map(|(_, next)| next)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_has_the_sources_of_its_own_mappings() {
        let mappings = [
            (12, 0, 1),
            (20, 0, 2),
            (25, 1, 9),
            (29, 0, 3),
            (50, 1, 4),
            (60, 1, 5),
        ];
        let mappings = mappings.map(|(offset, source, line)| Mapping {
            offset,
            source,
            line,
        });
        for (what, index, expected) in [
            ("a module's wrapper", 0, vec![]),
            ("one with another inlined", 1, vec![(0, 2), (1, 9)]),
            ("one that a tool added", 2, vec![]),
            ("an outer one", 3, vec![(1, 4)]),
            ("an inner one", 4, vec![(1, 5)]),
        ] {
            let functions = [(10, 31), (20, 30), (40, 45), (50, 70), (60, 65)];
            let functions = functions.map(|(start, end)| Span { start, end });
            let lines = lines_of(&functions, &mappings).swap_remove(index);
            assert_eq!(Vec::from_iter(lines), expected, "{what}");
        }
    }

    #[test]
    fn offsets_count_as_the_browser_does() {
        assert_eq!(line_starts("é🙂\r\na\n"), [0, 5, 7]);
    }
}
