//! The project's sources as JavaScript modules, with their imports resolved.

use std::collections::BTreeMap;

use scout_sdk::observation::Severity;
use scout_sdk::rule::{Diagnostic, Source};

use crate::erase::{Erased, Fault, erase};

pub const LIBRARY: &str = "scout/rules";

#[derive(Default)]
pub struct Modules {
    pub by_path: BTreeMap<String, Module>,
    /// Files that an import could mean, and that were not given.
    pub missing: Vec<String>,
}

pub struct Module {
    pub code: Result<String, Diagnostic>,
    /// The path of what each specifier means.
    pub imports: BTreeMap<String, String>,
}

impl Modules {
    pub fn read(sources: &[Source]) -> Self {
        let mut modules = Self::default();
        for source in sources {
            let mut imports = BTreeMap::new();
            let code = erase(&source.text, &source.path).and_then(|Erased { code, specifiers }| {
                let mut unresolved = None;
                for (specifier, at) in specifiers {
                    let candidates = candidates(&source.path, &specifier);
                    match candidates.iter().find(|path| *path == LIBRARY || sources.iter().any(|other| other.path == **path)) {
                        Some(path) => _ = imports.insert(specifier, path.clone()),
                        None => {
                            let message = format!("cannot import '{specifier}': a rule can import '{LIBRARY}' and files inside the project");
                            unresolved.get_or_insert(Fault { at, message });
                            modules.missing.extend(candidates);
                        }
                    }
                }
                unresolved.map_or(Ok(code), Err)
            });
            modules.by_path.insert(
                source.path.clone(),
                Module {
                    code: code.map_err(|fault| locate(source, fault)),
                    imports,
                },
            );
        }
        modules
    }
}

fn locate(source: &Source, Fault { at, message }: Fault) -> Diagnostic {
    let before = source.text.get(..at).unwrap_or_default();
    let (line, column) = (
        before.matches('\n').count() + 1,
        before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count()
            + 1,
    );
    Diagnostic {
        severity: Severity::Error,
        path: source.path.clone(),
        line: line as u32,
        column: column as u32,
        message,
    }
}

/// What a specifier could mean, as TypeScript would try it. Nothing, for a package or a path out of the project.
fn candidates(importer: &str, specifier: &str) -> Vec<String> {
    if specifier == LIBRARY || specifier == "uiscout/rules" {
        return vec![LIBRARY.into()];
    }
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/') {
        match part {
            "." => {}
            ".." if parts.pop().is_none() => return Vec::new(),
            ".." => {}
            name => parts.push(name),
        }
    }
    let path = parts.join("/");
    let stem = path.strip_suffix(".js").unwrap_or(&path);
    let endings = [".ts", ".js", ".mjs", ".mts", "/index.ts", "/index.js"]
        .map(|ending| format!("{stem}{ending}"));
    if specifier.starts_with('.') {
        std::iter::once(path.clone()).chain(endings).collect()
    } else {
        Vec::new()
    }
}
