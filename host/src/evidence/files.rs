//! Finds the project's file and line for a place that a tool has named.

use std::cmp::Reverse;
use std::sync::Arc;

use scout_model::evidence::SourceLine;
use scout_model::text::shorten;
use scout_policy::redaction::shown_text;
use scout_policy::source_names::{is_dependency, segments, shared_ending};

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

/// The files that git does not ignore, outside those of dependencies.
pub struct SourceFiles {
    project: Arc<Project>,
    paths: Vec<String>,
}

impl SourceFiles {
    /// Blocks.
    pub fn list(project: Arc<Project>) -> Self {
        let mut paths = project.files.find(".", &["**".into()]).unwrap_or_default();
        paths.retain(|path| !is_dependency(path));
        Self { project, paths }
    }

    pub fn has_templates(&self) -> bool {
        self.paths.iter().any(|path| is_template(path))
    }

    /// A wrong line is worse than none. So where the text of the line is known, the file has to have
    /// it; and otherwise one of the two names has to be all of the other's ending.
    pub fn find(&self, origin: &Origin) -> Option<SourceLine> {
        let name = segments(&origin.name);
        let endings = self
            .paths
            .iter()
            .map(|path| (shared_ending(&name, path), path));
        let mut namesakes: Vec<_> = endings.filter(|&(shared, _)| shared > 0).collect();
        namesakes.sort_by_key(|&(shared, path)| (Reverse(shared), path.len()));
        namesakes.truncate(MOST_CANDIDATES);
        let is_whole =
            |shared: usize, path: &str| shared == name.len() || shared == path.split('/').count();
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
                    .find(|(shared, path)| is_whole(*shared, path))?;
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

fn is_template(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| TEMPLATES.contains(&ending))
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
