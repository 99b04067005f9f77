//! Finds the project's file and line for a place that a tool has named.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use scout_model::evidence::SourceLine;
use scout_model::text::shorten;
use scout_policy::redaction::shown_text;
use scout_policy::source_names::{is_dependency, segments, shared_ending};

use super::functions::Source;
use super::scripts::Origin;
use crate::project::Project;

/// A longer line was written by a minifier, and is of no use to point at.
const LONGEST_WRITTEN_LINE: usize = 1000;
/// A shorter line could be anywhere by chance.
const SHORTEST_TELLING_LINE: usize = 12;
const LONGEST_SHOWN_LINE: usize = 200;
const MOST_CANDIDATES: usize = 2000;
/// The endings of files from which a page and its inline scripts may be made.
const TEMPLATES: [&str; 17] = [
    "html", "htm", "jinja", "jinja2", "j2", "twig", "erb", "php", "ejs", "hbs", "njk", "cshtml",
    "tmpl", "gohtml", "heex", "astro", "liquid",
];
const FRONT_END: [&str; 12] = [
    "js", "mjs", "cjs", "jsx", "ts", "mts", "tsx", "vue", "svelte", "astro", "css", "html",
];

/// The files that git does not ignore, outside those of dependencies.
pub struct SourceFiles {
    project: Arc<Project>,
    paths: Vec<String>,
    /// Indices into `paths`, by the last segment.
    by_name: HashMap<String, Vec<usize>>,
}

impl SourceFiles {
    /// Blocks.
    pub fn list(project: Arc<Project>) -> Self {
        let mut paths = project.files.find(".", &["**".into()]).unwrap_or_default();
        paths.retain(|path| !is_dependency(path));
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, path) in paths.iter().enumerate() {
            let name = path.rsplit('/').next().unwrap_or_default();
            by_name.entry(name.into()).or_default().push(index);
        }
        Self {
            project,
            paths,
            by_name,
        }
    }

    /// Whether any could be a script, a style sheet or a page that the browser gets.
    pub fn has_front_end(&self) -> bool {
        let endings = self.paths.iter().filter_map(|path| path.rsplit_once('.'));
        endings
            .into_iter()
            .any(|(_, ending)| FRONT_END.contains(&ending))
    }

    /// The files that a source is. A server's file may have the name of a script, so the text
    /// decides where it can; and otherwise the name has to fit one file alone.
    pub fn identify(&self, source: &Source) -> Vec<&str> {
        let name = segments(&source.name);
        let namesakes = self.namesakes(&name);
        let is_same = |path: &str| {
            let own = self.project.files.read_source(path).ok();
            own.zip(source.text.as_ref())
                .is_some_and(|(own, text)| own.trim().lines().eq(text.trim().lines()))
        };
        if let Some(&(closest, _)) = namesakes.iter().find(|(_, path)| is_same(path)) {
            let as_close = namesakes
                .iter()
                .filter(|&&(shared, path)| shared == closest && is_same(path));
            return as_close.map(|&(_, path)| path).collect();
        }
        let closest = namesakes.first().map(|&(shared, _)| shared);
        let fitting = namesakes
            .iter()
            .filter(|&&(shared, path)| Some(shared) == closest && is_whole(&name, shared, path));
        only(fitting.map(|&(_, path)| path)).into_iter().collect()
    }

    /// Each with the number of segments that it ends with alike, the most first.
    fn namesakes(&self, name: &[String]) -> Vec<(usize, &str)> {
        let indices = name.last().and_then(|last| self.by_name.get(last));
        let paths = indices
            .into_iter()
            .flatten()
            .map(|&index| &*self.paths[index]);
        let mut namesakes: Vec<_> = paths
            .map(|path| (shared_ending(name, path), path))
            .collect();
        namesakes.sort_by_key(|&(shared, path)| (Reverse(shared), path.len()));
        namesakes.truncate(MOST_CANDIDATES);
        namesakes
    }

    pub fn has_templates(&self) -> bool {
        self.paths.iter().any(|path| is_template(path))
    }

    /// A wrong line is worse than none. So where the text of the line is known, the file has to have
    /// it; and otherwise one of the two names has to be all of the other's ending.
    pub fn find(&self, origin: &Origin) -> Option<SourceLine> {
        let name = segments(&origin.name);
        let namesakes = self.namesakes(&name);
        let mut paths = namesakes.iter().map(|&(_, path)| path);
        match &origin.text {
            Some(text) if text.len() > LONGEST_WRITTEN_LINE => None,
            Some(_) => paths
                .clone()
                .find_map(|path| self.at_line(path, origin))
                .or_else(|| paths.find_map(|path| self.by_text(path, origin))),
            None => {
                let (_, path) = namesakes
                    .iter()
                    .find(|(shared, path)| is_whole(&name, *shared, path))?;
                self.at_line(path, origin)
            }
        }
    }

    /// For a script inside a page, whose URL says nothing about its template.
    pub fn find_in_templates(&self, origin: &Origin) -> Option<SourceLine> {
        let templates = self
            .paths
            .iter()
            .filter(|path| is_template(path))
            .take(MOST_CANDIDATES);
        only(templates.filter_map(|path| self.by_text(path, origin)))
    }

    fn at_line(&self, path: &str, origin: &Origin) -> Option<SourceLine> {
        let source = self.project.files.read_source(path).ok()?;
        let text = source.lines().nth(origin.line.checked_sub(1)? as usize)?;
        let is_same = origin
            .text
            .as_ref()
            .is_none_or(|wanted| wanted.trim() == text.trim());
        (is_same && text.len() <= LONGEST_WRITTEN_LINE)
            .then(|| self.line(path, origin.line, origin.column, text))
    }

    /// Lines move when a server adds to a file, and when a file is edited after its build.
    fn by_text(&self, path: &str, origin: &Origin) -> Option<SourceLine> {
        let served = origin.text.as_ref()?;
        let wanted = Some(served.trim()).filter(|text| text.len() >= SHORTEST_TELLING_LINE)?;
        let source = self.project.files.read_source(path).ok()?;
        let (text, line) = only(
            source
                .lines()
                .zip(1..)
                .filter(|(text, _)| text.trim() == wanted),
        )?;
        let indent = |text: &str| (text.len() - text.trim_start().len()) as u32;
        let column = origin
            .column
            .saturating_add(indent(text))
            .saturating_sub(indent(served));
        Some(self.line(path, line, column.max(1), text))
    }

    fn line(&self, path: &str, line: u32, column: u32, text: &str) -> SourceLine {
        SourceLine {
            file: path.into(),
            line,
            column,
            text: shorten(
                &shown_text(&self.project.secrets, text.trim()),
                LONGEST_SHOWN_LINE,
            ),
        }
    }
}

/// Whether one of the two is all of the other's ending.
fn is_whole(name: &[String], shared: usize, path: &str) -> bool {
    shared == name.len() || shared == path.split('/').count()
}

fn is_template(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| TEMPLATES.contains(&ending))
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
