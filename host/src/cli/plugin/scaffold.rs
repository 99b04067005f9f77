//! `scout plugin new`.

use std::io;
use std::path::Path;

use miette::IntoDiagnostic;
use scout_model::error::Result;
use serde_json::{Value, json};

use crate::plugins::built_in::SDK;

const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Tool,
    Fixture,
    Rule,
    Probe,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum ScaffoldError {
    #[error("{0:?} cannot name a plugin")]
    #[diagnostic(help("start with a letter, and use lower-case letters, digits, - and _"))]
    BadName(String),
    #[error("cannot make the folder {name}: {error}")]
    #[diagnostic(help("choose another name, or move that folder away"))]
    NoFolder { name: String, error: io::Error },
}

/// Makes `./NAME`, with its own copy of the SDK and the WIT.
pub fn create(kind: Kind, name: &str) -> Result<()> {
    if !is_valid_name(name) {
        return Err(ScaffoldError::BadName(name.into()).into());
    }
    std::fs::create_dir(name).map_err(|error| ScaffoldError::NoFolder {
        name: name.into(),
        error,
    })?;
    write_files(kind, name).into_diagnostic()
}

fn is_valid_name(name: &str) -> bool {
    let is_allowed = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name.chars().all(is_allowed)
        && name.len() <= LONGEST_NAME
}

fn write_files(kind: Kind, name: &str) -> io::Result<()> {
    let write = |path: &str, text: &str| {
        let path = Path::new(name).join(path);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)
    };
    let manifest = include_str!("templates/manifest.toml");
    write("Cargo.toml", &manifest.replace("NAME", name))?;
    write("src/lib.rs", &source(kind, name))?;
    write("tests/cases.json", &format!("{:#}\n", cases(kind, name)))?;
    write(".gitignore", "/target\n")?;
    for (file, body) in test_pages(kind) {
        write(
            file,
            &format!("<!doctype html>\n<html lang=\"en\">\n<title>Test</title>\n{body}\n"),
        )?;
    }
    for (path, text) in SDK {
        write(&format!("vendor/{path}"), text)?;
    }
    Ok(())
}

/// The template with the name in its strings. Outside them, `NAME` is one of the SDK's constants.
fn source(kind: Kind, name: &str) -> String {
    let template = match kind {
        Kind::Tool => include_str!("templates/tool.rs"),
        Kind::Fixture => include_str!("templates/fixture.rs"),
        Kind::Rule => include_str!("templates/rule.rs"),
        Kind::Probe => include_str!("templates/probe.rs"),
    };
    template
        .replace("\"TOOL\"", "\"NAME\"")
        .replace("NAME\"", &format!("{name}\""))
        .replace("\"NAME ", &format!("\"{name} "))
}

fn cases(kind: Kind, name: &str) -> Value {
    match kind {
        Kind::Tool => json!({
            "calls": [
                { "tool": name, "input": { "text": "one two" }, "result": { "words": 2 } },
                { "tool": name, "input": { "text": "" }, "error": "is empty" },
            ],
        }),
        Kind::Fixture => json!({ "sizes": [100, 4096] }),
        Kind::Probe => json!({
            "pages": [
                { "page": "broken.html", "findings": ["Invalid time value"] },
                { "page": "clean.html", "findings": [] },
            ],
        }),
        Kind::Rule => json!({
            "pages": [
                { "page": "broken.html", "findings": ["Placeholder text is showing"] },
                { "page": "clean.html", "findings": [] },
            ],
        }),
    }
}

/// The path and the body of each page that the cases name.
fn test_pages(kind: Kind) -> Vec<(&'static str, String)> {
    let paragraph = |text| format!("<p>{text}</p>");
    let date_field = |method| {
        format!(
            "<label>Due date <input id=\"due\"></label>\n<p id=\"shown\"></p>\n<script>\n  \
             due.onchange = () => (shown.textContent = new Date(due.value).{method}());\n</script>"
        )
    };
    let (broken, clean) = match kind {
        Kind::Rule => (paragraph("Lorem ipsum dolor"), paragraph("Welcome")),
        Kind::Probe => (date_field("toISOString"), date_field("toJSON")),
        Kind::Tool | Kind::Fixture => return Vec::new(),
    };
    vec![("tests/broken.html", broken), ("tests/clean.html", clean)]
}
