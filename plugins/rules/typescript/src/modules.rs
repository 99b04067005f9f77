//! Turns the project's sources into JavaScript modules, and resolves their imports.

use std::collections::BTreeMap;

use scout_sdk::observation::Severity;
use scout_sdk::rule::{Diagnostic, Source};

use crate::erase::{Fault, Import, erase};

/// The name under which rules import `library.js`.
pub const LIBRARY: &str = "scout/rules";
/// The name under which uiscout's rules import `uiscout.js`, which gives them their own meaning.
pub const UISCOUT_LIBRARY: &str = "uiscout/rules";
/// What TypeScript tries at the end of an imported path, in order.
const ENDINGS: [&str; 6] = [".ts", ".js", ".mjs", ".mts", "/index.ts", "/index.js"];

/// Every source that the plugin was given.
pub struct Modules {
    pub by_path: BTreeMap<String, Module>,
    /// The files that an import could mean, and that were not given.
    pub missing: Vec<String>,
}

/// One source.
pub struct Module {
    /// Its JavaScript, or the reason why it cannot be run.
    pub code: Result<String, Diagnostic>,
    /// The path that each specifier in it means.
    pub imports: BTreeMap<String, String>,
    /// Whether its text has the library's name, or a misspelling of it, even if it cannot be parsed.
    names_library: bool,
}

impl Modules {
    pub fn read(sources: &[Source]) -> Self {
        let mut by_path = BTreeMap::new();
        let mut missing = Vec::new();
        for source in sources {
            let module = Module::read(source, sources, &mut missing);
            by_path.insert(source.path.clone(), module);
        }
        Self { by_path, missing }
    }

    /// The paths of the files that are named like `NAME.rules.EXTENSION` and use the library. An
    /// app may name its own files so too. The other files are there only to be imported.
    pub fn rule_files(&self) -> impl Iterator<Item = &String> {
        self.by_path.keys().filter(|path| {
            path.rsplit_once('.')
                .is_some_and(|(stem, _extension)| stem.ends_with(".rules"))
                && self.uses_library(path)
        })
    }

    /// Whether a file, or one that it imports, names the library.
    fn uses_library(&self, path: &str) -> bool {
        let mut reached = vec![path];
        let mut next = 0;
        while let Some(&path) = reached.get(next) {
            next += 1;
            let Some(module) = self.by_path.get(path) else {
                continue;
            };
            if module.names_library {
                return true;
            }
            for import in module.imports.values() {
                if !reached.contains(&import.as_str()) {
                    reached.push(import);
                }
            }
        }
        false
    }
}

impl Module {
    /// Reads one of the `sources`, and adds to `missing` what its unresolved imports could mean.
    fn read(source: &Source, sources: &[Source], missing: &mut Vec<String>) -> Self {
        let mut imports = BTreeMap::new();
        let names_library = source.text.contains("scout/rule");
        let erased = match erase(&source.text, &source.path) {
            Ok(erased) => erased,
            Err(fault) => {
                let code = Err(locate(source, fault));
                return Self {
                    code,
                    imports,
                    names_library,
                };
            }
        };
        let exists =
            |path: &str| is_library(path) || sources.iter().any(|other| other.path == path);
        let mut first_fault = None;
        for import in erased.imports {
            let candidates = candidates(&source.path, &import.specifier);
            if let Some(path) = candidates.iter().find(|path| exists(path)) {
                imports.insert(import.specifier, path.clone());
            } else {
                first_fault.get_or_insert(unresolved(&import));
                missing.extend(candidates);
            }
        }
        let code = match first_fault {
            Some(fault) => Err(locate(source, fault)),
            None => Ok(erased.code),
        };
        Self {
            code,
            imports,
            names_library,
        }
    }
}

fn is_library(name: &str) -> bool {
    name == LIBRARY || name == UISCOUT_LIBRARY
}

fn unresolved(import: &Import) -> Fault {
    Fault {
        offset: import.offset,
        message: format!(
            "cannot import '{}': a rule can import '{LIBRARY}' and files inside the project",
            import.specifier
        ),
    }
}

/// Gives a fault the line and column of its offset.
fn locate(source: &Source, fault: Fault) -> Diagnostic {
    let before = source.text.get(..fault.offset).unwrap_or_default();
    let start_of_line = before.rsplit('\n').next().unwrap_or_default();
    Diagnostic {
        severity: Severity::Error,
        path: source.path.clone(),
        line: before.matches('\n').count() as u32 + 1,
        column: start_of_line.chars().count() as u32 + 1,
        message: fault.message,
    }
}

/// The paths that a specifier could mean, in the order in which TypeScript would try them.
///
/// There are none for a package, or for a path that leaves the project.
fn candidates(importer: &str, specifier: &str) -> Vec<String> {
    if is_library(specifier) {
        return vec![specifier.into()];
    }
    let Some(path) = resolve_relative(importer, specifier) else {
        return Vec::new();
    };
    let stem = path.strip_suffix(".js").unwrap_or(&path);
    let mut candidates = vec![path.clone()];
    candidates.extend(ENDINGS.map(|ending| format!("{stem}{ending}")));
    candidates
}

/// The path from the project's folder, if the specifier is relative and stays inside that folder.
fn resolve_relative(importer: &str, specifier: &str) -> Option<String> {
    if !specifier.starts_with('.') {
        return None;
    }
    let mut segments: Vec<&str> = importer.split('/').collect();
    segments.pop();
    for segment in specifier.split('/') {
        match segment {
            "." => {}
            ".." => {
                segments.pop()?;
            }
            name => segments.push(name),
        }
    }
    Some(segments.join("/"))
}
