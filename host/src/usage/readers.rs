//! The files that read a changed file's data. Reading a constant runs none of its file's functions.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use scout_plan::affected::Usage;

use crate::project::Project;

/// Adds each used file that imports data from one of `files`, directly or through others.
pub fn add_readers(project: &Project, usage: &Usage, files: &mut BTreeSet<String>) {
    let read = |path: &str| project.files.read_source(path).unwrap_or_default();
    let texts = LazyCell::new(|| Vec::from_iter(usage.files.keys().map(|path| (path, read(path)))));
    let mut waiting: Vec<String> = files.iter().cloned().collect();
    while let Some(file) = waiting.pop() {
        let text = read(&file);
        let names = exported_data(&text);
        if names.is_empty() {
            continue;
        }
        for &(other, ref text) in texts.iter() {
            if !files.contains(other) && imports_any(text, &file, &names) {
                files.insert(other.clone());
                waiting.push(other.clone());
            }
        }
    }
}

/// The names of the exports that have no function in them.
fn exported_data(source: &str) -> Vec<&str> {
    static EXPORT: LazyLock<Regex> = LazyLock::new(|| {
        let statement =
            r"(?m)^export (?:const enum|const|let|var|enum) ([\w$]+)(.*(?:\n[ \t)\]}].*)*)";
        Regex::new(statement).expect("the pattern is valid")
    });
    static FUNCTION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"=>|\bfunction\b|\)\s*\{").expect("the pattern is valid"));
    let exports = EXPORT.captures_iter(source);
    let data = exports.filter(|export| !FUNCTION.is_match(&export[2]));
    data.filter_map(|export| Some(export.get(1)?.as_str()))
        .collect()
}

/// An alias or an index file may stand between the two, so a name is enough.
fn imports_any(source: &str, file: &str, names: &[&str]) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\b(?:import|export)\b([^;'"=]*)\bfrom\s*['"]([^'"]*)"#)
            .expect("the pattern is valid")
    });
    IMPORT.captures_iter(source).any(|import| {
        let mut words =
            import[1].split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
        let takes_all = import[1].contains("* as") && stem(&import[2]) == stem(file);
        takes_all || words.any(|word| names.contains(&word))
    })
}

fn stem(path: &str) -> Option<&str> {
    path.rsplit('/').next()?.split('.').next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_export_without_a_function_is_data() {
        let source = "export const TITLE = 'Orders';\n\n\
                      export const Page = memo(\n  () => null,\n);\n\
                      export const SIZES: number[] = [\n  1,\n];\n\
                      export function draw() {}\n\
                      export const screen = {\n  draw() {},\n};\n";
        assert_eq!(exported_data(source), ["TITLE", "SIZES"]);
    }

    #[test]
    fn a_reader_names_the_data_or_takes_the_whole_module() {
        for (source, is_reader) in [
            ("import { TITLE } from './orders.js';", true),
            (
                "import {\n  Page,\n  TITLE as name,\n} from \"@/screens\"",
                true,
            ),
            ("import * as orders from '../src/orders';", true),
            ("import * as users from './users';", false),
            ("import { Page } from './orders';\nconst TITLE = 1;", false),
        ] {
            assert_eq!(
                imports_any(source, "src/orders.ts", &["TITLE"]),
                is_reader,
                "{source}"
            );
        }
    }
}
